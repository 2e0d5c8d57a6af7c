const { randomUUID } = require("node:crypto");
const vscode = require("vscode");
const { SOURCES } = require("./documents");
const { messageOf } = require("./messages");
const { headsStamp, pollHeads } = require("./repository");

/** @import { Server } from "./server" */
/** @import { Change, Diff } from "../types/lsp" */
/** @typedef {"tree" | "gallery" | "review"} Viewer */

const IMAGES = "**/*.{png,jpg,jpeg,heic}";
/** Milliseconds. A test run or a checkout writes many images in a row. */
const QUIET_TIME = 300;
const NO_REPOSITORY = "No folder of this window is in a git repository, so there is no HEAD to compare with.";

/**
 * Whether nobody could see this change.
 * @param {Change} change
 */
function isInvisible({ group }) {
  return group === null;
}

/** How the snapshots differ from HEAD. It is kept up to date only while something on screen shows it. */
class Changes {
  /**
   * The last comparison, or why it failed. Neither is there before the first one ends.
   * @type {{ diff?: Diff, problem?: string }}
   */
  latest = {};
  /** @type {Set<Viewer>} */
  #viewers = new Set();
  #isStale = true;
  /** The stories' snippets cost more reading, and only the review panel shows them. */
  #hasDetails = false;
  /** Whether the server's next report of a change is the echo of typing, which changes no image. */
  #wasEdited = false;
  #comparedHeads = "";
  /** @type {vscode.Disposable | undefined} */
  #poll;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {vscode.CancellationTokenSource | undefined} */
  #running;
  #updates = new vscode.EventEmitter();
  #server;
  #listeners;

  /** `latest` was replaced. */
  onDidUpdate = this.#updates.event;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
    const images = vscode.workspace.createFileSystemWatcher(IMAGES, false, false, false);
    const refresh = () => this.refresh();
    this.#listeners = vscode.Disposable.from(
      images,
      images.onDidCreate(refresh),
      images.onDidChange(refresh),
      images.onDidDelete(refresh),
      vscode.workspace.onDidGrantWorkspaceTrust(refresh),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // A document that is reloaded from disk is not dirty.
        if (contentChanges.length > 0 && vscode.languages.match(SOURCES, document)) this.#wasEdited = document.isDirty;
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (vscode.languages.match(SOURCES, document)) this.refresh();
      }),
      server.onDidChange(() => {
        if (!this.#wasEdited) this.refresh();
        this.#wasEdited = false;
      }),
    );
  }

  dispose() {
    this.#listeners.dispose();
    this.#viewers.clear();
    this.#pause();
  }

  /**
   * @param {Viewer} viewer
   * @param {boolean} isVisible
   */
  setVisible(viewer, isVisible) {
    if (isVisible === this.#viewers.has(viewer)) return;
    if (isVisible) this.#viewers.add(viewer);
    else this.#viewers.delete(viewer);
    if (this.#viewers.size === 0) this.#pause();
    else this.#resume();
  }

  /** Compares again once things are quiet, or when something next shows the result. */
  refresh() {
    this.#isStale = true;
    this.#cancel();
    if (this.#viewers.size > 0) this.#timer = setTimeout(() => this.#compare(), QUIET_TIME);
  }

  #resume() {
    this.#poll ??= pollHeads((heads) => this.#noteHeads(heads));
    const lacksDetails = this.#viewers.has("review") && !this.#hasDetails;
    if (lacksDetails || (this.#isStale && !this.#running)) this.#compare();
  }

  #pause() {
    this.#poll?.dispose();
    this.#poll = undefined;
    this.#cancel();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#running?.cancel();
    this.#running = undefined;
  }

  /** @param {string} heads */
  #noteHeads(heads) {
    if (heads === this.#comparedHeads) return;
    this.#comparedHeads = heads;
    this.refresh();
  }

  async #compare() {
    this.#cancel();
    const run = new vscode.CancellationTokenSource();
    this.#running = run;
    this.#isStale = true;
    this.#hasDetails = this.#viewers.has("review");
    const outcome = await this.#request(run.token).then(
      (diff) => ({ diff }),
      (error) => ({ problem: messageOf(error) }),
    );
    if (run !== this.#running) return;
    this.#running = undefined;
    this.#isStale = false;
    this.latest = outcome;
    this.#updates.fire();
  }

  /** @param {vscode.CancellationToken} token */
  async #request(token) {
    this.#comparedHeads = await headsStamp();
    if (this.#comparedHeads === "") throw new Error(NO_REPOSITORY);
    return this.#server.request("stories/diff", { details: this.#hasDetails, workDoneToken: randomUUID() }, token);
  }
}

module.exports = { Changes, isInvisible };
