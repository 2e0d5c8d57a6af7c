// What the server says unasked: diagnostics, messages and progress.

const vscode = require("vscode");
const { fromDiagnostic } = require("./convert");
const { withoutLinks } = require("./messages");

/** @import { Server } from "./server" */

const MessageType = { error: 1, warning: 2 };

/** @param {Server} server */
function showDiagnostics(server) {
  /** @type {vscode.DiagnosticCollection | undefined} */
  let collection;
  server.whileRunning(() => {
    collection = vscode.languages.createDiagnosticCollection("stories-lsp");
    return [collection];
  });
  server.handle("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    collection?.set(vscode.Uri.parse(uri), diagnostics.map(fromDiagnostic));
  });
}

/**
 * @param {Server} server
 * @param {vscode.LogOutputChannel} log
 */
function showMessages(server, log) {
  server.handle("window/logMessage", ({ type, message }) => {
    if (type === MessageType.error) log.error(message);
    else if (type === MessageType.warning) log.warn(message);
    else log.info(message);
  });
  server.handle("window/showMessage", ({ type, message }) => {
    const text = withoutLinks(message);
    if (type === MessageType.error) vscode.window.showErrorMessage(text);
    else if (type === MessageType.warning) vscode.window.showWarningMessage(text);
    else vscode.window.showInformationMessage(text);
  });
}

/** @param {Server} server */
function showProgress(server) {
  /** @type {Map<string | number, { progress: vscode.Progress, end(): void }>} */
  const tasks = new Map();

  /** @param {string | number} token */
  const end = (token) => {
    tasks.get(token)?.end();
    tasks.delete(token);
  };

  server.handle("window/workDoneProgress/create", () => {});
  server.handle("$/progress", ({ token, value: { kind, title, message } }) => {
    if (kind === "begin") {
      vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title },
        (progress) => new Promise((resolve) => tasks.set(token, { progress, end: resolve })),
      );
    }
    if (kind === "end") end(token);
    else tasks.get(token)?.progress.report({ message });
  });
  server.whileRunning(() => [{ dispose: () => [...tasks.keys()].forEach(end) }]);
}

module.exports = { showDiagnostics, showMessages, showProgress };
