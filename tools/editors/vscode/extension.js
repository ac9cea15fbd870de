// Starts Ambit's language server for .amb files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("ambit").get("command");
  client = new LanguageClient("ambit", "Ambit", { command, args }, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ language: "ambit", scheme })),
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.amb") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
