const vscode = require("vscode");

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Notifications make a link of `[text](command:…)`, and messages quote names from the workspace.
 * @param {string} text
 */
function withoutLinks(text) {
  return text.replaceAll("](", "] (");
}

/**
 * Lists draw `$(name)` as an icon.
 * @param {string} text
 */
function withoutIcons(text) {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
function counted(count, one, many = `${one}s`) {
  return `${count || "no"} ${count === 1 ? one : many}`;
}

/**
 * Says why there is no server, and offers the ways out.
 * @param {string} reason
 */
async function showFailure(reason) {
  const choice = await vscode.window.showErrorMessage(
    withoutLinks(reason),
    { title: "Open Settings", command: "workbench.action.openSettings", argument: "stories.server.path" },
    { title: "Show Log", command: "stories.showLog" },
    { title: "Retry", command: "stories.restartServer" },
  );
  if (choice) await vscode.commands.executeCommand(choice.command, choice.argument);
}

module.exports = { counted, messageOf, showFailure, withoutIcons, withoutLinks };
