const vscode = require("vscode");

/** @import { Server } from "./server" */
/** @import { Watcher } from "../types/lsp" */

const WatchKind = { create: 1, change: 2, delete: 4, all: 7 };
const ChangeType = { created: 1, changed: 2, deleted: 3 };
/** A checkout or a test run changes many files at once. */
const BATCH_TIME = 50;

/**
 * Reports the changes on disk that the server asks for. Where it can only poll, these arrive sooner.
 * @param {Server} server
 */
function forwardFileChanges(server) {
  /** @type {vscode.Disposable[]} */
  const watchers = [];
  /** @type {Map<string, number>} */
  const batch = new Map();

  const flush = () => {
    server.notify("workspace/didChangeWatchedFiles", { changes: [...batch].map(([uri, type]) => ({ uri, type })) });
    batch.clear();
  };

  /** @param {number} type */
  const note = (type) => (/** @type {vscode.Uri} */ uri) => {
    if (batch.size === 0) setTimeout(flush, BATCH_TIME);
    batch.set(uri.toString(), type);
  };

  /** @param {Watcher} options */
  const watch = ({ globPattern, kind = WatchKind.all }) => {
    const watcher = vscode.workspace.createFileSystemWatcher(
      globPattern,
      !(kind & WatchKind.create),
      !(kind & WatchKind.change),
      !(kind & WatchKind.delete),
    );
    watcher.onDidCreate(note(ChangeType.created));
    watcher.onDidChange(note(ChangeType.changed));
    watcher.onDidDelete(note(ChangeType.deleted));
    watchers.push(watcher);
  };

  server.handle("client/registerCapability", ({ registrations }) => {
    for (const { method, registerOptions } of registrations) {
      if (method === "workspace/didChangeWatchedFiles") registerOptions.watchers.forEach(watch);
    }
  });
  server.whileRunning(() => [{ dispose: () => vscode.Disposable.from(...watchers.splice(0)).dispose() }]);
}

module.exports = { forwardFileChanges };
