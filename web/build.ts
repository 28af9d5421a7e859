// Builds the page into the binary's crate, where it is committed so that Cargo needs no Node.
// With --check it writes nothing, and fails if the committed files are stale.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { bundle } from "./bundle.ts";

const SOURCE = join(import.meta.dirname, "src");
const OUTPUT = join(import.meta.dirname, "../crates/serve/src/server/page");

const files = {
  "index.html": readFileSync(join(SOURCE, "page/index.html"), "utf8").replace(/>\s+</g, "><"),
  "icon.svg": readFileSync(join(SOURCE, "icon.svg"), "utf8"),
  "page.css": await bundle(join(SOURCE, "page/page.css"), { minify: true }),
  "page.js": await bundle(join(SOURCE, "page/main.ts"), { minify: true }),
};

for (const [name, text] of Object.entries(files)) {
  const path = join(OUTPUT, name);
  if (!process.argv.includes("--check")) {
    mkdirSync(OUTPUT, { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run \`npm run build --workspace web\` and commit the result.`);
    process.exitCode = 1;
  }
}
