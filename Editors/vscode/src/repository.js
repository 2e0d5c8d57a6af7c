// Finds the folders' git repositories and tells when HEAD moves. It only reads files, and never runs git.

const fs = require("node:fs/promises");
const path = require("node:path");
const vscode = require("vscode");

/** Milliseconds. Git's files often lie outside the workspace, where the editor's watcher does not reach. */
const POLL_INTERVAL = 1000;
/** Bytes. Such a line holds a path at most. */
const LONGEST_LINE = 8192;

/**
 * The text of one of git's one-line files. Empty if there is no such file.
 * @param {string} file
 */
async function readLine(file) {
  const status = await statusOf(file);
  if (!status?.isFile() || status.size > LONGEST_LINE) return "";
  const text = await fs.readFile(file, "utf8").catch(() => "");
  return text.trim();
}

/** @param {string} file */
function statusOf(file) {
  return fs.stat(file).catch(() => undefined);
}

/**
 * The `.git` folder that holds this folder's HEAD.
 * @param {string} folder
 * @returns {Promise<string | undefined>}
 */
async function gitFolderOf(folder) {
  const entry = path.join(folder, ".git");
  const status = await statusOf(entry);
  if (status?.isDirectory()) return entry;
  // In a linked work tree or a submodule, it is a file that names the folder.
  if (status) return path.resolve(folder, (await readLine(entry)).replace(/^gitdir: */, ""));
  const parent = path.dirname(folder);
  return parent === folder ? undefined : gitFolderOf(parent);
}

async function gitFolders() {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const found = await Promise.all(folders.map(({ uri }) => gitFolderOf(uri.fsPath)));
  return found.filter((folder) => folder !== undefined);
}

/**
 * A value that changes whenever HEAD may name another commit.
 * @param {string} gitFolder
 */
async function headStamp(gitFolder) {
  const head = await readLine(path.join(gitFolder, "HEAD"));
  const shared = path.resolve(gitFolder, await readLine(path.join(gitFolder, "commondir")));
  // A branch is stored in a file of its own, in the packed list, or in tables.
  const stores = [
    path.join(shared, head.replace(/^ref: */, "")),
    path.join(shared, "packed-refs"),
    path.join(shared, "reftable", "tables.list"),
    path.join(gitFolder, "reftable", "tables.list"),
  ];
  const statuses = await Promise.all(stores.map(statusOf));
  return [head, ...statuses.map((status) => status && [status.ino, status.mtimeMs])];
}

/** A text that changes whenever the HEAD of any folder may have moved. Empty where there is no repository. */
async function headsStamp() {
  const stamps = await Promise.all((await gitFolders()).map(headStamp));
  return stamps.map((stamp) => JSON.stringify(stamp)).join("");
}

/**
 * Reports `headsStamp` at intervals, until it is disposed of.
 * @param {(stamp: string) => void} listener
 * @returns {vscode.Disposable}
 */
function pollHeads(listener) {
  const timer = setInterval(async () => listener(await headsStamp()), POLL_INTERVAL);
  return { dispose: () => clearInterval(timer) };
}

module.exports = { headsStamp, pollHeads };
