// The keyboard, and the dialog that lists its keys.

/**
 * `actions` has what each key does, by `KeyboardEvent.key`. A held key repeats only where `repeats` says so.
 * @typedef {{ text: string, actions: Record<string, () => void>, repeats?: boolean }} Shortcut
 */

/** @param {Shortcut[]} shortcuts */
function drawShortcutDialog(shortcuts) {
  const rows = shortcuts.flatMap(({ text, actions }) => [
    makeElement("dt", "", ...Object.keys(actions).map((key) => makeElement("kbd", "", key))),
    makeElement("dd", "", text),
  ]);
  const dialog = makeElement("dialog", "keys", makeElement("h2", "", "Keys"), makeElement("dl", "", ...rows));
  dialog.ariaLabel = "Keys";
  dialog.append(makeButton("Close", () => dialog.close(), { className: "link" }));
  return dialog;
}

/**
 * Listens on the document, so that the keys work before anything has the focus.
 * @param {HTMLElement} viewer @param {Shortcut[]} shortcuts
 */
function listenForShortcuts(viewer, shortcuts) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (!viewer.isConnected) return document.removeEventListener("keydown", listener);
    const isInactive = viewer.offsetWidth === 0 || viewer.querySelector("dialog[open]");
    if (isInactive || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = shortcutKeyOf(event);
    const shortcut = shortcuts.find(({ actions }) => Object.hasOwn(actions, key));
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.actions[key]();
  };
  document.addEventListener("keydown", listener);
}

/** The key that an event stands for, or "" while the user types. @param {KeyboardEvent} event */
function shortcutKeyOf({ key, target }) {
  const focused = target instanceof Element ? target : document.body;
  // Elsewhere the arrows scroll what has the focus.
  const arrowsMove = focused === document.body || focused.matches(".sidebar *");
  if (key === "ArrowDown" && arrowsMove) return "j";
  if (key === "ArrowUp" && arrowsMove) return "k";
  if (focused.matches("input:not([type=range]), textarea, select")) return "";
  // Plus needs Shift on most keyboards.
  return key === "=" ? "+" : key;
}
