// The messages between the extension and a review's webview, and the viewer that runs there.

import type { Change, ChangeImages, Diff, Sources } from "./lsp";

/** It gets an answer with the same id. */
export type Call = { kind: "loadImages" | "openStory" | "accept"; id: number; sources: Sources[] };
export type FromPage = { kind: "ready" } | Call;
export type Host = { postMessage(message: FromPage): void };

/** With neither a diff nor a problem, the comparison is still running. */
export type Content = { diff?: Diff; problem?: string; title: string; canAccept: boolean; selected?: string };
export type ToPage =
  | ({ kind: "show" } & Content)
  | { kind: "select"; selected: string }
  | { kind: "answer"; id: number; value?: unknown; problem?: string };

interface ViewerOptions {
  result: Diff;
  title: string;
  selected?: string;
  loadImages(change: Change): Promise<ChangeImages>;
  openStory?(change: Change): void;
  accept?(changes: Change[]): Promise<boolean>;
}

declare global {
  /** From Sources/Site/Assets/Viewer. */
  function startReview(
    element: HTMLElement,
    options: ViewerOptions,
  ): { select(path: string): void; update(result: Diff): void };
}
