import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { MANIFESTS } from "../manifest.ts";
import { version } from "../package.json";

for (const browser of ["chrome", "firefox"]) {
  test(`the zip for ${browser} holds what its manifest names, and asks for no host up front`, () => {
    const dist = join(import.meta.dirname, "../dist");
    const files = unzipSync(readFileSync(join(dist, `prompthone-${browser}-${version}.zip`)));
    const text = strFromU8(files["manifest.json"] ?? new Uint8Array());
    for (const name of ["engine.wasm", ...(text.match(/[\w-]+\.(js|html|png)/g) ?? [])]) {
      assert.ok(readFileSync(join(dist, browser, name)).equals(files[name] ?? new Uint8Array()), name);
    }
    const manifest = JSON.parse(text) as Record<string, unknown>;
    assert.deepEqual(
      [manifest.manifest_version, manifest.permissions, manifest.host_permissions, manifest.web_accessible_resources],
      [3, ["storage", "activeTab", "scripting"], undefined, undefined],
    );
  });
}

test("Firefox's manifest declares what a connected server gets, as optional", () => {
  assert.deepEqual(MANIFESTS.firefox.browser_specific_settings.gecko.data_collection_permissions, {
    required: ["none"],
    optional: ["personalCommunications", "websiteContent"],
  });
});
