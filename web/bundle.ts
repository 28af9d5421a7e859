// Bundling that the page and the extension share.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { build, type BuildOptions, type Plugin, transform } from "esbuild";

const ROOT = resolve(import.meta.dirname, "..");
const TARGET = ["chrome123", "firefox128", "safari18"];

/** The card's styles are imported as text, which esbuild would leave as it is. */
const minifyCssText: Plugin = {
  name: "minify-css-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path, with: { type } }) => {
      if (type !== "text") return undefined;
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true, target: TARGET });
      return { contents: code, loader: "text" };
    });
  },
};

/** One script or style sheet with all that it imports, followed by the licences of the packages inside it. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    target: TARGET,
    plugins: options.minify ? [minifyCssText] : [],
    charset: "utf8",
    ...options,
    bundle: true,
    write: false,
    metafile: true,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const packages = new Set(used.flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...outputFiles.map(({ text }) => text), ...[...packages].map(licenceOf)].join("");
}

function licenceOf(folder: string): string {
  const files = readdirSync(resolve(ROOT, folder)).filter((name) => /^licen[cs]e/i.test(name));
  const texts = files.map((name) => readFileSync(resolve(ROOT, folder, name), "utf8").replaceAll("*/", "* /"));
  return `/*! Includes ${folder.replace(/^.*node_modules\//, "")}.\n\n${texts.join("\n")}*/\n`;
}
