// The part of the Stories view that lists the snapshots that differ from HEAD.

const path = require("node:path");
const vscode = require("vscode");
const { isInvisible } = require("./changes");
const { counted, withoutLinks } = require("./messages");
const { headsStamp, pollHeads } = require("./repository");
const { Row, groupBy } = require("./tree");

/** @import { Changes } from "./changes" */
/** @import { Change, Size } from "../types/lsp" */

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
/** With more changes than fit in the view, stories start closed. */
const MOST_CHANGES_EXPANDED = 12;
/** @type {Record<Change["status"], [icon: string, colour: string]>} */
const ICONS = {
  changed: ["diff-modified", "charts.yellow"],
  added: ["diff-added", "charts.green"],
  removed: ["diff-removed", "charts.red"],
  renamed: ["diff-renamed", "charts.blue"],
  unreadable: ["warning", "list.warningForeground"],
  noise: ["diff-ignored", "disabledForeground"],
  identical: ["diff-ignored", "disabledForeground"],
};

/**
 * @param {Changes} changes
 * @param {vscode.TreeView} stories The list above this one.
 */
function showChangesTree(changes, stories) {
  const view = vscode.window.createTreeView("stories.changes", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changes.onDidUpdate,
      getTreeItem: (/** @type {Row} */ row) => row,
      getChildren: (row) => (row ? row.children() : topRows(changes.latest.diff?.changes ?? [])),
    },
  });
  const describe = () => {
    const count = changes.latest.diff?.changes.filter((change) => !isInvisible(change)).length;
    view.description = count ? String(count) : undefined;
    // In Restricted Mode the view's welcome text explains, and a message would hide it.
    view.message = vscode.workspace.isTrusted ? withoutLinks(messageFor(changes.latest)) : undefined;
  };
  describe();
  changes.setVisible("tree", view.visible);
  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(({ visible }) => changes.setVisible("tree", visible)),
    changes.onDidUpdate(describe),
    hideWithoutRepository(stories),
  );
}

/**
 * The editor reports no new `.git`, so it is looked for while the list of stories is on screen.
 * @param {vscode.TreeView} stories
 */
function hideWithoutRepository(stories) {
  /** @type {vscode.Disposable | undefined} */
  let poll;
  /** @param {string} heads */
  const note = (heads) => vscode.commands.executeCommand("setContext", "stories.hasRepository", heads !== "");
  const look = () => {
    poll?.dispose();
    poll = stories.visible ? pollHeads(note) : undefined;
    headsStamp().then(note);
  };
  look();
  return vscode.Disposable.from(stories.onDidChangeVisibility(look), { dispose: () => poll?.dispose() });
}

/** @param {Changes["latest"]} latest */
function messageFor({ diff, problem }) {
  if (!diff) return problem ?? "Comparing with HEAD…";
  const headline = diff.changes.length + diff.uncompared.length === 0 ? ["No snapshot differs from HEAD."] : [];
  return [...headline, ...diff.notes].join(" ");
}

/**
 * Groups keep the server's order, so the one with the largest change comes first.
 * @param {Change[]} changes
 */
function topRows(changes) {
  const visible = changes.filter((change) => !isInvisible(change));
  const invisible = changes.filter(isInvisible);
  const storyState = visible.length <= MOST_CHANGES_EXPANDED ? Expanded : Collapsed;
  const components = [...groupBy(visible, (change) => change.component)];
  const rows = components.map(([component, members]) =>
    component === null ? ownerlessRow(members, storyState) : componentRow(component, members, storyState),
  );
  return invisible.length > 0 ? [...rows, invisibleRow(invisible)] : rows;
}

/**
 * @param {string} component
 * @param {Change[]} changes
 * @param {vscode.TreeItemCollapsibleState} storyState
 */
function componentRow(component, changes, storyState) {
  const row = new Row(component, Expanded);
  row.id = `component:${component}`;
  row.description = counted(changes.length, "change");
  row.iconPath = new vscode.ThemeIcon("symbol-class");
  row.children = () =>
    [...groupBy(changes, (change) => change.story).values()].map((members) => storyRow(members, storyState));
  return row;
}

/**
 * @param {Change[]} changes Those of one story.
 * @param {vscode.TreeItemCollapsibleState} state
 */
function storyRow(changes, state) {
  const row = new Row(changes[0]?.name ?? "", state);
  row.id = `story:${changes[0]?.component}:${changes[0]?.story}`;
  row.description = counted(changes.length, "change");
  row.iconPath = new vscode.ThemeIcon("bookmark");
  row.children = () => changes.map((change) => changeRow(change, change.label));
  return row;
}

/**
 * @param {Change[]} changes
 * @param {vscode.TreeItemCollapsibleState} state
 */
function ownerlessRow(changes, state) {
  const row = new Row("No story", state);
  row.id = "ownerless";
  row.description = counted(changes.length, "change");
  row.iconPath = new vscode.ThemeIcon("question");
  row.children = () => changes.map((change) => changeRow(change, null));
  return row;
}

/** @param {Change[]} changes */
function invisibleRow(changes) {
  const row = new Row("No visible change", Collapsed);
  row.id = "invisible";
  row.description = counted(changes.length, "image");
  row.tooltip = "Recorded again, with the same pixels or a difference too small to see";
  row.iconPath = new vscode.ThemeIcon("eye-closed");
  row.children = () => changes.map((change) => changeRow(change, change.title && `${change.title} · ${change.label}`));
  return row;
}

/**
 * @param {Change} change
 * @param {string | null} label The file's name if there is none.
 */
function changeRow(change, label) {
  const [icon, colour] = ICONS[change.status];
  const row = new Row(label || path.basename(change.path), None);
  // Two folders can have the same path, but not the same sources.
  row.id = `change:${change.path}:${change.sources.after ?? change.sources.before}`;
  row.description = summaryOf(change);
  row.tooltip = [change.path, change.oldPath && `Was ${change.oldPath}`, change.note].filter(Boolean).join("\n");
  row.iconPath = new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
  row.command = { title: "Compare with HEAD", command: "stories.compareWithHead", arguments: [change.path] };
  return row;
}

/** @param {Change} change */
function summaryOf({ status, changedPixels, before, after, note }) {
  if (changedPixels === 0 && note) return "colour profile";
  if (status !== "changed") return status;
  if (changedPixels) return `${changedPixels.toLocaleString("en")} px`;
  if (before && after && sizeText(before) !== sizeText(after)) return `${sizeText(before)} → ${sizeText(after)}`;
  return status;
}

/** @param {Size} size */
function sizeText({ width, height }) {
  return `${width} × ${height}`;
}

module.exports = { showChangesTree };
