// Between the protocol's values and the editor's. The protocol's enumerations start at 1, the editor's at 0.

const vscode = require("vscode");

/** @import * as lsp from "../types/lsp" */

/** @param {vscode.Position} position */
function toPosition({ line, character }) {
  return { line, character };
}

/** @param {vscode.Range} range */
function toRange({ start, end }) {
  return { start: toPosition(start), end: toPosition(end) };
}

/** @param {vscode.TextDocument} document */
function toDocument(document) {
  return { uri: document.uri.toString() };
}

/**
 * @param {vscode.TextDocument} document
 * @param {vscode.Position} position
 */
function toCursor(document, position) {
  return { textDocument: toDocument(document), position: toPosition(position) };
}

/** @param {vscode.WorkspaceFolder} folder */
function toFolder({ uri, name }) {
  return { uri: uri.toString(), name };
}

/** @param {vscode.Diagnostic} diagnostic */
function toDiagnostic({ range, message, severity, code, source }) {
  return { range: toRange(range), message, severity: severity + 1, code, source };
}

/** @param {lsp.Range} range */
function fromRange({ start, end }) {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** @param {lsp.Location} location */
function fromLocation({ uri, range }) {
  return new vscode.Location(vscode.Uri.parse(uri), fromRange(range));
}

/** @param {lsp.Hover} hover */
function fromHover({ contents, range }) {
  // It quotes the workspace, so it stays untrusted: no command links, and no HTML.
  return new vscode.Hover(new vscode.MarkdownString(contents.value), range && fromRange(range));
}

/** @param {lsp.Diagnostic} diagnostic */
function fromDiagnostic({ range, message, severity, code, source, relatedInformation }) {
  return Object.assign(new vscode.Diagnostic(fromRange(range), message, severity - 1), {
    code,
    source,
    relatedInformation: relatedInformation?.map(
      (related) => new vscode.DiagnosticRelatedInformation(fromLocation(related.location), related.message),
    ),
  });
}

/** @param {lsp.CompletionItem} item */
function fromCompletion({ label, kind, detail, textEdit, filterText, sortText }) {
  return Object.assign(new vscode.CompletionItem(label, kind && kind - 1), {
    detail,
    filterText,
    sortText,
    insertText: textEdit?.newText,
    range: textEdit && fromRange(textEdit.range),
  });
}

/** @param {lsp.SymbolInformation} symbol */
function fromSymbol({ name, kind, containerName, location }) {
  return new vscode.SymbolInformation(name, kind - 1, containerName ?? "", fromLocation(location));
}

/** @param {lsp.CodeLens} lens */
function fromLens({ range, command }) {
  return new vscode.CodeLens(fromRange(range), command);
}

module.exports = {
  fromCompletion,
  fromDiagnostic,
  fromHover,
  fromLens,
  fromLocation,
  fromRange,
  fromSymbol,
  toCursor,
  toDiagnostic,
  toDocument,
  toFolder,
  toRange,
};
