const path = require("node:path");
const vscode = require("vscode");
const { counted } = require("./messages");

/** @import { Server } from "./server" */
/** @import { Snapshot, Story } from "../types/lsp" */

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
/** With more stories than fit on a screen, components start closed. */
const MOST_STORIES_EXPANDED = 30;

/** A row has an id, so that it stays open and selected when the tree is refreshed. */
class Row extends vscode.TreeItem {
  /** @type {() => Row[]} */
  children = () => [];
  /** @type {string | undefined} */
  storyId;
}

/**
 * Shows components, their stories and each story's variants, under their folders if there are several.
 * @param {Server} server
 */
function showTree(server) {
  return vscode.window.createTreeView("stories.tree", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: server.onDidChange,
      getTreeItem: (/** @type {Row} */ row) => row,
      async getChildren(row) {
        if (row) return row.children();
        const listed = await server.query("stories/list", {});
        return topRows(listed?.stories ?? []);
      },
    },
  });
}

/** @param {Story[]} stories */
function topRows(stories) {
  const folders = groupBy(stories, (story) =>
    vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(story.location.uri)),
  );
  if (folders.size <= 1) return componentRows(stories, "");
  return [...folders].map(([folder, members]) => {
    const row = new Row(folder?.name ?? "Other files", Expanded);
    const id = `folder:${folder?.uri}`;
    row.id = id;
    row.iconPath = new vscode.ThemeIcon("root-folder");
    row.children = () => componentRows(members, id);
    return row;
  });
}

/**
 * @param {Story[]} stories
 * @param {string} parentId
 */
function componentRows(stories, parentId) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const components = [...groupBy(stories, (story) => story.component)].sort(([a], [b]) => compare(a, b));
  return components.map(([component, members]) => {
    const row = new Row(component, stories.length <= MOST_STORIES_EXPANDED ? Expanded : Collapsed);
    row.id = `component:${parentId}:${component}`;
    row.description = counted(members.length, "story", "stories");
    row.iconPath = new vscode.ThemeIcon("symbol-class");
    row.children = () => members.map((story) => storyRow(story, members));
    return row;
  });
}

/**
 * @param {Story} story
 * @param {Story[]} siblings
 */
function storyRow(story, siblings) {
  const count = story.snapshots.length;
  const hasNamesake = siblings.some((other) => other !== story && other.label === story.label);
  const row = new Row(story.label, count > 0 ? Collapsed : None);
  row.id = `story:${story.id}`;
  row.storyId = story.id;
  row.contextValue = "story";
  row.description = [counted(count, "snapshot"), story.dynamic && "dynamic", hasNamesake && path.basename(story.path)]
    .filter(Boolean)
    .join(" · ");
  row.tooltip = `${story.path}:${story.selectionRange.start.line + 1}`;
  row.iconPath = new vscode.ThemeIcon("bookmark");
  row.command = { title: "Go to Story", command: "stories.goToStory", arguments: [story.id] };
  row.children = () => story.snapshots.map((snapshot) => variantRow(story, snapshot));
  return row;
}

/**
 * @param {Story} story
 * @param {Snapshot} snapshot
 */
function variantRow(story, snapshot) {
  const row = new Row(snapshot.label, None);
  row.id = `variant:${story.id}:${snapshot.path}`;
  row.tooltip = snapshot.path;
  row.iconPath = new vscode.ThemeIcon("file-media");
  row.command = { title: "Show in Gallery", command: "stories.openSnapshots", arguments: [story.id, snapshot.label] };
  return row;
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

module.exports = { Row, groupBy, showTree };
