// The parts of the VS Code API that the extension uses: basic values and the workspace.

declare module "vscode" {
  const version: string;

  type Event<T> = (listener: (event: T) => unknown) => Disposable;
  type ProviderResult<T> = T | null | undefined | PromiseLike<T | null | undefined>;

  class Disposable {
    static from(...disposables: Disposable[]): Disposable;
    dispose(): void;
  }
  class EventEmitter {
    readonly event: Event<void>;
    fire(): void;
    dispose(): void;
  }
  class CancellationTokenSource {
    readonly token: CancellationToken;
    cancel(): void;
  }
  class Uri {
    static parse(value: string): Uri;
    static joinPath(base: Uri, ...segments: string[]): Uri;
    readonly scheme: string;
    readonly path: string;
    readonly fsPath: string;
    with(change: { query?: string }): Uri;
    toString(): string;
  }
  class Position {
    readonly line: number;
    readonly character: number;
  }
  class Range {
    constructor(start: Position, end: Position);
    constructor(startLine: number, startCharacter: number, endLine: number, endCharacter: number);
    readonly start: Position;
    readonly end: Position;
    contains(position: Position): boolean;
  }
  class Location {
    constructor(uri: Uri, range: Range);
    uri: Uri;
    range: Range;
  }
  class WorkspaceEdit {
    has(uri: Uri): boolean;
    replace(uri: Uri, range: Range, text: string, metadata?: WorkspaceEditEntryMetadata): void;
    createFile(uri: Uri, options: { ignoreIfExists: boolean }, metadata: WorkspaceEditEntryMetadata): void;
    renameFile(from: Uri, to: Uri): void;
    deleteFile(uri: Uri): void;
  }

  interface WorkspaceEditEntryMetadata {
    label: string;
    needsConfirmation: boolean;
  }
  interface CancellationToken {
    readonly isCancellationRequested: boolean;
    readonly onCancellationRequested: Event<unknown>;
  }
  interface Command {
    title: string;
    command: string;
    arguments?: unknown[];
  }
  interface ExtensionContext {
    readonly subscriptions: Disposable[];
    readonly extensionUri: Uri;
    readonly globalState: {
      get<T>(key: string, fallback: T): T;
      update(key: string, value: unknown): PromiseLike<void>;
    };
  }
  interface TextDocument {
    readonly uri: Uri;
    readonly languageId: string;
    readonly version: number;
    readonly isDirty: boolean;
    getText(range?: Range): string;
    save(): PromiseLike<boolean>;
  }
  interface WorkspaceFolder {
    readonly uri: Uri;
    readonly name: string;
  }
  interface FileSystemWatcher extends Disposable {
    readonly onDidCreate: Event<Uri>;
    readonly onDidChange: Event<Uri>;
    readonly onDidDelete: Event<Uri>;
  }

  namespace commands {
    function registerCommand(id: string, run: (...values: unknown[]) => unknown): Disposable;
    function executeCommand(id: string, ...values: unknown[]): PromiseLike<unknown>;
  }

  namespace env {
    const appName: string;
    function openExternal(target: Uri): PromiseLike<boolean>;
    const clipboard: { writeText(text: string): PromiseLike<void> };
  }

  namespace workspace {
    const fs: {
      stat(uri: Uri): PromiseLike<{ mtime: number; size: number }>;
      rename(from: Uri, to: Uri): PromiseLike<void>;
    };
    const isTrusted: boolean;
    const onDidGrantWorkspaceTrust: Event<void>;
    const textDocuments: readonly TextDocument[];
    const workspaceFolders: readonly WorkspaceFolder[] | undefined;
    const onDidOpenTextDocument: Event<TextDocument>;
    const onDidChangeTextDocument: Event<{
      document: TextDocument;
      contentChanges: readonly { range: Range; text: string }[];
    }>;
    const onDidSaveTextDocument: Event<TextDocument>;
    const onDidCloseTextDocument: Event<TextDocument>;
    const onDidChangeWorkspaceFolders: Event<Record<"added" | "removed", readonly WorkspaceFolder[]>>;
    const onDidChangeConfiguration: Event<{ affectsConfiguration(section: string): boolean }>;
    function applyEdit(edit: WorkspaceEdit, metadata: { isRefactoring: boolean }): PromiseLike<boolean>;
    function openTextDocument(uri: Uri): PromiseLike<TextDocument>;
    function asRelativePath(uri: Uri, includeFolder: boolean): string;
    function getConfiguration(section: string): { get<T>(key: string, fallback: T): T };
    function getWorkspaceFolder(uri: Uri): WorkspaceFolder | undefined;
    function createFileSystemWatcher(
      pattern: string,
      ignoreCreate: boolean,
      ignoreChange: boolean,
      ignoreDelete: boolean,
    ): FileSystemWatcher;
  }
}
