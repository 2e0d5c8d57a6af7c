const { spawn } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const process = require("node:process");
const vscode = require("vscode");
const { toFolder } = require("./convert");

/** @import { ChildProcess } from "node:child_process" */

/** A change to one of these takes a new server. */
const LAUNCH_SETTINGS = ["stories.server.path", "stories.settingsFile", "stories.diagnostics.enabled"];

/**
 * Starts the server, or fails with a sentence for the user.
 * @returns {Promise<ChildProcess>}
 */
async function spawnServer() {
  const setting = vscode.workspace.getConfiguration("stories").get("server.path", "").trim() || "stories-lsp";
  const command = setting.startsWith("~/") ? path.join(os.homedir(), setting.slice("~/".length)) : setting;
  const isName = path.basename(command) === command;
  if (!isName && !path.isAbsolute(command)) {
    throw new Error(`The server's path "${setting}" is relative. Set stories.server.path to an absolute path.`);
  }
  // Never the workspace: a relative entry in PATH would find a program there.
  const child = spawn(command, ["serve"], { cwd: path.parse(os.homedir()).root });
  return new Promise((resolve, reject) => {
    child.on("spawn", () => resolve(child));
    child.on("error", (error) => {
      const notFound = isName ? "was not found on PATH" : "was not found";
      const problem = error.code === "ENOENT" ? notFound : `cannot be run (${error.code})`;
      const advice = 'Build it with "make build", then set stories.server.path to the binary.';
      reject(new Error(`The server "${setting}" ${problem}. ${advice}`));
    });
  });
}

function initializeParams() {
  const settings = vscode.workspace.getConfiguration("stories");
  return {
    processId: process.pid,
    clientInfo: { name: vscode.env.appName, version: vscode.version },
    rootUri: null,
    workspaceFolders: vscode.workspace.workspaceFolders?.map(toFolder) ?? null,
    initializationOptions: {
      hoverImages: true,
      storyEvents: true,
      git: vscode.workspace.isTrusted,
      diagnostics: settings.get("diagnostics.enabled", true),
      config: settings.get("settingsFile", "") || undefined,
    },
    capabilities: {
      general: { positionEncodings: ["utf-16"] },
      window: { workDoneProgress: true },
      workspace: {
        workspaceFolders: true,
        didChangeWatchedFiles: { dynamicRegistration: true },
        codeLens: { refreshSupport: true },
        symbol: {},
        workspaceEdit: { documentChanges: true, resourceOperations: ["rename", "delete"] },
      },
      textDocument: {
        synchronization: { didSave: true },
        hover: { contentFormat: ["markdown"] },
        definition: {},
        references: {},
        completion: {},
        codeLens: {},
        codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["", "quickfix", "refactor"] } } },
        publishDiagnostics: { relatedInformation: true },
      },
    },
  };
}

module.exports = { LAUNCH_SETTINGS, initializeParams, spawnServer };
