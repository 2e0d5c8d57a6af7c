// The parts of the VS Code API that the extension uses: language features.

declare module "vscode" {
  type DocumentFilter = { scheme?: string; language?: string; pattern?: string };
  type AtCursor<T> = (document: TextDocument, position: Position, token: CancellationToken) => ProviderResult<T>;

  enum CodeActionTriggerKind {
    Invoke = 1,
    Automatic = 2,
  }

  class MarkdownString {
    constructor(value: string);
    value: string;
  }
  class Hover {
    constructor(contents: MarkdownString, range?: Range);
    contents: MarkdownString[];
  }
  class Diagnostic {
    constructor(range: Range, message: string, severity: number);
    range: Range;
    message: string;
    severity: number;
    code?: string;
    source?: string;
  }
  class DiagnosticRelatedInformation {
    constructor(location: Location, message: string);
    location: Location;
  }
  class CompletionItem {
    constructor(label: string, kind?: number);
    label: string;
  }
  class SymbolInformation {
    constructor(name: string, kind: number, containerName: string, location: Location);
    name: string;
  }
  class CodeLens {
    constructor(range: Range, command: Command);
    readonly isResolved: boolean;
  }
  class CodeActionKind {
    static readonly Empty: CodeActionKind;
    static readonly QuickFix: CodeActionKind;
    static readonly Refactor: CodeActionKind;
    readonly value: string;
    append(parts: string): CodeActionKind;
  }
  class CodeAction {
    constructor(title: string, kind: CodeActionKind);
    title: string;
  }

  interface DiagnosticCollection extends Disposable {
    set(uri: Uri, diagnostics: Diagnostic[]): void;
  }
  interface ReferenceProvider {
    provideReferences(
      document: TextDocument,
      position: Position,
      context: { includeDeclaration: boolean },
      token: CancellationToken,
    ): ProviderResult<Location[]>;
  }
  interface CodeLensProvider {
    onDidChangeCodeLenses: Event<void>;
    provideCodeLenses(document: TextDocument, token: CancellationToken): ProviderResult<CodeLens[]>;
  }
  interface CodeActionProvider {
    provideCodeActions(
      document: TextDocument,
      range: Range,
      context: { only?: CodeActionKind; triggerKind: CodeActionTriggerKind },
      token: CancellationToken,
    ): ProviderResult<CodeAction[]>;
  }
  interface WorkspaceSymbolProvider {
    provideWorkspaceSymbols(query: string, token: CancellationToken): ProviderResult<SymbolInformation[]>;
  }

  namespace languages {
    function match(selector: DocumentFilter[], document: TextDocument): number;
    function getDiagnostics(uri: Uri): Diagnostic[];
    function createDiagnosticCollection(name: string): DiagnosticCollection;
    function registerHoverProvider(selector: DocumentFilter[], provider: { provideHover: AtCursor<Hover> }): Disposable;
    function registerDefinitionProvider(
      selector: DocumentFilter[],
      provider: { provideDefinition: AtCursor<Location[]> },
    ): Disposable;
    function registerReferenceProvider(selector: DocumentFilter[], provider: ReferenceProvider): Disposable;
    function registerCompletionItemProvider(
      selector: DocumentFilter[],
      provider: { provideCompletionItems: AtCursor<CompletionItem[]> },
      ...triggerCharacters: string[]
    ): Disposable;
    function registerCodeLensProvider(selector: DocumentFilter[], provider: CodeLensProvider): Disposable;
    function registerCodeActionsProvider(
      selector: DocumentFilter[],
      provider: CodeActionProvider,
      metadata: { providedCodeActionKinds: CodeActionKind[] },
    ): Disposable;
    function registerWorkspaceSymbolProvider(provider: WorkspaceSymbolProvider): Disposable;
  }
}
