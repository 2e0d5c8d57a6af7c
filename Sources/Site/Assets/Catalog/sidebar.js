// The sidebar: a tree of folders and components, and the search.

/**
 * A component has `folders` and `pictured`, and a storyboard has `detail`.
 * @typedef {{
 *   name: string, url: string, children: Entry[], folders?: string[], pictured?: boolean, detail?: string | null
 * }} Entry
 */
/** @typedef {{ components: Entry[], storyboards: Entry[] }} Contents */

const site = /** @type {{ catalogContents: Contents }} */ (/** @type {unknown} */ (window)).catalogContents;
const mostResults = 100;
/** With more components than fit on a screen, folders start closed. */
const mostComponentsUnfolded = 24;

/** @param {Entry} entry @param {string} className @returns {HTMLElement} */
function link(entry, className) {
  const anchor = Object.assign(makeElement("a", className, entry.name), { href: root + entry.url, title: entry.name });
  if (entry.url === page) anchor.ariaCurrent = "page";
  return anchor;
}

/** An entry, with its stories if it is this page. @param {Entry} entry @returns {HTMLElement[]} */
function rows(entry) {
  const stories = entry.url === page ? entry.children : [];
  const own = link(entry, entry.pictured === false ? "entry unpictured" : "entry");
  if (entry.detail) own.append(makeElement("small", "", entry.detail));
  return [own, ...stories.map((story) => link(story, "entry inner"))];
}

/** @param {string} name @param {Entry[]} entries @param {number} depth @returns {HTMLElement} */
function folder(name, entries, depth) {
  const details = document.createElement("details");
  details.open = site.components.length <= mostComponentsUnfolded || entries.some((entry) => entry.url === page);
  const summary = Object.assign(makeElement("summary", ""), { title: name });
  summary.append(makeElement("span", "", name), makeElement("small", "", String(entries.length)));
  const branch = makeElement("div", "branch");
  branch.append(...level(entries, depth + 1));
  details.append(summary, branch);
  return details;
}

/** The folders and components at one depth. @param {Entry[]} entries @param {number} depth @returns {HTMLElement[]} */
function level(entries, depth) {
  /** @type {Map<string | Entry, Entry[]>} */
  const groups = new Map();
  for (const entry of entries) {
    const key = entry.folders?.[depth] ?? entry;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(entry);
  }
  return [...groups].flatMap(([key, members]) => (typeof key === "string" ? folder(key, members, depth) : rows(key)));
}

/** @returns {HTMLElement[]} */
function contents() {
  const sections = Object.entries({ Components: site.components, Storyboards: site.storyboards });
  return sections
    .filter(([, entries]) => entries.length > 0)
    .flatMap(([heading, entries]) => [makeElement("p", "group", heading), ...level(entries, 0)]);
}

/** @type {{ entry: Entry, parent: string, name: string, text: string }[] | undefined} */
let searchable;

/** Names that start with the query come first. @param {string[]} words @returns {HTMLElement[]} */
function results(words) {
  searchable ??= [...site.components, ...site.storyboards]
    .flatMap((entry) => [
      { entry, parent: "" },
      ...entry.children.map((child) => ({ entry: child, parent: entry.name })),
    ])
    .map((item) => ({ ...item, name: folded(item.entry.name), text: folded(`${item.parent}/${item.entry.name}`) }));
  const matches = searchable.filter((item) => words.every((word) => item.text.includes(word)));
  const leading = new Set(matches.filter((item) => item.name.startsWith(words.join(" "))));
  const links = [...new Set([...leading, ...matches])].slice(0, mostResults).map(({ entry, parent }) => {
    const anchor = link(entry, "entry");
    anchor.append(makeElement("small", "", parent));
    return anchor;
  });
  links[0]?.classList.add("selected");
  const count = matches.length > mostResults ? `${mostResults} of ${matches.length}` : matches.length || "No";
  return [
    Object.assign(makeElement("p", "group", `${count} ${count === 1 ? "match" : "matches"}`), { role: "status" }),
    ...links,
  ];
}

/** Up and down go through the rows, and left and right fold. @param {KeyboardEvent} event */
function moveInTree(event) {
  const row = event.target;
  if (!(row instanceof HTMLElement) || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const around = row.closest("details");
  if (event.key === "ArrowRight") {
    if (around) around.open = true;
  } else if (event.key === "ArrowLeft") {
    if (around) around.open = false;
    around?.querySelector("summary")?.focus();
  } else {
    const visible = all("#contents :is(a, summary)").filter((other) => !other.closest("details:not([open]) > .branch"));
    visible[visible.indexOf(row) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

/** @param {KeyboardEvent} event @param {HTMLElement[]} links */
function moveInResults(event, links) {
  const index = links.findIndex((anchor) => anchor.classList.contains("selected"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && links.length > 0) {
    event.preventDefault();
    const next = links[(index + step + links.length) % links.length];
    links[index]?.classList.remove("selected");
    next.classList.add("selected");
    next.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && !event.isComposing) {
    links[index]?.click();
  }
}

function startSidebar() {
  const [sidebar, menu] = [all("#contents")[0], all("#menu")[0]];
  const search = /** @type {HTMLInputElement} */ (all("#search")[0]);
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    menu.ariaExpanded = String(sidebar.classList.toggle("open", isOpen));
  };
  const draw = () => {
    const words = searchWords(search.value);
    sidebar.replaceChildren(...(words.length > 0 ? results(words) : contents()));
    open(words.length > 0);
  };
  draw();
  const current = all("[aria-current]", sidebar)[0];
  if (current) sidebar.scrollTop = current.offsetTop - sidebar.offsetTop - sidebar.clientHeight / 3;
  menu.addEventListener("click", () => open(menu.ariaExpanded !== "true"));
  search.addEventListener("input", draw);
  sidebar.addEventListener("keydown", moveInTree);
  search.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      search.value = "";
      search.blur();
      draw();
    } else if (search.value.trim()) {
      moveInResults(event, all("a", sidebar));
    } else if (event.key === "ArrowDown") {
      event.preventDefault();
      open(true);
      all("a, summary", sidebar)[0]?.focus();
    }
  });
  document.addEventListener("keydown", (event) => {
    const isShortcut = event.key === "/" || (event.key === "k" && (event.metaKey || event.ctrlKey));
    if (!isShortcut || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    search.select();
    search.focus();
  });
}

document.addEventListener("DOMContentLoaded", startSidebar);
