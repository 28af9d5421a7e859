// Installs the built extension in code-server, uses it, and takes the manual's picture. `scripts/test-editors vscode`
// runs this in an empty folder, with no network but loopback.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

import { chromium, expect as impatient } from "@playwright/test";
import { LAUNCH_OPTIONS } from "prompthone-web/tests/support/chromium.ts";

import manifest from "./package.json" with { type: "json" };

const ADDRESS = "127.0.0.1:8080";
const PATIENCE_MS = 45_000;
const FIRST_WORD = { x: 55, y: 8 };
const PROGRAM = `SYSTEM_PROMPT = """
    You are the support agent of a bookshop.
    Please answer in at most 100 words.
    Handle the form input.
"""
`;
const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.codeActionsOnSave": { "source.fixAll.hone": "explicit" },
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const [tools, picture] = process.argv.slice(2);
if (!tools || !picture) throw new Error("usage: drive.ts FOLDER_OF_CODE_SERVER PICTURE");
const expect = impatient.configure({ timeout: PATIENCE_MS });
const data = join(homedir(), "code-server");
const PATH = [tools, process.env.PATH].join(delimiter);
// Without VSCODE_CLI, it would take its PATH from a login shell.
const env = { ...process.env, PATH, VSCODE_CLI: "1", XDG_CONFIG_HOME: data };
const folders = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
const flags = [...folders, "--disable-telemetry", "--disable-update-check"];

function configureMachine(settings: object): void {
  mkdirSync(join(data, "Machine"), { recursive: true });
  writeFileSync(join(data, "Machine/settings.json"), JSON.stringify(settings));
}

mkdirSync(join(data, "User"), { recursive: true });
writeFileSync(join(data, "User/settings.json"), JSON.stringify(SETTINGS));
configureMachine({ "prompthone.path": "no-such-hone" });
writeFileSync("support.py", PROGRAM);
writeFileSync("hone.toml", 'select = ["filler", "vague-verb"]');
const vsix = join(import.meta.dirname, `dist/prompthone-${manifest.version}.vsix`);
execFileSync("code-server", [...flags, "--install-extension", vsix], { env, stdio: "inherit" });
const server = spawn("code-server", [...flags, "--auth", "none", "--bind-addr", ADDRESS, "--disable-workspace-trust"], {
  env,
  stdio: "ignore",
});
const browser = await chromium.launch(LAUNCH_OPTIONS);
const page = await browser.newPage({ viewport: { width: 1000, height: 600 } });
page.setDefaultTimeout(PATIENCE_MS);

try {
  await expect(() => page.goto(`http://${ADDRESS}/?folder=${process.cwd()}`)).toPass({ timeout: PATIENCE_MS });
  const [text, marks] = [page.locator(".view-lines").first(), page.locator(".squiggly-info")];
  await page.getByRole("treeitem", { name: "support.py" }).click();
  await page.locator(".notification-toast", { hasText: 'cannot run "no-such-hone lsp"' }).waitFor();
  configureMachine({});
  await expect(marks).toHaveCount(2);
  await expect(page.locator(".codelens-decoration")).toHaveText(/\d+\stokens\s·\sscore/);

  await text.getByText("Please").hover({ position: FIRST_WORD });
  await page.locator(".monaco-hover strong", { hasText: "filler" }).waitFor();

  await page.mouse.move(0, 0);
  await text.getByText("Handle").click({ position: FIRST_WORD });
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget", { hasText: "Disable vague-verb for this prompt" }).waitFor();
  await page.screenshot({ path: picture, clip: { x: 298, y: 35, width: 640, height: 290 } });
  await page.keyboard.press("Enter");
  await expect(text).toContainText("Validate the form input.");
  await page.keyboard.press("Control+s");
  await expect(text).toContainText("Answer in at most 100 words.");
  await expect(marks).toHaveCount(0);

  writeFileSync("hone.toml", "max-tokens = 5");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
} catch (error) {
  await page.screenshot({ path: picture });
  throw error;
} finally {
  await browser.close();
  server.kill();
}
