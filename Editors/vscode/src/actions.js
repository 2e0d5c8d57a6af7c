const vscode = require("vscode");
const { toDiagnostic, toDocument, toRange } = require("./convert");
const { SWIFT } = require("./documents");
const { undoableIn } = require("./edits");

/** @import { Server } from "./server" */
/** @import { CodeAction } from "../types/lsp" */

const { Empty, QuickFix, Refactor } = vscode.CodeActionKind;
const DIAGNOSTIC_SOURCE = "stories-lsp";

/** @param {Server} server */
function provideActions(server) {
  /** @type {vscode.CodeActionProvider} */
  const provider = {
    async provideCodeActions(document, range, { only, triggerKind }, token) {
      const diagnostics = findingsOn(document, range).map(toDiagnostic);
      const context = { diagnostics, only: only?.value ? [only.value] : undefined, triggerKind };
      const params = { textDocument: toDocument(document), range: toRange(range), context };
      const actions = (await server.query("textDocument/codeAction", params, token)) ?? [];
      const wasAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke;
      // Those that open snapshots fix nothing, and a light bulb on every line of every story would be noise.
      return actions.filter(({ edit }) => wasAsked || edit).map((action) => fromAction(action, document));
    },
  };
  return vscode.languages.registerCodeActionsProvider(SWIFT, provider, {
    providedCodeActionKinds: [QuickFix, Refactor],
  });
}

/**
 * The editor passes only those that touch the cursor. But a finding is at `#Preview`, and the cursor in the name that
 * was just changed.
 * @param {vscode.TextDocument} document
 * @param {vscode.Range} lines
 */
function findingsOn(document, { start, end }) {
  const ours = vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source === DIAGNOSTIC_SOURCE);
  return ours.filter(({ range }) => range.start.line <= end.line && start.line <= range.end.line);
}

/**
 * @param {CodeAction} action
 * @param {vscode.TextDocument} document
 */
function fromAction({ title, kind, command, edit }, document) {
  return Object.assign(new vscode.CodeAction(title, kind ? Empty.append(kind) : Empty), {
    command,
    edit: edit && undoableIn(edit, document),
  });
}

module.exports = { provideActions };
