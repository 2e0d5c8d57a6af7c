// What can be reviewed: the work tree against HEAD, failed tests against their references, and a story's history.

const { randomUUID } = require("node:crypto");
const path = require("node:path");
const { platform } = require("node:process");
const vscode = require("vscode");
const { counted } = require("./messages");
const { pickStory } = require("./navigation");
const { ReviewPanel } = require("./review-panel");
const { requireTrust } = require("./trust");

/** @import { Changes } from "./changes" */
/** @import { Server } from "./server" */
/** @import { Change } from "../types/lsp" */

/** How long the status bar says where a replaced reference was kept. */
const BACKUP_NOTICE_MS = 15_000;

/** The one panel that compares the snapshots with HEAD, and follows both. */
class HeadReview {
  /** @type {ReviewPanel | undefined} */
  #review;
  #server;
  #changes;
  #extension;

  /**
   * @param {Server} server
   * @param {Changes} changes
   * @param {vscode.Uri} extension
   */
  constructor(server, changes, extension) {
    this.#server = server;
    this.#changes = changes;
    this.#extension = extension;
  }

  /** @param {string} [selected] The path of a change. */
  open(selected) {
    requireTrust();
    if (this.#review) this.#review.panel.reveal(undefined, false);
    else this.#review = this.#create();
    if (selected !== undefined) this.#review.select(selected);
  }

  #create() {
    const changes = this.#changes;
    const review = new ReviewPanel(this.#server, this.#extension, "Changed Snapshots");
    const { panel } = review;
    const listeners = vscode.Disposable.from(
      changes.onDidUpdate(() => review.show(changes.latest)),
      panel.onDidChangeViewState(() => changes.setVisible("review", panel.visible)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      changes.setVisible("review", false);
      this.#review = undefined;
    });
    review.show(changes.latest);
    changes.setVisible("review", true);
    return review;
  }
}

/**
 * Asks for a result bundle or a folder of failed tests' images, and opens a panel in which each can be accepted or skipped.
 * @param {Server} server
 * @param {vscode.Uri} extension
 */
async function reviewFailures(server, extension) {
  requireTrust();
  const chosen = await vscode.window.showOpenDialog({
    title: "Choose a result bundle, or the folder with the images of the failed tests",
    openLabel: "Review",
    // To a Mac, a bundle is a file. Elsewhere a dialog cannot offer both kinds.
    canSelectFiles: platform === "darwin",
    canSelectFolders: true,
  });
  const failures = chosen?.[0]?.fsPath;
  if (failures === undefined) return;
  const diff = await server.request("stories/diff", { failures, details: true, workDoneToken: randomUUID() });
  const title = `Failed Tests: ${path.basename(failures)}`;
  new ReviewPanel(server, extension, title, (changes) => accept(server, failures, changes)).show({ diff });
}

/**
 * Makes the images of failed tests the references, or fails with the reason.
 * @param {Server} server
 * @param {string} failures
 * @param {Change[]} changes
 */
async function accept(server, failures, changes) {
  const images = changes.flatMap((change) => change.sources.after ?? []);
  if (images.length === 0) throw new Error("There is no image to accept.");
  const { accepted, unpaired } = await server.request("stories/accept", { failures, images, write: true });
  const refused = unpaired.find(({ path }) => images.includes(path));
  const others = accepted.length > 0 ? ` (${counted(accepted.length, "other image")} went through)` : "";
  if (refused) throw new Error(refused.reason + others);
  const backup = accepted.find((image) => image.backup)?.backup;
  if (backup) vscode.window.setStatusBarMessage(`The earlier reference is kept as ${backup}`, BACKUP_NOTICE_MS);
}

/**
 * Opens the versions of an image, or of the snapshots of a story.
 * @param {Server} server
 * @param {vscode.Uri} extension
 * @param {unknown} chosen An image's URI, or a story's id. Without either, it asks for a story.
 */
async function showHistory(server, extension, chosen) {
  requireTrust();
  const image = chosen instanceof vscode.Uri ? chosen.toString() : undefined;
  let story = typeof chosen === "string" ? chosen : undefined;
  if (image === undefined) story ??= await pickStory(server, "Show the history of a story's snapshots");
  if (story === undefined && image === undefined) return;
  const params = { story, image, details: true, workDoneToken: randomUUID() };
  const { title, review } = await server.request("stories/history", params);
  new ReviewPanel(server, extension, `History: ${path.basename(title)}`).show({ diff: review });
}

module.exports = { HeadReview, reviewFailures, showHistory };
