// Builds dist/chrome and dist/firefox, and a zip of each.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { zipSync } from "fflate";
import { bundle } from "prompthone-web/bundle.ts";

import { MANIFESTS } from "./manifest.ts";

const here = (...path: string[]): string => join(import.meta.dirname, ...path);

function page(name: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Prompthone</title>
<link rel="stylesheet" href="pages.css">
<script src="${name}.js" defer></script>
`;
}

function staticFiles(): Record<string, Buffer> {
  const names = readdirSync(here("static"), { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(here("static", name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(here("static", name))]));
}

const wasm = execFileSync(here("../scripts/build-wasm"), { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const shared = {
  ...staticFiles(),
  LICENSE: readFileSync(here("../LICENSE")),
  "WORDNET-LICENSE": readFileSync(here("../crates/core/WORDNET-LICENSE")),
  "engine.wasm": readFileSync(wasm.trim()),
  "background.js": await bundle(here("src/background/main.ts")),
  "content.js": await bundle(here("src/content/main.ts")),
  "options.html": page("options"),
  "options.js": await bundle(here("src/pages/options.ts")),
  "popup.html": page("popup"),
  "popup.js": await bundle(here("src/pages/popup.ts")),
  "pages.css": await bundle(here("src/pages/pages.css")),
};

rmSync(here("dist"), { recursive: true, force: true });
for (const [browser, manifest] of Object.entries(MANIFESTS)) {
  const contents = Object.entries({ ...shared, "manifest.json": JSON.stringify(manifest, null, 2) });
  const files = Object.fromEntries(contents.map(([name, content]) => [name, Buffer.from(content)]));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(here("dist", browser, name)), { recursive: true });
    writeFileSync(here("dist", browser, name), content);
  }
  const zip = here("dist", `prompthone-${browser}-${manifest.version}.zip`);
  writeFileSync(zip, zipSync(files));
  console.log(`Built ${zip}`);
}
