// Starts `hone lsp`. The server decides which files hold prompts, so it is told of every open file.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const PATH_SETTING = "prompthone.path";

let client: LanguageClient | undefined;
/** Starts and stops take turns, so that there are never two servers. */
let latest = Promise.resolve();

export function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("Prompthone", { log: true });

  async function start(): Promise<void> {
    const command = workspace.getConfiguration().get(PATH_SETTING, "hone");
    try {
      // The client would try five times, and report only a broken connection.
      await promisify(execFile)(command, ["lsp", "--help"]);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      void offerSetting(`Prompthone cannot run "${command} lsp": ${code === "ENOENT" ? "no such program" : message}`);
      return;
    }
    const options = { documentSelector: [{ scheme: "file" }], outputChannel };
    client = new LanguageClient("prompthone", "Prompthone", { command, args: ["lsp"] }, options);
    await client.start();
  }

  const restart = (): Promise<void> => (latest = latest.then(stop, stop).then(start));
  subscriptions.push(
    outputChannel,
    commands.registerCommand("prompthone.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(PATH_SETTING) && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return latest.then(stop, stop);
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

async function offerSetting(fault: string): Promise<void> {
  if (await window.showErrorMessage(`${fault}. Install hone, or set its path.`, "Set the path")) {
    await commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
