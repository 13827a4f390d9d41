// An extension that uses the editor as a person would, and writes the outcome to the file that HLSLC_OUTCOME names.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const vscode = require("vscode");
const { until } = require("./until.js");

async function useEditor() {
  const folder = vscode.workspace.workspaceFolders[0];
  const uri = vscode.Uri.joinPath(folder.uri, "tint.hlsl");
  const set = (name, value) => vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Workspace);
  const problems = () => vscode.languages.getDiagnostics(uri);
  const reports = (name) => until(`a problem about ${name}`, () => problems().find((it) => it.message.includes(name)));
  const ask = (what, ...rest) => vscode.commands.executeCommand(`vscode.execute${what}Provider`, uri, ...rest);

  await set("hlslcServer.path", "tools/missing");
  const editor = await vscode.window.showTextDocument(uri);
  await until("the extension", () => vscode.extensions.getExtension("hlslc.hlslc").isActive);
  await set("hlslcServer.path", "tools/hlslc");
  await reports("scale.hlsli");
  await set("hlslc.includeFolders", ["include"]);
  await reports("STEPS");
  await set("hlslc.defines", ["STEPS=2"]);
  await until("no problems", () => problems().length === 0);

  const use = editor.document.positionAt(editor.document.getText().lastIndexOf("scale"));
  assert.match((await ask("Hover", use))[0].contents[0].value, /float scale/);
  const [definition] = await ask("Definition", use);
  assert.match((definition.uri ?? definition.targetUri).path, /include\/scale\.hlsli$/);

  await vscode.commands.executeCommand("hlslc.restart");
  await editor.edit((text) => text.insert(use, "unsaved"));
  await reports("unsavedscale");
}

exports.activate = async () => {
  const outcome = await useEditor().then(() => "passed", (error) => error.stack);
  fs.writeFileSync(process.env.HLSLC_OUTCOME, outcome);
};
