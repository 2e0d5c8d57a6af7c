const vscode = require("vscode");
const { isInvisible } = require("./changes");
const { SWIFT } = require("./documents");
const { loadPage, shellHtml, storyAtCursor } = require("./gallery-content");
const { columnFor } = require("./navigation");

/** @import { Changes } from "./changes" */
/** @import { Server } from "./server" */
/** @import { Action, Page, Preferences, SavedState, View } from "../types/gallery" */

const VIEW_TYPE = "stories.gallery";
const PREFERENCES_KEY = "gallery.preferences";
/** @type {Preferences} */
const DEFAULT_PREFERENCES = { backdrop: "auto", screenZoom: 1 };
/** Milliseconds. Holding an arrow key should not load every story on the way. */
const CURSOR_REST = 80;

/** The one panel that shows a story's snapshots and follows the cursor. */
class Gallery {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {{ id?: string, variant?: string }} */
  #chosen = {};
  /** @type {Page | undefined} */
  #page;
  /** Counts choices, so that a slow answer cannot replace a newer one. */
  #turn = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #cursorTimer;
  #server;
  #changes;
  #context;
  #media;

  /**
   * @param {Server} server
   * @param {Changes} changes
   * @param {vscode.ExtensionContext} context
   */
  constructor(server, changes, context) {
    this.#server = server;
    this.#changes = changes;
    this.#context = context;
    this.#media = vscode.Uri.joinPath(context.extensionUri, "media");
    context.subscriptions.push(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, /** @type {SavedState | undefined} */ state) => {
          this.#chosen = { id: state?.id };
          this.#adopt(panel);
        },
      }),
    );
  }

  /**
   * @param {string} [id] The story at the cursor if absent.
   * @param {string} [variant] A variant or a label, which is marked and scrolled to.
   */
  async open(id, variant) {
    const editor = vscode.window.activeTextEditor;
    if (this.#panel) {
      this.#panel.reveal(undefined, true);
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.#adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Gallery", place));
    }
    await (id === undefined ? this.#follow(editor) : this.#choose(id, variant));
  }

  /** @param {vscode.WebviewPanel} panel */
  #adopt(panel) {
    this.#panel?.dispose();
    this.#panel = panel;
    this.#allowFolders();
    panel.webview.html = shellHtml(panel.webview, this.#media);
    this.#changes.setVisible("gallery", panel.visible);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((action) => this.#perform(/** @type {Action} */ (action))),
      this.#server.onDidChange(() => this.#refresh()),
      this.#changes.onDidUpdate(() => this.#render()),
      panel.onDidChangeViewState(() => this.#changes.setVisible("gallery", panel.visible)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.#allowFolders()),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.#followSoon(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.#followSoon(textEditor)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.#changes.setVisible("gallery", false);
      clearTimeout(this.#cursorTimer);
      this.#panel = undefined;
    });
  }

  #allowFolders() {
    if (!this.#panel) return;
    const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
    this.#panel.webview.options = { enableScripts: true, localResourceRoots: [this.#media, ...folders] };
  }

  /** @param {vscode.TextEditor | undefined} editor */
  #followSoon(editor) {
    if (editor !== vscode.window.activeTextEditor) return;
    clearTimeout(this.#cursorTimer);
    this.#cursorTimer = setTimeout(() => this.#follow(editor), CURSOR_REST);
  }

  /** @param {vscode.TextEditor | undefined} editor */
  async #follow(editor) {
    if (!editor || !vscode.languages.match(SWIFT, editor.document)) return;
    const turn = ++this.#turn;
    const id = await storyAtCursor(this.#server, editor, this.#chosen.id);
    if (turn === this.#turn && id !== undefined && id !== this.#chosen.id) await this.#choose(id);
  }

  /**
   * @param {string} id
   * @param {string} [variant]
   */
  #choose(id, variant) {
    clearTimeout(this.#cursorTimer);
    this.#turn++;
    this.#chosen = { id, variant };
    return this.#render();
  }

  async #refresh() {
    await this.#render();
    // Renaming a story changes its id.
    if (!this.#page) await this.#follow(vscode.window.activeTextEditor);
  }

  async #render() {
    const panel = this.#panel;
    const chosen = this.#chosen;
    if (!panel) return;
    const { webview } = panel;
    const page = chosen.id === undefined ? undefined : await loadPage(this.#server, webview, chosen.id);
    if (panel !== this.#panel || chosen !== this.#chosen) return;
    this.#page = page;
    panel.title = page ? `Gallery: ${page.component}` : "Gallery";
    /** @type {View} */
    const view = { page, variant: chosen.variant, changed: this.#changedPaths(), preferences: this.#preferences };
    await webview.postMessage(view);
  }

  #changedPaths() {
    const shown = new Set(this.#page?.pictures.map(({ path }) => path));
    const changes = this.#changes.latest.diff?.changes ?? [];
    return changes.filter((change) => shown.has(change.path) && !isInvisible(change)).map(({ path }) => path);
  }

  get #preferences() {
    return this.#context.globalState.get(PREFERENCES_KEY, DEFAULT_PREFERENCES);
  }

  /** @param {Action} action */
  async #perform(action) {
    const page = this.#page;
    switch (action.kind) {
      case "ready":
        return this.#render();
      case "choose":
        return this.#choose(action.id);
      case "prefer":
        await this.#context.globalState.update(PREFERENCES_KEY, { ...this.#preferences, ...action.change });
        return this.#render();
      case "goToSource":
        return page && vscode.commands.executeCommand("stories.goToStory", page.id);
      case "copySnippet":
        return page && vscode.env.clipboard.writeText(page.snippet);
      case "compare":
        return vscode.commands.executeCommand("stories.compareWithHead", action.path);
      case "openImage":
      case "openOutside": {
        // The page may open only what it was given.
        if (!page?.pictures.some(({ uri }) => uri === action.uri)) return;
        const uri = vscode.Uri.parse(action.uri);
        if (action.kind === "openOutside") return vscode.env.openExternal(uri);
        return vscode.commands.executeCommand("vscode.open", uri, columnFor(uri));
      }
    }
  }
}

module.exports = { Gallery };
