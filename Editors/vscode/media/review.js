// Runs the report's viewer inside a webview, and passes its requests on to the extension.

/** @typedef {import("../types/lsp").Change} Change */
/** @typedef {import("../types/lsp").ChangeImages} ChangeImages */
/** @typedef {import("../types/review").Call} Call */
/** @typedef {import("../types/review").Content} Content */
/** @typedef {import("../types/review").ToPage} ToPage */

/** @type {import("../types/review").Host} */
const host = acquireVsCodeApi();
const notice = Object.assign(document.createElement("p"), { className: "host-notice" });
const root = Object.assign(document.createElement("div"), { className: "host-root" });

/** @type {Map<number, { resolve(value: unknown): void, reject(error: Error): void }>} */
const pending = new Map();
let lastId = 0;
/** @type {ReturnType<typeof startReview> | undefined} */
let viewer;

/**
 * @param {Call["kind"]} kind
 * @param {Change[]} changes
 * @returns {Promise<unknown>}
 */
function call(kind, changes) {
  const id = ++lastId;
  host.postMessage({ kind, id, sources: changes.map(({ sources }) => sources) });
  return new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
}

/** @param {Content} content */
function show({ diff, problem, title, canAccept, selected }) {
  notice.textContent = problem ?? "Comparing…";
  notice.hidden = diff !== undefined;
  root.hidden = diff === undefined;
  if (!diff) return;
  if (viewer) {
    viewer.update(diff);
    if (selected !== undefined) viewer.select(selected);
    return;
  }
  viewer = startReview(root, {
    result: diff,
    title,
    selected,
    loadImages: (change) => /** @type {Promise<ChangeImages>} */ (call("loadImages", [change])),
    openStory: (change) => call("openStory", [change]),
    accept: canAccept ? (changes) => call("accept", changes).then(() => true) : undefined,
  });
}

/** @param {ToPage} message */
function receive(message) {
  if (message.kind === "show") {
    show(message);
  } else if (message.kind === "select") {
    viewer?.select(message.selected);
  } else {
    const caller = pending.get(message.id);
    pending.delete(message.id);
    if (message.problem === undefined) caller?.resolve(message.value);
    else caller?.reject(new Error(message.problem));
  }
}

document.body.append(notice, root);
window.addEventListener("message", (event) => receive(event.data));
host.postMessage({ kind: "ready" });
