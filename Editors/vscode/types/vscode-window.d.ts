// The parts of the VS Code API that the extension uses: editors, views and messages.

declare module "vscode" {
  enum ViewColumn {
    Active = -1,
    Beside = -2,
    One = 1,
  }
  enum ProgressLocation {
    Window = 10,
  }
  enum TreeItemCollapsibleState {
    None = 0,
    Collapsed = 1,
    Expanded = 2,
  }

  class ThemeColor {
    constructor(id: string);
    readonly id: string;
  }
  class ThemeIcon {
    constructor(id: string, color?: ThemeColor);
    readonly id: string;
  }
  class TreeItem {
    constructor(label: string, collapsibleState: TreeItemCollapsibleState);
    id?: string;
    description?: string;
    tooltip?: string;
    iconPath?: ThemeIcon;
    contextValue?: string;
    command?: Command;
  }

  interface TreeDataProvider<T> {
    onDidChangeTreeData: Event<void>;
    getTreeItem(element: T): TreeItem;
    getChildren(element?: T): ProviderResult<T[]>;
  }
  interface TreeView extends Disposable {
    description?: string;
    message?: string;
    readonly visible: boolean;
    readonly onDidChangeVisibility: Event<{ visible: boolean }>;
  }
  interface TextEditor {
    readonly document: TextDocument;
    readonly selection: Range & { readonly active: Position };
    readonly viewColumn: ViewColumn | undefined;
  }
  interface LogOutputChannel extends Disposable {
    trace(message: string): void;
    info(message: string): void;
    warn(message: string): void;
    error(message: string): void;
    show(preserveFocus: boolean): void;
  }
  interface Progress {
    report(value: { message?: string }): void;
  }
  interface Webview {
    html: string;
    options: { enableScripts: boolean; localResourceRoots: Uri[] };
    readonly cspSource: string;
    readonly onDidReceiveMessage: Event<unknown>;
    asWebviewUri(resource: Uri): Uri;
    postMessage(message: unknown): PromiseLike<boolean>;
  }
  interface WebviewPanel extends Disposable {
    title: string;
    readonly webview: Webview;
    readonly visible: boolean;
    readonly onDidChangeViewState: Event<unknown>;
    readonly onDidDispose: Event<void>;
    reveal(column: ViewColumn | undefined, preserveFocus: boolean): void;
  }

  namespace window {
    const activeTextEditor: TextEditor | undefined;
    const visibleTextEditors: readonly TextEditor[];
    const tabGroups: { activeTabGroup: { activeTab?: { input?: { uri?: Uri } } } };
    const onDidChangeActiveTextEditor: Event<TextEditor | undefined>;
    const onDidChangeTextEditorSelection: Event<{ textEditor: TextEditor }>;
    function setStatusBarMessage(text: string, hideAfterTimeout: number): Disposable;
    function showInformationMessage(message: string): PromiseLike<undefined>;
    function showWarningMessage(message: string, ...items: string[]): PromiseLike<string | undefined>;
    function showInputBox(options: { title: string; prompt: string; value: string }): PromiseLike<string | undefined>;
    function showErrorMessage<T extends { title: string }>(message: string, ...items: T[]): PromiseLike<T | undefined>;
    function showQuickPick<T extends { label: string; description?: string }>(
      items: PromiseLike<T[]>,
      options: { placeHolder: string; matchOnDescription: boolean },
    ): PromiseLike<T | undefined>;
    function showOpenDialog(options: {
      title: string;
      openLabel: string;
      canSelectFiles: boolean;
      canSelectFolders: boolean;
    }): PromiseLike<Uri[] | undefined>;
    function showTextDocument(
      uri: Uri,
      options: { selection: Range; viewColumn?: ViewColumn },
    ): PromiseLike<TextEditor>;
    function withProgress(
      options: { location: ProgressLocation; title?: string },
      task: (progress: Progress) => PromiseLike<void>,
    ): PromiseLike<void>;
    function createOutputChannel(name: string, options: { log: true }): LogOutputChannel;
    function createTreeView<T>(
      id: string,
      options: { treeDataProvider: TreeDataProvider<T>; showCollapseAll: boolean },
    ): TreeView;
    function createWebviewPanel(
      viewType: string,
      title: string,
      place: { viewColumn: ViewColumn; preserveFocus: boolean },
      options?: { retainContextWhenHidden: boolean },
    ): WebviewPanel;
    function registerWebviewPanelSerializer<State>(
      viewType: string,
      serializer: { deserializeWebviewPanel(panel: WebviewPanel, state: State): PromiseLike<void> },
    ): Disposable;
  }
}
