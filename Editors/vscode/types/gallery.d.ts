// The messages between the extension and the gallery's webview.

import type { Image } from "./lsp";

export type Backdrop = "auto" | "light" | "dark";
export type Preferences = { backdrop: Backdrop; screenZoom: number };
export type Picture = Image & { source: string };

export interface Page {
  id: string;
  component: string;
  name: string;
  place: string;
  isDynamic: boolean;
  documentation: string | null;
  snippet: string;
  siblings: { id: string; name: string }[];
  pictures: Picture[];
}

export interface View {
  page?: Page;
  variant?: string;
  /** The paths of the pictures that visibly differ from HEAD. */
  changed: string[];
  preferences: Preferences;
}

export type Action =
  | { kind: "ready" | "goToSource" | "copySnippet" }
  | { kind: "choose"; id: string }
  | { kind: "compare"; path: string }
  | { kind: "prefer"; change: Partial<Preferences> }
  | { kind: "openImage" | "openOutside"; uri: string };

/** Survives a reload of the window. */
export interface SavedState {
  id?: string;
}

export type Host = { postMessage(action: Action): void; setState(state: SavedState): void };

declare global {
  function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };
}
