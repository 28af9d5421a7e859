// Builds dist/prompthone-VERSION.vsix, which is a zip. `vsce` would bring 300 packages and a native keychain to make it.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { zipSync } from "fflate";
import { bundle } from "prompthone-web/bundle.ts";

import manifest from "./package.json" with { type: "json" };

const here = (...path: string[]): string => join(import.meta.dirname, ...path);

const CONTENT_TYPES = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".cjs" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`;

const PACKAGE_MANIFEST = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${manifest.version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.License" Path="extension/LICENSE.txt"/>
  </Assets>
</PackageManifest>
`;

const script = await bundle(here("src/extension.ts"), { platform: "node", target: "node20", external: ["vscode"] });
const files = {
  "[Content_Types].xml": Buffer.from(CONTENT_TYPES),
  "extension.vsixmanifest": Buffer.from(PACKAGE_MANIFEST),
  "extension/package.json": readFileSync(here("package.json")),
  "extension/README.md": readFileSync(here("README.md")),
  "extension/LICENSE.txt": readFileSync(here("../../LICENSE")),
  [`extension/${manifest.main}`]: Buffer.from(script),
};

const vsix = here("dist", `prompthone-${manifest.version}.vsix`);
rmSync(here("dist"), { recursive: true, force: true });
mkdirSync(here("dist"));
writeFileSync(vsix, zipSync(files));
console.log(`Built ${vsix}`);
