const path = require("node:path");
const vscode = require("vscode");
const { counted } = require("./messages");

/** @import { Server } from "./server" */
/** @import { Component, Snapshot, Story } from "../types/lsp" */

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
/** With more stories than fit on a screen, folders and components start closed. */
const MOST_STORIES_EXPANDED = 30;

/** A row has an id, so that it stays open and selected when the tree is refreshed. */
class Row extends vscode.TreeItem {
  /** @type {() => Row[]} */
  children = () => [];
  /** @type {string | undefined} */
  storyId;
}

/** @typedef {{ name: string, key: string, folders: string[], stories: Story[] }} Group A component with its stories. */

/** Shows components by module and folder, with their stories and each story's variants. */
class StoryTree {
  #changed = new vscode.EventEmitter();
  #onlyPictured = false;
  #server;
  #subscription;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
    this.#subscription = server.onDidChange(() => this.#changed.fire());
    this.view = vscode.window.createTreeView("stories.tree", {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.#changed.event,
        getTreeItem: (/** @type {Row} */ row) => row,
        getChildren: (row) => (row ? row.children() : this.#topRows()),
      },
    });
  }

  /** @param {boolean} onlyPictured Whether to leave out the stories that have no snapshot. */
  filter(onlyPictured) {
    this.#onlyPictured = onlyPictured;
    vscode.commands.executeCommand("setContext", "stories.onlyPictured", onlyPictured);
    this.#changed.fire();
  }

  dispose() {
    this.#subscription.dispose();
    this.#changed.dispose();
    this.view.dispose();
  }

  async #topRows() {
    const [listed, arranged] = await Promise.all([
      this.#server.query("stories/list", {}),
      this.#server.query("stories/components", {}),
    ]);
    const stories = (listed?.stories ?? []).filter((story) => !this.#onlyPictured || story.snapshots.length > 0);
    const state = stories.length <= MOST_STORIES_EXPANDED ? Expanded : Collapsed;
    return workspaceRows(gather(stories, arranged?.components ?? []), state);
  }
}

/**
 * A story that no component names goes under its own, at the top. An older server has no components.
 * @param {Story[]} stories
 * @param {Component[]} components
 * @returns {Group[]}
 */
function gather(stories, components) {
  const byId = new Map(stories.map((story) => [story.id, story]));
  const placed = new Set(components.flatMap((component) => component.stories));
  const groups = components.map(({ name, members, folders, stories: ids }) => {
    return { name, key: `view:${members[0]}`, folders, stories: ids.flatMap((id) => byId.get(id) ?? []) };
  });
  const unplaced = stories.filter((story) => !placed.has(story.id));
  for (const ofWorkspace of groupBy(unplaced, workspaceOf).values()) {
    for (const [name, members] of groupBy(ofWorkspace, (story) => story.component)) {
      groups.push({ name, key: `name:${name}`, folders: [], stories: members });
    }
  }
  return groups.filter((group) => group.stories.length > 0);
}

/** @param {Story | undefined} story */
function workspaceOf(story) {
  return story && vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(story.location.uri));
}

/**
 * @param {Group[]} groups
 * @param {vscode.TreeItemCollapsibleState} state
 */
function workspaceRows(groups, state) {
  const workspaces = groupBy(groups, (group) => workspaceOf(group.stories[0]));
  if (workspaces.size <= 1) return levelRows(groups, 0, "", state);
  return [...workspaces].map(([workspace, members]) => {
    const row = new Row(workspace?.name ?? "Other files", Expanded);
    const id = `workspace:${workspace?.uri}`;
    row.id = id;
    row.iconPath = new vscode.ThemeIcon("root-folder");
    row.children = () => levelRows(members, 0, id, state);
    return row;
  });
}

/**
 * The folders and components at one depth, in the server's order.
 * @param {Group[]} groups
 * @param {number} depth
 * @param {string} parentId
 * @param {vscode.TreeItemCollapsibleState} state
 * @returns {Row[]}
 */
function levelRows(groups, depth, parentId, state) {
  return [...groupBy(groups, (group) => group.folders.at(depth) ?? group)].map(([key, members]) => {
    if (typeof key !== "string") return componentRow(key, parentId, state);
    const row = new Row(key, state);
    const id = `folder:${parentId}/${key}`;
    row.id = id;
    row.description = counted(members.length, "component");
    row.iconPath = new vscode.ThemeIcon("symbol-folder");
    row.children = () => levelRows(members, depth + 1, id, state);
    return row;
  });
}

/**
 * @param {Group} group
 * @param {string} parentId
 * @param {vscode.TreeItemCollapsibleState} state
 */
function componentRow({ name, key, stories }, parentId, state) {
  const row = new Row(name, state);
  row.id = `component:${parentId}:${key}`;
  row.description = counted(stories.length, "story", "stories");
  row.iconPath = new vscode.ThemeIcon("symbol-class");
  row.children = () => stories.map((story) => storyRow(story, stories));
  return row;
}

/**
 * @param {Story} story
 * @param {Story[]} siblings
 */
function storyRow(story, siblings) {
  const count = story.snapshots.length;
  const namesake = siblings.find((other) => other !== story && other.label === story.label);
  const origin = namesake && (namesake.component === story.component ? path.basename(story.path) : story.component);
  const row = new Row(story.label, count > 0 ? Collapsed : None);
  row.id = `story:${story.id}`;
  row.storyId = story.id;
  row.contextValue = "story";
  row.description = [counted(count, "snapshot"), story.dynamic && "dynamic", origin].filter(Boolean).join(" · ");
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

module.exports = { Row, StoryTree, groupBy };
