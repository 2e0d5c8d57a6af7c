// The parts of LSP, and of docs/protocol.md, that the extension uses.

export interface Message {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export type Position = { line: number; character: number };
export type Range = { start: Position; end: Position };
export type Location = { uri: string; range: Range };
export type Command = { title: string; command: string; arguments?: unknown[] };
export type Hover = { contents: { value: string }; range?: Range };
export type CodeLens = { range: Range; command: Command };
export type CodeAction = { title: string; kind?: string; command?: Command; edit?: WorkspaceEdit };
export type TextEdit = { range: Range; newText: string };
export type SymbolInformation = { name: string; kind: number; containerName?: string; location: Location };
export type Watcher = { globPattern: string; kind?: number };

export type WorkspaceEdit = { documentChanges: EditStep[] };
export type EditStep =
  | { kind?: undefined; textDocument: { uri: string }; edits: TextEdit[] }
  | { kind: "rename"; oldUri: string; newUri: string }
  | { kind: "delete"; uri: string };

export interface CompletionItem {
  label: string;
  kind?: number;
  detail?: string;
  filterText?: string;
  sortText?: string;
  textEdit?: TextEdit;
}

export interface Diagnostic {
  range: Range;
  message: string;
  severity: number;
  code: string;
  source: string;
  relatedInformation?: { location: Location; message: string }[];
}

export interface ServerCapabilities {
  hoverProvider?: boolean;
  definitionProvider?: boolean;
  referencesProvider?: boolean;
  completionProvider?: { triggerCharacters?: string[] };
  codeLensProvider?: object;
  codeActionProvider?: boolean;
  workspaceSymbolProvider?: boolean;
}

export type Snapshot = { path: string; variant: string; label: string };
export type Image = Snapshot & { uri: string; dark: boolean } & (
    | { state: "ok"; width: number | null; height: number | null; scale: number }
    | { state: "lfs-pointer" | "corrupt" }
  );

export interface Story {
  id: string;
  component: string;
  name: string;
  label: string;
  dynamic: boolean;
  path: string;
  location: Location;
  selectionRange: Range;
  snapshots: Snapshot[];
}

export type Component = { name: string; folders: string[]; members: string[]; stories: string[] };

export interface StoryDetails extends Story {
  snippet: string;
  documentation: string | null;
  snapshots: Image[];
}

export type Size = { width: number; height: number };
export type Sources = { before: string | null; after: string | null };
export type ChangeImages = Record<"before" | "after" | "mask", string | null>;
export type Unpaired = { path: string; reason: string };
export type Group = { id: number; summary: string; paths: string[]; unexplained: boolean };
export type Diff = {
  base: string;
  head: string;
  changes: Change[];
  groups: Group[];
  unpaired: Unpaired[];
  notes: string[];
  uncompared: string[];
  empty: boolean;
};

export interface Change {
  path: string;
  oldPath: string | null;
  status: "changed" | "added" | "removed" | "renamed" | "unreadable" | "noise" | "identical";
  story: string | null;
  title: string | null;
  component: string | null;
  name: string | null;
  label: string | null;
  changedPixels: number | null;
  before: Size | null;
  after: Size | null;
  note: string | null;
  sources: Sources;
  group: number | null;
  causes: { name: string; path: string; line: number | null }[];
}

export type Place = { path: string; location: Location; message: string };

export interface Rename {
  story: string;
  title: string;
  unproven: Place[];
  notes: string[];
  edit: WorkspaceEdit;
}

type ActionContext = { diagnostics: object[]; only?: string[]; triggerKind: number };
type InDocument = { textDocument: { uri: string } };
type Cursor = InDocument & { position: Position };
type Request<Params, Result> = { params: Params; result: Result };

export interface AffectedStory {
  id: string;
  title: string;
  likely: boolean;
  via: string[];
  snapshots: string[];
}

export interface Affected {
  stories: AffectedStory[];
  everything: { path: string; reason: string } | null;
  unreached: { name: string; path: string }[];
  arguments: { xcodebuild: string[]; swiftTest: string[] };
}

export interface Requests {
  initialize: Request<object, { capabilities: ServerCapabilities; serverInfo?: { name: string; version?: string } }>;
  "textDocument/hover": Request<Cursor, Hover | null>;
  "textDocument/definition": Request<Cursor, Location | Location[] | null>;
  "textDocument/references": Request<Cursor & { context: { includeDeclaration: boolean } }, Location[] | null>;
  "textDocument/completion": Request<Cursor, CompletionItem[] | null>;
  "textDocument/codeLens": Request<InDocument, CodeLens[] | null>;
  "textDocument/codeAction": Request<InDocument & { range: Range; context: ActionContext }, CodeAction[] | null>;
  "workspace/symbol": Request<{ query: string }, SymbolInformation[] | null>;
  "stories/list": Request<{ component?: string; uri?: string }, { stories: Story[] }>;
  "stories/components": Request<object, { components: Component[] }>;
  "stories/affected": Request<{ of?: string[] }, Affected>;
  "stories/show": Request<{ story: string }, StoryDetails>;
  "stories/locate": Request<{ story: string } | { image: string }, Location>;
  "stories/rename": Request<{ story: string; name: string }, Rename>;
  "stories/diff": Request<{ failures?: string; details: boolean; workDoneToken: string }, Diff>;
  "stories/history": Request<
    { story?: string; image?: string; details: boolean; workDoneToken: string },
    { title: string; review: Diff }
  >;
  "stories/diffImages": Request<{ sources: Sources[] }, { images: ChangeImages[] }>;
  "stories/accept": Request<
    { failures: string; images: string[]; write: boolean },
    { accepted: { path: string; backup: string | null }[]; unpaired: Unpaired[] }
  >;
}

/** The params of what the server sends. Its requests are all answered with null. */
export interface Incoming {
  "$/progress": {
    token: string | number;
    value: { kind: "begin" | "report" | "end"; title?: string; message?: string };
  };
  "client/registerCapability": { registrations: { method: string; registerOptions: { watchers: Watcher[] } }[] };
  "stories/didChange": { revision: number };
  "textDocument/publishDiagnostics": { uri: string; diagnostics: Diagnostic[] };
  "window/logMessage": { type: number; message: string };
  "window/showMessage": { type: number; message: string };
  "window/workDoneProgress/create": { token: string | number };
  "workspace/codeLens/refresh": undefined;
}
