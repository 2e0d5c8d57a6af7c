// What the gallery's page is made of, and which story it should show.

const path = require("node:path");
const vscode = require("vscode");
const { pageHtml } = require("./webview-page");

/** @import { Server } from "./server" */
/** @import { Page, Picture } from "../types/gallery" */
/** @import { Image, Story } from "../types/lsp" */

/**
 * @param {vscode.Webview} webview
 * @param {vscode.Uri} media
 */
function shellHtml(webview, media) {
  return pageHtml(webview, {
    title: "Gallery",
    styles: [vscode.Uri.joinPath(media, "gallery.css")],
    main: vscode.Uri.joinPath(media, "gallery.js"),
    imageSource: webview.cspSource,
  });
}

/**
 * @param {Server} server
 * @param {vscode.Webview} webview
 * @param {string} id
 * @returns {Promise<Page | undefined>} Nothing if the story is gone.
 */
async function loadPage(server, webview, id) {
  const story = await server.query("stories/show", { story: id });
  if (!story) return undefined;
  const siblings = await listStories(server, { component: story.component });
  return {
    id: story.id,
    component: story.component,
    name: story.label,
    place: `${story.path}:${story.selectionRange.start.line + 1}`,
    isDynamic: story.dynamic,
    documentation: story.documentation,
    snippet: story.snippet,
    siblings: siblings.map(({ id, label }) => ({ id, name: label })),
    pictures: await Promise.all(story.snapshots.map((image) => pictureOf(image, webview))),
  };
}

/**
 * @param {Server} server
 * @param {{ uri?: string, component?: string }} filter
 */
async function listStories(server, filter) {
  const listed = await server.query("stories/list", filter);
  return listed?.stories ?? [];
}

/**
 * @param {Image} image
 * @param {vscode.Webview} webview
 * @returns {Promise<Picture>}
 */
async function pictureOf(image, webview) {
  const uri = vscode.Uri.parse(image.uri);
  // The browser caches by address, so a re-recorded image needs a new one.
  const query = await vscode.workspace.fs.stat(uri).then(
    ({ mtime, size }) => `${mtime}-${size}`,
    () => "missing",
  );
  return { ...image, source: webview.asWebviewUri(uri).with({ query }).toString() };
}

/**
 * The story around the cursor, else the nearest in its file, else one of the component that the file is named for.
 * Away from any story, one with pictures comes first.
 * @param {Server} server
 * @param {vscode.TextEditor} editor
 * @param {string | undefined} shownId Kept while the cursor is in no story and this one is as apt as any.
 */
async function storyAtCursor(server, { document, selection }, shownId) {
  const { line } = selection.active;
  const inFile = await listStories(server, { uri: document.uri.toString() });
  const around = inFile.findLast(({ location: { range } }) => range.start.line <= line && line <= range.end.line);
  if (around) return around.id;
  const component = path.parse(document.uri.path).name;
  const isPictured = (/** @type {Story} */ story) => story.snapshots.length > 0;
  const ofComponent = inFile.some(isPictured) ? [] : await listStories(server, { component });
  const choices = [inFile.filter(isPictured), ofComponent.filter(isPictured), inFile, ofComponent];
  if (choices.flat().some(({ id }) => id === shownId)) return shownId;
  const candidates = choices.find((stories) => stories.length > 0) ?? [];
  if (!inFile.some((story) => candidates.includes(story))) return candidates[0]?.id;
  const isBelow = (/** @type {Story} */ story) => story.location.range.start.line > line;
  return (candidates.find(isBelow) ?? candidates.at(-1))?.id;
}

module.exports = { loadPage, shellHtml, storyAtCursor };
