const vscode = require("vscode");
const { counted, messageOf, withoutIcons } = require("./messages");
const { goToStory } = require("./navigation");
const { pollHeads } = require("./repository");
const { Row } = require("./tree");
const { requireTrust } = require("./trust");

/** @import { Server } from "./server" */
/** @import { Affected, AffectedStory } from "../types/lsp" */

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** Lists the stories that the changes since HEAD may affect, saved or not. VS Code asks for rows only while it shows them. */
class AffectedTree {
  #changed = new vscode.EventEmitter();
  #heads = "";
  #server;
  #view;
  #listeners;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
    this.#view = vscode.window.createTreeView("stories.affected", {
      showCollapseAll: false,
      treeDataProvider: {
        onDidChangeTreeData: this.#changed.event,
        getTreeItem: (/** @type {Row} */ row) => row,
        getChildren: (row) => (row ? row.children() : this.#topRows()),
      },
    });
    const refresh = () => this.#changed.fire();
    this.#listeners = vscode.Disposable.from(
      server.onDidChange(refresh),
      // The server does not watch every kind of resource.
      vscode.workspace.onDidSaveTextDocument(refresh),
      pollHeads((heads) => {
        if (heads !== this.#heads) refresh();
        this.#heads = heads;
      }),
    );
  }

  async copyTestArguments() {
    const { arguments: lists, everything } = await this.#ask();
    if (lists.xcodebuild.length === 0) {
      const cause = everything ? `${everything.path}: ${everything.reason}` : "a test's target is not known";
      throw new Error(`Run all tests, because ${cause}.`);
    }
    const choices = [
      { label: "xcodebuild", description: lists.xcodebuild.map(quoted).join(" ") },
      { label: "swift test", description: lists.swiftTest.map(quoted).join(" ") },
    ];
    const options = { placeHolder: "Copy the arguments for", matchOnDescription: false };
    const picked = await vscode.window.showQuickPick(Promise.resolve(choices), options);
    if (picked) await vscode.env.clipboard.writeText(picked.description);
  }

  dispose() {
    this.#listeners.dispose();
    this.#changed.dispose();
    this.#view.dispose();
  }

  #ask() {
    requireTrust();
    return this.#server.request("stories/affected", {});
  }

  async #topRows() {
    try {
      const affected = await this.#ask();
      this.#view.message = summaryOf(affected);
      return rowsOf(affected);
    } catch (error) {
      this.#view.message = messageOf(error);
      return [];
    }
  }
}

/** @param {Affected} affected */
function summaryOf({ stories, everything, unreached }) {
  if (everything) return `Any story may change. ${everything.path}: ${everything.reason}.`;
  return stories.length + unreached.length === 0 ? "No story is affected." : undefined;
}

/** @param {Affected} affected */
function rowsOf({ stories, unreached }) {
  const likely = stories.filter((story) => story.likely).map(storyRow);
  const possible = stories.filter((story) => !story.likely).map(storyRow);
  const views = unreached.map(({ name, path }) => Object.assign(new Row(name, None), { description: path }));
  return [
    ...groupRows("Likely", likely, Expanded),
    ...groupRows("Possibly", possible, Collapsed),
    ...groupRows("In no picture", views, Expanded),
  ];
}

/**
 * @param {string} label
 * @param {Row[]} rows
 * @param {vscode.TreeItemCollapsibleState} state
 */
function groupRows(label, rows, state) {
  if (rows.length === 0) return [];
  const row = new Row(label, state);
  row.id = `group:${label}`;
  row.description = String(rows.length);
  row.children = () => rows;
  return [row];
}

/** @param {AffectedStory} story */
function storyRow({ id, title, via, snapshots }) {
  const row = new Row(title, None);
  row.id = `story:${id}`;
  row.description = via.at(-1);
  row.tooltip = via.join(" → ");
  row.iconPath = new vscode.ThemeIcon(snapshots.length > 0 ? "file-media" : "bookmark");
  const command = snapshots.length > 0 ? "stories.openSnapshots" : "stories.goToStory";
  row.command = { title: "Show Story", command, arguments: [id] };
  return row;
}

/**
 * For a POSIX shell.
 * @param {string} argument
 */
function quoted(argument) {
  return /^[\w:/=.-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}

/**
 * Lists the stories that an edit to the declaration at the cursor would affect, and shows the one that is picked.
 * @param {Server} server
 */
async function pickAffectedByCursor(server) {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open a Swift file first.");
  const place = `${editor.document.uri.fsPath}:${editor.selection.active.line + 1}`;
  const { stories } = await server.request("stories/affected", { of: [place] });
  if (stories.length === 0) throw new Error("No story reaches this declaration.");
  const items = stories.map((story) => ({
    story,
    label: withoutIcons(story.title),
    description: withoutIcons(`${story.likely ? "likely" : "possibly"} · ${story.via.join(" → ")}`),
  }));
  const placeHolder = `${counted(stories.length, "story", "stories")} may look different after an edit here`;
  const picked = await vscode.window.showQuickPick(Promise.resolve(items), { placeHolder, matchOnDescription: true });
  if (!picked) return;
  if (picked.story.snapshots.length === 0) return goToStory(server, picked.story.id);
  await vscode.commands.executeCommand("stories.openSnapshots", picked.story.id);
}

module.exports = { AffectedTree, pickAffectedByCursor };
