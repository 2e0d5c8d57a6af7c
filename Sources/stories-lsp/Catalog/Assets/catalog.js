// Every page works without this script, which adds the sidebar, the search, the variant switcher and the buttons.

/** @typedef {{ name: string, url: string, children: Entry[] }} Entry */

const { root = "", page = "" } = document.documentElement.dataset;
const groups = /** @type {{ catalogContents: Entry[] }} */ (/** @type {unknown} */ (window)).catalogContents;
const mostResults = 100;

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

/** @param {string} tag @param {string} className @param {string} text @returns {HTMLElement} */
function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function showTheme() {
  document.documentElement.dataset.theme = choices.get("theme") ?? "";
}

function showVariant() {
  const buttons = all(".switcher button");
  const wanted = choices.get("variant");
  const variant = (buttons.find((button) => button.dataset.variant === wanted) ?? buttons[0])?.dataset.variant;
  for (const button of buttons) button.ariaPressed = String(button.dataset.variant === variant);
  for (const stage of all(".stage")) {
    const figures = all("figure", stage);
    const has = variant === "*" || figures.some((figure) => figure.dataset.variant === variant);
    const shown = has ? variant : figures[0]?.dataset.variant;
    for (const figure of figures) figure.hidden = shown !== "*" && figure.dataset.variant !== shown;
    if (has || !variant || !shown) delete stage.dataset.note;
    else stage.dataset.note = `This story has no “${variant}” snapshot`;
  }
}

/** @param {Entry} entry @param {string} className @returns {HTMLElement} */
function link(entry, className) {
  const anchor = Object.assign(element("a", className, entry.name), { href: root + entry.url, title: entry.name });
  if (entry.url === page) anchor.ariaCurrent = "page";
  return anchor;
}

/** @returns {HTMLElement[]} */
function contents() {
  return groups
    .filter((group) => group.children.length > 0)
    .flatMap((group) => [
      element("p", "group", group.name),
      ...group.children.flatMap((entry) => [
        link(entry, "entry"),
        ...(entry.url === page ? entry.children.map((child) => link(child, "entry inner")) : []),
      ]),
    ]);
}

/** @param {string} text @returns {string} */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {{ entry: Entry, parent: string, name: string, text: string }[] | undefined} */
let searchable;

/** Names that start with the query come first. @param {string[]} words @returns {HTMLElement[]} */
function results(words) {
  searchable ??= groups
    .flatMap((group) => group.children)
    .flatMap((entry) => [
      { entry, parent: "" },
      ...entry.children.map((child) => ({ entry: child, parent: entry.name })),
    ])
    .map((item) => ({ ...item, name: folded(item.entry.name), text: folded(`${item.parent}/${item.entry.name}`) }));
  const matches = searchable.filter((item) => words.every((word) => item.text.includes(word)));
  const leading = new Set(matches.filter((item) => item.name.startsWith(words.join(" "))));
  const links = [...new Set([...leading, ...matches])].slice(0, mostResults).map(({ entry, parent }) => {
    const anchor = link(entry, "entry");
    anchor.append(element("small", "", parent));
    return anchor;
  });
  links[0]?.classList.add("selected");
  const count = matches.length > mostResults ? `${mostResults} of ${matches.length}` : matches.length || "No";
  return [
    Object.assign(element("p", "group", `${count} ${count === 1 ? "match" : "matches"}`), { role: "status" }),
    ...links,
  ];
}

function startSidebar() {
  const [sidebar, menu] = [all("#contents")[0], all("#menu")[0]];
  const search = /** @type {HTMLInputElement} */ (all("#search")[0]);
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    menu.ariaExpanded = String(sidebar.classList.toggle("open", isOpen));
  };
  const draw = () => {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    sidebar.replaceChildren(...(words.length > 0 ? results(words) : contents()));
    open(words.length > 0);
  };
  draw();
  const current = all("[aria-current]", sidebar)[0];
  if (current) sidebar.scrollTop = current.offsetTop - sidebar.offsetTop - sidebar.clientHeight / 3;
  menu.addEventListener("click", () => open(menu.ariaExpanded !== "true"));
  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => {
    const links = all("a", sidebar);
    const index = links.findIndex((anchor) => anchor.classList.contains("selected"));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && links.length > 0) {
      event.preventDefault();
      const next = links[(Math.max(index, -step, -1) + step + links.length) % links.length];
      links[index]?.classList.remove("selected");
      next.classList.add("selected");
      next.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && !event.isComposing) {
      links[index]?.click();
    } else if (event.key === "Escape") {
      search.value = "";
      search.blur();
      draw();
    }
  });
  document.addEventListener("keydown", (event) => {
    const isShortcut = event.key === "/" || (event.key === "k" && (event.metaKey || event.ctrlKey));
    if (!isShortcut || event.target === search) return;
    event.preventDefault();
    search.select();
    search.focus();
  });
}

/** @param {HTMLElement} button */
async function copySnippet(button) {
  const code = all("pre code", button.closest(".example") ?? document)[0];
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // Pages served over plain HTTP have no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

/** @param {MouseEvent} event */
function handleClick(event) {
  const target = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (target instanceof HTMLAnchorElement) {
    if (!target.getAttribute("href")?.startsWith("#")) target.href = withChoices(new URL(target.href));
    return;
  }
  if (!(target instanceof HTMLElement) || target.id === "menu") return;
  if (target.classList.contains("copy")) return void copySnippet(target);
  if (target.id === "theme") {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    choose("theme", (choices.get("theme") ?? system) === "dark" ? "light" : "dark");
  }
  choose("variant", target.dataset.variant ?? null);
  history.replaceState(null, "", withChoices(new URL(location.href)));
  showTheme();
  showVariant();
}

for (const key of ["theme", "variant"]) choose(key, new URLSearchParams(location.search).get(key) ?? stored(key));
showTheme();
document.addEventListener("DOMContentLoaded", () => {
  startSidebar();
  showVariant();
  document.addEventListener("click", handleClick);
});
