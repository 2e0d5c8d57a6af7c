// The server's edits as the editor's own, which it can preview and undo.

const vscode = require("vscode");
const { fromRange } = require("./convert");

/** @import * as lsp from "../types/lsp" */

/** @param {lsp.WorkspaceEdit} edit */
function fromEdit({ documentChanges }) {
  const edit = new vscode.WorkspaceEdit();
  for (const change of documentChanges) {
    if (change.kind === "rename") {
      edit.renameFile(vscode.Uri.parse(change.oldUri), vscode.Uri.parse(change.newUri));
    } else if (change.kind === "delete") {
      edit.deleteFile(vscode.Uri.parse(change.uri));
    } else {
      const uri = vscode.Uri.parse(change.textDocument.uri);
      for (const { range, newText } of change.edits) edit.replace(uri, fromRange(range), newText);
    }
  }
  return edit;
}

/**
 * Undo reaches only the edits that touched the document on screen. So one that only moves or deletes images also
 * replaces the document's first line with itself.
 * @param {lsp.WorkspaceEdit} changes
 * @param {vscode.TextDocument} document
 */
function undoableIn(changes, document) {
  const edit = fromEdit(changes);
  if (edit.has(document.uri)) return edit;
  const firstLine = new vscode.Range(0, 0, 1, 0);
  // Without a label, the editor would drop an edit that changes nothing.
  edit.replace(document.uri, firstLine, document.getText(firstLine), { label: "Unchanged", needsConfirmation: false });
  return edit;
}

/**
 * Shows the edit in the Refactor Preview. Once it is applied, its sources are saved as after any refactoring, so that
 * they agree with the images on disk.
 * @param {lsp.WorkspaceEdit} changes
 * @param {vscode.Uri} source A file that exists.
 * @returns {PromiseLike<boolean>} False if it was discarded, or failed.
 */
function previewAndApply(changes, source) {
  const edit = fromEdit(changes);
  // Only a step that needs confirmation opens the preview, and it starts unticked. This one does nothing and gets no
  // row, so all the real steps start ticked.
  edit.createFile(source, { ignoreIfExists: true }, { label: "Preview", needsConfirmation: true });
  return vscode.workspace.applyEdit(edit, { isRefactoring: true });
}

module.exports = { previewAndApply, undoableIn };
