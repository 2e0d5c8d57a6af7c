// A command, not a rename provider, which would displace sourcekit-lsp's.

const vscode = require("vscode");
const { fromLocation, fromRange } = require("./convert");
const { previewAndApply } = require("./edits");
const { counted, withoutIcons, withoutLinks } = require("./messages");
const { jumpTo, pickStory } = require("./navigation");

/** @import { Server } from "./server" */
/** @import { EditStep, Place, Rename, Story, WorkspaceEdit } from "../types/lsp" */

/**
 * Renames a story in its source, and moves its images.
 * @param {Server} server
 * @param {string} [chosenId] If absent, the story at the cursor, or else one that the user picks.
 */
async function renameStory(server, chosenId) {
  const id = chosenId ?? (await idAtCursor(server)) ?? (await pickStory(server, "Choose the story to rename"));
  if (id === undefined) return;
  const story = await server.request("stories/show", { story: id });
  const name = await askForName(story);
  if (!name || name === story.name) return;

  const rename = await server.request("stories/rename", { story: id, name });
  // Undo works from a file that was changed.
  await jumpTo({ uri: story.location.uri, range: story.selectionRange });
  const steps = rename.edit.documentChanges;
  const caseMoves = steps.filter(changesOnlyCase);
  const edit = { documentChanges: steps.filter((step) => !changesOnlyCase(step)) };
  const isApplied = await previewAndApply(edit, vscode.Uri.parse(story.location.uri));
  if (!isApplied) return requireUntouched(server, story, rename);
  if (caseMoves.length > 0) await changeCase(caseMoves, edit);
  for (const note of rename.notes) vscode.window.showWarningMessage(withoutLinks(note));
  offerPlaces(rename.unproven);
}

/**
 * The innermost story around the cursor, or else one that shares its line.
 * @param {Server} server
 */
async function idAtCursor(server) {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "swift") return undefined;
  const cursor = editor.selection.active;
  const { stories } = await server.request("stories/list", { uri: editor.document.uri.toString() });
  const onLine = stories.filter(({ location: { range } }) => {
    return range.start.line <= cursor.line && cursor.line <= range.end.line;
  });
  const around = onLine.findLast(({ location }) => fromRange(location.range).contains(cursor));
  return (around ?? onLine.at(-1))?.id;
}

/** @param {Story} story */
async function askForName({ component, label, name }) {
  const answer = await vscode.window.showInputBox({
    title: "Rename Story",
    prompt: withoutLinks(withoutIcons(`The new name of ${component}/${label}`)),
    value: name,
  });
  return answer?.trim();
}

/** @param {EditStep} step */
function changesOnlyCase(step) {
  const folded = (/** @type {string} */ uri) => vscode.Uri.parse(uri).path.toLowerCase();
  return step.kind === "rename" && folded(step.oldUri) === folded(step.newUri);
}

/**
 * Where the disk ignores case, an edit gives both names of such a move one spelling, and so moves nothing.
 * @param {EditStep[]} moves
 * @param {WorkspaceEdit} applied The rest of the rename, whose sources are saved to agree with the images.
 */
async function changeCase(moves, applied) {
  for (const move of moves) {
    if (move.kind !== "rename") continue;
    await vscode.workspace.fs.rename(vscode.Uri.parse(move.oldUri), vscode.Uri.parse(move.newUri));
  }
  for (const step of applied.documentChanges) {
    if (step.kind !== undefined) continue;
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(step.textDocument.uri));
    await document.save();
  }
  const files = counted(moves.length, "file");
  vscode.window.showInformationMessage(`Changed the case of ${files}. To take that back, rename the story again.`);
}

/**
 * The editor says the same of an edit that was discarded as of one that failed half-way.
 * @param {Server} server
 * @param {Story} story
 * @param {Rename} rename
 */
async function requireUntouched(server, story, rename) {
  const { stories } = await server.request("stories/list", { uri: story.location.uri });
  if (!stories.some(({ id, name }) => id === rename.story && name !== story.name)) return;
  throw new Error(
    `${rename.title} has its new name, but not all of its images could be moved. ` +
      'Check that their folder can be written, then save and run "stories-lsp fix".',
  );
}

/**
 * Offers them in a list that stays open while the user works through it.
 * @param {Place[]} places
 */
async function offerPlaces(places) {
  const [first] = places;
  if (!first) return;
  const message = `The rename left ${counted(places.length, "place")} that may still use the old name.`;
  if (!(await vscode.window.showWarningMessage(message, "Show"))) return;
  const { uri, range } = fromLocation(first.location);
  const locations = places.map(({ location }) => fromLocation(location));
  await vscode.window.showTextDocument(uri, { selection: range });
  await vscode.commands.executeCommand("editor.action.peekLocations", uri, range.start, locations, "peek");
}

module.exports = { renameStory };
