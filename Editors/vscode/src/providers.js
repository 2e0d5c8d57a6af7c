const vscode = require("vscode");
const { provideActions } = require("./actions");
const convert = require("./convert");
const { SOURCES, SWIFT } = require("./documents");

/** @import { Server } from "./server" */
/** @import { ServerCapabilities } from "../types/lsp" */

const { languages } = vscode;

/**
 * Offers each language feature that the running server advertises.
 * @param {Server} server
 */
function provideLanguageFeatures(server) {
  server.whileRunning((offered) => [
    ...(offered.hoverProvider ? [provideHover(server)] : []),
    ...(offered.definitionProvider ? [provideDefinition(server)] : []),
    ...(offered.referencesProvider ? [provideReferences(server)] : []),
    ...(offered.completionProvider ? [provideCompletion(server, offered.completionProvider)] : []),
    ...(offered.codeLensProvider ? [provideLenses(server)] : []),
    ...(offered.codeActionProvider ? [provideActions(server)] : []),
    ...(offered.workspaceSymbolProvider ? [provideSymbols(server)] : []),
  ]);
}

/** @param {Server} server */
function provideHover(server) {
  return languages.registerHoverProvider(SOURCES, {
    async provideHover(document, position, token) {
      const hover = await server.query("textDocument/hover", convert.toCursor(document, position), token);
      return hover && convert.fromHover(hover);
    },
  });
}

/** @param {Server} server */
function provideDefinition(server) {
  return languages.registerDefinitionProvider(SOURCES, {
    async provideDefinition(document, position, token) {
      const found = await server.query("textDocument/definition", convert.toCursor(document, position), token);
      return found && [found].flat().map(convert.fromLocation);
    },
  });
}

/** @param {Server} server */
function provideReferences(server) {
  return languages.registerReferenceProvider(SOURCES, {
    async provideReferences(document, position, { includeDeclaration }, token) {
      const params = { ...convert.toCursor(document, position), context: { includeDeclaration } };
      return (await server.query("textDocument/references", params, token))?.map(convert.fromLocation);
    },
  });
}

/**
 * @param {Server} server
 * @param {NonNullable<ServerCapabilities["completionProvider"]>} options
 */
function provideCompletion(server, { triggerCharacters = [] }) {
  return languages.registerCompletionItemProvider(
    SOURCES,
    {
      async provideCompletionItems(document, position, token) {
        const items = await server.query("textDocument/completion", convert.toCursor(document, position), token);
        return items?.map(convert.fromCompletion);
      },
    },
    ...triggerCharacters,
  );
}

/** @param {Server} server */
function provideLenses(server) {
  const changes = new vscode.EventEmitter();
  server.handle("workspace/codeLens/refresh", () => changes.fire());
  return vscode.Disposable.from(
    changes,
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("stories.codeLens.enabled")) changes.fire();
    }),
    languages.registerCodeLensProvider(SWIFT, {
      onDidChangeCodeLenses: changes.event,
      async provideCodeLenses(document, token) {
        if (!vscode.workspace.getConfiguration("stories").get("codeLens.enabled", true)) return [];
        const params = { textDocument: convert.toDocument(document) };
        return (await server.query("textDocument/codeLens", params, token))?.map(convert.fromLens);
      },
    }),
  );
}

/** @param {Server} server */
function provideSymbols(server) {
  return languages.registerWorkspaceSymbolProvider({
    async provideWorkspaceSymbols(query, token) {
      return (await server.query("workspace/symbol", { query }, token))?.map(convert.fromSymbol);
    },
  });
}

module.exports = { provideLanguageFeatures };
