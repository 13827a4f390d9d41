// Starts `hlslc --lsp`. The server asks for its settings and watches files by itself.

import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

/** The section `hlslc` goes to the server, which refuses names that it does not know. */
const PATH_SETTING = "hlslcServer.path";

let client: LanguageClient | undefined;
/** Each start or stop waits for the one before. */
let lastChange: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("hlslc");
  const restart = (): Promise<void> => (lastChange = lastChange.then(stop).then(() => start(log)));
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("hlslc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(PATH_SETTING) && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastChange.then(stop);
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const command = program();
  // The client would start the program in the workspace, where Windows looks for it before it tries PATH.
  const server = { command, args: ["--lsp"], options: { cwd: __dirname } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "hlsl" }));
  const options = { documentSelector, outputChannel, revealOutputChannelOn: RevealOutputChannelOn.Never };
  client = new LanguageClient("hlslcServer", "hlslc", server, options);
  try {
    await client.start();
  } catch {
    client = undefined;
    void offerSetting(`Cannot run '${command}'. Put hlslc on PATH, or name it in the setting ${PATH_SETTING}.`);
  }
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that has died or hangs must not keep the next from starting.
  await running?.dispose().catch(() => undefined);
}

function program(): string {
  const setting = vscode.workspace.getConfiguration().get<string>(PATH_SETTING) || "hlslc";
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const isBareName = path.basename(setting) === setting;
  return isBareName || folder === undefined ? setting : path.resolve(folder, setting);
}

async function offerSetting(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open the Setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
