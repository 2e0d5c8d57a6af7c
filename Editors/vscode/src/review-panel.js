const vscode = require("vscode");
const { messageOf } = require("./messages");
const { pageHtml } = require("./webview-page");

/** @import { Server } from "./server" */
/** @import { Change, Diff, Sources } from "../types/lsp" */
/** @import { Call, FromPage, ToPage } from "../types/review" */

const VIEW_TYPE = "stories.review";

/** A panel with the viewer of `stories-lsp diff --out`, which gets its pictures from the server. */
class ReviewPanel {
  /** @type {{ diff?: Diff, problem?: string }} */
  #content = {};
  /**
   * The path of a change to select as soon as the page has it.
   * @type {string | undefined}
   */
  #wanted;
  #isReady = false;
  #server;
  #title;
  #accept;

  /**
   * @param {Server} server
   * @param {vscode.Uri} extension The extension's folder.
   * @param {string} title
   * @param {(changes: Change[]) => Promise<void>} [accept] If it is given, the viewer offers Accept and Skip.
   */
  constructor(server, extension, title, accept) {
    this.#server = server;
    this.#title = title;
    this.#accept = accept;
    const media = vscode.Uri.joinPath(extension, "media");
    const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus: false };
    // A look at a story's code must not lose the place in the list, nor what was skipped.
    this.panel = vscode.window.createWebviewPanel(VIEW_TYPE, title, place, { retainContextWhenHidden: true });
    const { webview } = this.panel;
    webview.options = { enableScripts: true, localResourceRoots: [media] };
    const listener = webview.onDidReceiveMessage((message) => this.#receive(/** @type {FromPage} */ (message)));
    this.panel.onDidDispose(() => {
      listener.dispose();
      this.#isReady = false;
    });
    webview.html = reviewHtml(webview, media);
  }

  /** @param {{ diff?: Diff, problem?: string }} content */
  show(content) {
    this.#content = content;
    const canAccept = this.#accept !== undefined;
    this.#post({ kind: "show", ...content, title: this.#title, canAccept, selected: this.#takeWanted() });
  }

  /** @param {string} path */
  select(path) {
    this.#wanted = path;
    const selected = this.#takeWanted();
    if (selected !== undefined) this.#post({ kind: "select", selected });
  }

  #takeWanted() {
    if (!this.#isReady || !this.#content.diff) return undefined;
    const wanted = this.#wanted;
    this.#wanted = undefined;
    return wanted;
  }

  /** @param {ToPage} message */
  #post(message) {
    if (this.#isReady) this.panel.webview.postMessage(message);
  }

  /** @param {FromPage} message */
  async #receive(message) {
    if (message.kind === "ready") {
      this.#isReady = true;
      this.show(this.#content);
      return;
    }
    try {
      this.#post({ kind: "answer", id: message.id, value: await this.#perform(message) });
    } catch (error) {
      this.#post({ kind: "answer", id: message.id, problem: messageOf(error) });
    }
  }

  /** @param {Call} call */
  async #perform({ kind, sources }) {
    const changes = sources.map((wanted) => this.#changeWith(wanted));
    const [change] = changes;
    if (!change) return;
    switch (kind) {
      case "loadImages": {
        const { images } = await this.#server.request("stories/diffImages", { sources: [change.sources] });
        return images[0];
      }
      case "openStory":
        return change.story && vscode.commands.executeCommand("stories.goToStory", change.story);
      case "accept":
        return this.#accept?.(changes);
    }
  }

  /**
   * The page may ask only about what it was given.
   * @param {Sources} wanted
   */
  #changeWith(wanted) {
    const change = this.#content.diff?.changes.find(
      ({ sources }) => sources.before === wanted.before && sources.after === wanted.after,
    );
    if (!change) throw new Error("This image is no longer among the changes.");
    return change;
  }
}

/**
 * @param {vscode.Webview} webview
 * @param {vscode.Uri} media
 */
function reviewHtml(webview, media) {
  // Tools/make_vsix.py joins the viewer's files into the two in `viewer`.
  const file = (/** @type {string} */ name) => vscode.Uri.joinPath(media, name);
  return pageHtml(webview, {
    title: "Review",
    styles: [file("viewer/viewer.css"), file("review.css")],
    libraries: [file("viewer/viewer.js")],
    main: file("review.js"),
    imageSource: "data:",
  });
}

module.exports = { ReviewPanel };
