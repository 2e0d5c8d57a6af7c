// The two things that can be reviewed: the work tree against HEAD, and failed tests against their references.

const { randomUUID } = require("node:crypto");
const path = require("node:path");
const vscode = require("vscode");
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
 * Asks for a folder of failed tests' images, and opens a panel in which each can be accepted or skipped.
 * @param {Server} server
 * @param {vscode.Uri} extension
 */
async function reviewFailures(server, extension) {
  requireTrust();
  const chosen = await vscode.window.showOpenDialog({
    title: "Choose the folder with the images of the failed tests",
    openLabel: "Review",
    canSelectFiles: false,
    canSelectFolders: true,
  });
  const failures = chosen?.[0]?.fsPath;
  if (failures === undefined) return;
  const diff = await server.request("stories/diff", { failures, details: true, workDoneToken: randomUUID() });
  const title = `Failed Tests: ${path.basename(failures)}`;
  new ReviewPanel(server, extension, title, (change) => accept(server, failures, change)).show({ diff });
}

/**
 * Makes a failed test's image the reference, or fails with the reason.
 * @param {Server} server
 * @param {string} failures
 * @param {Change} change
 */
async function accept(server, failures, change) {
  const image = change.sources.after;
  if (image === null) throw new Error(`There is no image to replace ${change.path} with.`);
  const { accepted, unpaired } = await server.request("stories/accept", { failures, images: [image], write: true });
  const refused = unpaired.find(({ path }) => path === image);
  if (refused) throw new Error(refused.reason);
  const backup = accepted[0]?.backup;
  if (backup) vscode.window.setStatusBarMessage(`The earlier reference is kept as ${backup}`, BACKUP_NOTICE_MS);
}

module.exports = { HeadReview, reviewFailures };
