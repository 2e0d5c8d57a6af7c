const vscode = require("vscode");
const { AffectedTree, pickAffectedByCursor } = require("./affected");
const { Changes } = require("./changes");
const { showChangesTree } = require("./changes-tree");
const { syncDocuments } = require("./documents");
const { Gallery } = require("./gallery");
const { LAUNCH_SETTINGS } = require("./launch");
const { messageOf, withoutLinks } = require("./messages");
const { goToStory, revealStory } = require("./navigation");
const { provideLanguageFeatures } = require("./providers");
const { renameStory } = require("./rename");
const { showDiagnostics, showMessages, showProgress } = require("./reports");
const { HeadReview, reviewFailures, showHistory } = require("./review");
const { Server } = require("./server");
const { Row, StoryTree } = require("./tree");
const { forwardFileChanges } = require("./watchers");

/** @type {(() => Promise<void>) | undefined} */
let shutDown;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const log = vscode.window.createOutputChannel("Stories", { log: true });
  const server = new Server(log);
  const changes = new Changes(server);
  const gallery = new Gallery(server, changes, context);
  const headReview = new HeadReview(server, changes, context.extensionUri);
  // The log is no subscription, because those are disposed of before the server has stopped.
  shutDown = () => server.stop().finally(() => log.dispose());

  // First, so that no request comes before the document that it is about.
  syncDocuments(server);
  forwardFileChanges(server);
  provideLanguageFeatures(server);
  showDiagnostics(server);
  showMessages(server, log);
  showProgress(server);
  server.restart();

  const tree = new StoryTree(server);
  const affected = new AffectedTree(server);
  context.subscriptions.push(
    affected,
    changes,
    tree,
    showChangesTree(changes, tree.view),
    command("stories.goToStory", (id) => goToStory(server, id)),
    command("stories.revealStory", (image) => revealStory(server, image)),
    command("stories.showGallery", (row) => gallery.open(row instanceof Row ? row.storyId : undefined)),
    command("stories.openSnapshots", (id, variant) => gallery.open(asText(id), asText(variant))),
    command("stories.renameStory", (row) => renameStory(server, row instanceof Row ? row.storyId : asText(row))),
    command("stories.showOnlyPictured", () => tree.filter(true)),
    command("stories.showAllStories", () => tree.filter(false)),
    command("stories.compareWithHead", (path) => headReview.open(asText(path))),
    command("stories.refreshChanges", () => changes.refresh()),
    command("stories.reviewFailures", () => reviewFailures(server, context.extensionUri)),
    command("stories.showHistory", (row) =>
      showHistory(server, context.extensionUri, row instanceof Row ? row.storyId : row),
    ),
    command("stories.copyTestArguments", () => affected.copyTestArguments()),
    command("stories.showAffectedByCursor", () => pickAffectedByCursor(server)),
    command("stories.restartServer", () => server.restart()),
    command("stories.showLog", () => log.show(true)),
    // The server learns at its start whether it may run git.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (LAUNCH_SETTINGS.some((key) => event.affectsConfiguration(key))) server.restart();
    }),
  );
}

function deactivate() {
  return shutDown?.();
}

/**
 * Registers a command whose failure, such as an image that no story owns, is shown in the server's words.
 * @param {string} id
 * @param {(...values: unknown[]) => unknown} run
 */
function command(id, run) {
  return vscode.commands.registerCommand(id, async (...values) => {
    try {
      await run(...values);
    } catch (error) {
      vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
    }
  });
}

/** @param {unknown} value */
function asText(value) {
  return typeof value === "string" ? value : undefined;
}

module.exports = { activate, deactivate };
