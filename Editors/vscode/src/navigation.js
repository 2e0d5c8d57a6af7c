const vscode = require("vscode");
const { fromLocation } = require("./convert");
const { counted, withoutIcons } = require("./messages");

/** @import { Server } from "./server" */
/** @import { Location } from "../types/lsp" */

/**
 * Jumps to the story with this id, or to one that the user picks.
 * @param {Server} server
 * @param {unknown} [id]
 */
async function goToStory(server, id) {
  const story = typeof id === "string" ? id : await pickStory(server, "Go to a story by component, name or path");
  if (story !== undefined) await jumpTo(await server.request("stories/locate", { story }));
}

/**
 * Jumps to the story that owns this image, or the one that is open.
 * @param {Server} server
 * @param {unknown} [resource]
 */
async function revealStory(server, resource) {
  const image =
    resource instanceof vscode.Uri ? resource : vscode.window.tabGroups.activeTabGroup.activeTab?.input?.uri;
  if (!image) throw new Error("Open a snapshot first.");
  await jumpTo(
    await server.request("stories/locate", { image: image.scheme === "file" ? image.toString() : image.path }),
  );
}

/**
 * @param {Server} server
 * @param {string} placeHolder
 */
async function pickStory(server, placeHolder) {
  const items = server.request("stories/list", {}).then(({ stories }) =>
    stories.map(({ id, component, label, snapshots, path }) => ({
      id,
      label: withoutIcons(`${component}/${label}`),
      description: withoutIcons(`${counted(snapshots.length, "snapshot")} · ${path}`),
    })),
  );
  const picked = await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true });
  return picked?.id;
}

/** @param {Location} location */
async function jumpTo(location) {
  const { uri, range } = fromLocation(location);
  await vscode.window.showTextDocument(uri, {
    selection: new vscode.Range(range.start, range.start),
    viewColumn: columnFor(uri),
  });
}

/**
 * Where to open a file so that it does not cover the gallery.
 * @param {vscode.Uri} uri
 */
function columnFor(uri) {
  const editors = vscode.window.visibleTextEditors.filter((editor) => editor.viewColumn !== undefined);
  const showing = editors.find((editor) => editor.document.uri.toString() === uri.toString());
  return (showing ?? vscode.window.activeTextEditor ?? editors[0])?.viewColumn;
}

module.exports = { columnFor, goToStory, jumpTo, pickStory, revealStory };
