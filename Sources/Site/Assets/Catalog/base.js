// Every page works without the scripts. This one keeps the reader's choices, and has what the others share.

const { root = "", page = "" } = document.documentElement.dataset;

/**
 * Choices travel in each link too, because some browsers give every `file://` page a storage of its own.
 * @type {Map<string, string>}
 */
const choices = new Map();

/** @param {string} key @param {string | null} value */
function choose(key, value) {
  if (value === null) return;
  choices.set(key, value);
  try {
    localStorage.setItem(`stories-${key}`, value);
  } catch {
    // Storage may be forbidden, and the links still carry the choice.
  }
}

/** @param {string} key @returns {string | null} */
function stored(key) {
  try {
    return localStorage.getItem(`stories-${key}`);
  } catch {
    return null;
  }
}

/** @param {URL} url @returns {string} */
function withChoices(url) {
  for (const [key, value] of choices) url.searchParams.set(key, value);
  return url.href;
}

/** @param {string} selector @param {ParentNode} [parent] @returns {HTMLElement[]} */
function all(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** Makes a choice that a reload and a copied address keep too. @param {string} key @param {string} value */
function chooseAndRecord(key, value) {
  choose(key, value);
  history.replaceState(null, "", withChoices(new URL(location.href)));
}

function showTheme() {
  document.documentElement.dataset.theme = choices.get("theme") ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  chooseAndRecord("theme", (choices.get("theme") ?? system) === "dark" ? "light" : "dark");
  showTheme();
}

/** Links to sources and to images lead out of the site, and get no choices. @param {MouseEvent} event */
function carryChoices(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a:not(.place, .whole, .file)") : null;
  if (!(anchor instanceof HTMLAnchorElement) || anchor.getAttribute("href")?.startsWith("#")) return;
  anchor.href = withChoices(new URL(anchor.href));
}

/** Lets a long name wrap between its words. @param {HTMLElement} name */
function allowBreaks(name) {
  const words = (name.textContent ?? "").split(/(?<=\p{Ll})(?=\p{Lu})|(?<=[_./])/u);
  name.replaceChildren(...words.flatMap((word) => [document.createElement("wbr"), word]).slice(1));
}

for (const key of ["theme", "variant"]) choose(key, new URLSearchParams(location.search).get(key) ?? stored(key));
showTheme();
document.addEventListener("DOMContentLoaded", () => {
  all("h1, .card > strong, .names a, .folder > summary > span, .view > p > .place").forEach(allowBreaks);
  all("#theme")[0].addEventListener("click", switchTheme);
  document.addEventListener("click", carryChoices);
});
