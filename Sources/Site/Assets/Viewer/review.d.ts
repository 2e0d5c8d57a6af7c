// The viewer of changed snapshots, which the offline report and VS Code share.
//
// A host loads every `.css` and then every `.js` file of `Shared` and of this folder, each in alphabetical order, as
// classic scripts, and calls
// `startReview(element, options)`. The viewer fills the window's height, or `--review-height`. It needs no
// inline script or style, so it runs under a strict content security policy. The scripts share the global scope, so a
// host's own script does best to keep its names in a block or a module.
//
// To change its colours, set these variables on `:root` or on the element: `--paper`, `--panel`, `--line`, `--ink`,
// `--faint`, `--accent`, `--chosen` and `--mono`. The rest follow the `color-scheme` that the element inherits.

type StartReview = (element: HTMLElement, options: ReviewOptions) => ReviewHandle;

interface ReviewOptions {
  /** The result of `stories/diff`, best with `details: true`. */
  result: ReviewResult;
  title?: string;
  /** Called only for the change on show, the next one, and the cards in view. */
  loadImages(change: ReviewChange): Promise<ReviewImages>;
  /** The path of the change to show first. */
  selected?: string;
  /** When given, a change that has a `location` gets a button that calls it. */
  openStory?(change: ReviewChange): void;
  /** When given, each change and each group gets Accept. True means that all were accepted, and the viewer moves on. */
  accept?(changes: ReviewChange[]): Promise<boolean>;
  /** Told of each change that comes on show. */
  onSelect?(change: ReviewChange): void;
}

interface ReviewHandle {
  /** Shows the change with this path, and drops any filter that hides it. An unknown path is ignored. */
  select(path: string): void;
  /** Shows a newer result, and keeps the selection, the mode and the filters. */
  update(result: ReviewResult): void;
}

/** URLs. The mask is opaque where pixels changed, and covers both versions laid at the top left. */
interface ReviewImages {
  before: string | null;
  after: string | null;
  mask: string | null;
}

interface ReviewResult {
  base: string;
  head: string;
  changes: ReviewChange[];
  groups: ReviewGroup[];
  edits?: ReviewEdit[];
  unpaired: { path: string; reason: string }[];
  uncompared: string[];
  empty: boolean;
  notes: string[];
}

type ReviewStatus = "changed" | "added" | "removed" | "renamed" | "unreadable" | "noise" | "identical";

/** `docs/protocol.md` describes each field. */
interface ReviewChange {
  path: string;
  oldPath: string | null;
  status: ReviewStatus;
  story: string | null;
  title: string | null;
  component: string | null;
  name: string | null;
  label: string | null;
  location?: { uri: string; range: unknown } | null;
  changedPixels: number | null;
  box: ReviewBox | null;
  before: ReviewSize | null;
  after: ReviewSize | null;
  scale: number | null;
  note: string | null;
  group: number | null;
  causes: ReviewCause[];
  unexplained: boolean;
  dark: boolean;
  sources?: { before: string | null; after: string | null };
  details?: ReviewDetails;
}

interface ReviewGroup {
  id: number;
  summary: string;
  paths: string[];
  unexplained: boolean;
  heading?: string;
}

interface ReviewCause {
  name: string;
  path: string;
  line: number | null;
}

interface ReviewEdit extends ReviewCause {
  pieces: ReviewPiece[];
  oldPieces: ReviewPiece[];
}

interface ReviewDetails {
  path: string;
  line: number;
  views: string[];
  snippet: string;
  oldSnippet: string | null;
  pieces: ReviewPiece[];
  oldPieces: ReviewPiece[];
}

interface ReviewPiece {
  kind: string | null;
  text: string;
}

interface ReviewSize {
  width: number;
  height: number;
}

interface ReviewBox extends ReviewSize {
  x: number;
  y: number;
}
