const vscode = require("vscode");
const { toDocument, toFolder, toRange } = require("./convert");

/** @import { Server } from "./server" */

/** @type {vscode.DocumentFilter[]} */
const SWIFT = [
  { scheme: "file", language: "swift" },
  { scheme: "untitled", language: "swift" },
];
const SOURCES = [...SWIFT, { scheme: "file", pattern: "**/*.{storyboard,xib}" }];

/**
 * Tells the server of the folders, and of the open documents as they are typed.
 * @param {Server} server
 */
function syncDocuments(server) {
  server.whileRunning(() => {
    /** @type {Set<string>} */
    const openUris = new Set();

    /** @param {vscode.TextDocument} document */
    const open = (document) => {
      if (!vscode.languages.match(SOURCES, document) && !isSettingsFile(document.uri)) return;
      const { languageId, version } = document;
      const textDocument = { ...toDocument(document), languageId, version, text: document.getText() };
      openUris.add(textDocument.uri);
      server.notify("textDocument/didOpen", { textDocument });
    };

    vscode.workspace.textDocuments.forEach(open);
    return [
      vscode.workspace.onDidOpenTextDocument(open),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const textDocument = { ...toDocument(document), version: document.version };
        if (!openUris.has(textDocument.uri) || contentChanges.length === 0) return;
        const changes = contentChanges.map(({ range, text }) => ({ range: toRange(range), text }));
        server.notify("textDocument/didChange", { textDocument, contentChanges: changes });
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        const textDocument = toDocument(document);
        if (openUris.has(textDocument.uri)) server.notify("textDocument/didSave", { textDocument });
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        const textDocument = toDocument(document);
        if (openUris.delete(textDocument.uri)) server.notify("textDocument/didClose", { textDocument });
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const event = { added: added.map(toFolder), removed: removed.map(toFolder) };
        server.notify("workspace/didChangeWorkspaceFolders", { event });
      }),
    ];
  });
}

/** @param {vscode.Uri} uri */
function isSettingsFile(uri) {
  const chosen = vscode.workspace.getConfiguration("stories").get("settingsFile", "");
  const names = chosen ? [chosen] : [".stories.yaml", "config.yaml", "native_book_config.json"];
  return (
    uri.scheme === "file" && (names.includes(vscode.workspace.asRelativePath(uri, false)) || uri.fsPath === chosen)
  );
}

module.exports = { SOURCES, SWIFT, syncDocuments };
