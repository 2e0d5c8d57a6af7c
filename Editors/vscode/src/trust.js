// Git runs programs that a repository's own configuration names, so an untrusted folder gets no git.

const vscode = require("vscode");

const METHODS_THAT_RUN_GIT = ["stories/diff", "stories/diffImages"];

function requireTrust() {
  if (vscode.workspace.isTrusted) return;
  throw new Error(
    "Snapshots are not compared in Restricted Mode, because git can run programs that a repository names. " +
      "Trust the workspace to compare them.",
  );
}

module.exports = { METHODS_THAT_RUN_GIT, requireTrust };
