// The part of the Stories view that lists the snapshots that differ from HEAD.

const path = require("node:path");
const vscode = require("vscode");
const { isInvisible } = require("./changes");
const { counted, withoutLinks } = require("./messages");
const { headsStamp, pollHeads } = require("./repository");
const { Row, groupBy } = require("./tree");

/** @import { Changes } from "./changes" */
/** @import { Change, Diff, Group, Size } from "../types/lsp" */

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
/** With more changes than fit in the view, groups start closed. */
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
      getChildren: (row) => (row ? row.children() : topRows(changes.latest.diff)),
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
 * Groups keep the server's order: the unexplained first, and then the largest.
 * @param {Diff | undefined} diff
 */
function topRows(diff) {
  if (!diff) return [];
  const byGroup = groupBy(diff.changes, (change) => change.group);
  const invisible = diff.changes.filter(isInvisible);
  const state = diff.changes.length - invisible.length <= MOST_CHANGES_EXPANDED ? Expanded : Collapsed;
  const rows = diff.groups.map((group) => groupRow(group, byGroup.get(group.id) ?? [], state));
  return invisible.length > 0 ? [...rows, invisibleRow(invisible)] : rows;
}

/**
 * @param {Group} group
 * @param {Change[]} changes
 * @param {vscode.TreeItemCollapsibleState} state
 */
function groupRow({ summary, unexplained, paths }, changes, state) {
  const row = new Row(summary, state);
  const cause = unexplained ? "unexplained" : changes[0]?.causes[0]?.name;
  row.id = `group:${paths[0]}:${changes[0]?.sources.after}`;
  row.description = [counted(changes.length, "image"), cause].filter(Boolean).join(" · ");
  row.iconPath = new vscode.ThemeIcon(unexplained ? "warning" : "layers");
  row.children = () => changes.map(changeRow);
  return row;
}

/** @param {Change[]} changes */
function invisibleRow(changes) {
  const row = new Row("No visible change", Collapsed);
  row.id = "invisible";
  row.description = counted(changes.length, "image");
  row.tooltip = "Recorded again, with the same pixels or a difference too small to see";
  row.iconPath = new vscode.ThemeIcon("eye-closed");
  row.children = () => changes.map(changeRow);
  return row;
}

/** @param {Change} change */
function changeRow(change) {
  const [icon, colour] = ICONS[change.status];
  const row = new Row(change.title ? `${change.title} · ${change.label}` : path.basename(change.path), None);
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
