// Builds elements. Text only ever goes in as text nodes, so users' names cannot become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {{ width: number, height: number }} Size */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function makeElement(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  setChildren(made, children);
  return made;
}

/** Leaves out the children that are absent. @param {Element} parent @param {Child[]} children */
function setChildren(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) {
    if (child) fragment.append(child);
  }
  parent.replaceChildren(fragment);
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {{ className?: string, key?: string, label?: string }} [more] `label` stands in for a text that is a symbol.
 */
function makeButton(text, action, { className = "", key, label } = {}) {
  const button = makeElement("button", className, text);
  button.type = "button";
  button.addEventListener("click", action);
  if (label) button.ariaLabel = label;
  if (key) {
    button.ariaKeyShortcuts = key;
    button.title = `${label ?? text} (${key})`;
  }
  return button;
}

/** @param {string} label @param {string} className @param {...Child} children */
function makeGroup(label, className, ...children) {
  const group = makeElement("div", className, ...children);
  group.role = "group";
  group.ariaLabel = label;
  return group;
}

/** @param {HTMLElement} element @param {Size} size Both in the same unit. @param {Size} whole */
function setShareOfSize(element, size, whole) {
  element.style.width = `${(100 * size.width) / whole.width}%`;
  element.style.height = `${(100 * size.height) / whole.height}%`;
}
