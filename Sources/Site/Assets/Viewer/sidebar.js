// The filters and the list of changes.

/** @typedef {"seen" | "accepted" | "skipped"} ReviewMark */

class ReviewSidebar {
  /** By path. @type {Map<string, ReviewMark>} */
  marks = new Map();
  search = makeElement("input", "search");
  #listing;
  #onChoose;
  #onFilter;
  #compared = makeElement("p", "compared");
  #statuses = makeGroup("Kind of change", "statuses");
  #list = makeElement("nav", "changes");
  #menu = makeButton("List", () => this.#open(this.#menu.ariaExpanded !== "true"), { className: "menu" });
  /** By path. @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  #currentRow;

  /**
   * @param {string} title @param {ChangeListing} listing
   * @param {{ onChoose: (change: ReviewChange) => void, onFilter: () => void }} handlers
   */
  constructor(title, listing, { onChoose, onFilter }) {
    this.#listing = listing;
    this.#onChoose = onChoose;
    this.#onFilter = onFilter;
    this.#list.ariaLabel = "Changes";
    this.#setUpSearch();
    const brand = makeElement("div", "brand", makeElement("span", "", title), this.#menu);
    this.element = makeElement("aside", "sidebar", brand, this.#compared, this.search, this.#statuses, this.#list);
    this.#open(false);
  }

  #setUpSearch() {
    const search = this.search;
    search.type = "search";
    search.placeholder = "Filter (press /)";
    search.ariaLabel = "Filter";
    search.autocomplete = "off";
    search.spellcheck = false;
    search.addEventListener("input", () => {
      this.#listing.query = search.value;
      this.#open(true);
      this.#onFilter();
    });
    search.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Escape") {
        this.#listing.query = "";
        this.#onFilter();
      }
      search.blur();
      this.#open(false);
    });
  }

  /** On a narrow screen the list is closed until it is asked for. @param {boolean} isOpen */
  #open(isOpen) {
    this.#menu.ariaExpanded = String(isOpen);
    this.element.classList.toggle("open", isOpen);
  }

  focusSearch() {
    this.#open(true);
    this.search.focus();
    this.search.select();
  }

  /** @param {ReviewResult} result */
  draw(result) {
    const listing = this.#listing;
    // What had the focus is replaced, and its successor has the same name.
    const focused = this.element.querySelector("button[name]:focus")?.getAttribute("name");
    this.#compared.textContent = `${result.base} → ${result.head}`;
    if (this.search.value !== listing.query) this.search.value = listing.query;
    this.#drawStatuses();
    this.#rows.clear();
    setChildren(this.#list, [
      ...listing.groups.map((group) => this.#section(group)),
      listing.folded.length > 0 && this.#fold(),
      ...listing.unfoldedGroups.map((group) => this.#section(group)),
    ]);
    if (focused) /** @type {HTMLElement | null} */ (this.element.querySelector(`[name="${focused}"]`))?.focus();
  }

  #drawStatuses() {
    const groups = groupInOrder(this.#listing.all, (change) => change.status);
    const present = reviewStatuses.filter((status) => groups.has(status));
    const buttons = present.map((status) => {
      const isChosen = this.#listing.status === status;
      const choose = () => {
        this.#listing.status = isChosen ? null : status;
        this.#onFilter();
      };
      const button = makeButton(`${groups.get(status)?.length} ${status}`, choose, { className: status });
      button.name = status;
      button.ariaPressed = String(isChosen);
      return button;
    });
    setChildren(this.#statuses, buttons);
  }

  #fold() {
    const listing = this.#listing;
    const toggle = () => {
      listing.isUnfolded = !listing.isUnfolded;
      this.#onFilter();
    };
    const text = `${countedNoun(listing.folded.length, "image")} with no visible change`;
    const button = makeButton(text, toggle, { className: "fold" });
    button.name = "fold";
    button.ariaExpanded = String(listing.isUnfolded);
    return button;
  }

  /** @param {ListedGroup} group */
  #section({ info, changes, stories }) {
    const summary = info?.summary ?? "No visible change";
    const mark = info?.unexplained && makeElement("b", "unexplained", "Unexplained ");
    const origin = info?.heading && makeElement("i", "", info.heading);
    const count = makeElement("small", "", String(changes.length));
    const heading = makeElement("h2", "", makeElement("span", "", origin, mark, ...withSwatches(summary)), count);
    heading.title = [info?.heading, summary].filter(Boolean).join("\n");
    const lines = stories.flatMap((story) => this.#storyLines(story));
    if (info && changes.length > 1 && this.#listing.query === "") lines.push(this.#opener(info, changes.length - 1));
    const body = makeElement("div", "lines");
    setChildren(body, lines);
    // The browser lays out only the sections in view, and takes the height of the others from this.
    body.style.setProperty("--lines", String(lines.length));
    return makeElement("section", "", heading, body);
  }

  /** @param {ReviewGroup} info @param {number} others */
  #opener(info, others) {
    const isOpen = this.#listing.isOpen(info);
    const toggle = () => {
      this.#listing.toggle(info);
      this.#onFilter();
    };
    const button = makeButton(isOpen ? "Show only the first" : `${others} more like this`, toggle, {
      className: "more",
    });
    button.name = `group-${info.id}`;
    button.ariaExpanded = String(isOpen);
    return button;
  }

  /** @param {ReviewChange[]} changes @returns {HTMLElement[]} */
  #storyLines(changes) {
    const name = changes[0].title ?? componentOf(changes[0]);
    const heading = makeElement("h3", "", makeElement("bdi", "", name));
    heading.title = name;
    return [heading, ...changes.map((change) => this.#row(change, change.label || fileNameOf(change.path)))];
  }

  /** @param {ReviewChange} change @param {string} name */
  #row(change, name) {
    const choose = () => {
      this.#open(false);
      this.#onChoose(change);
    };
    const row = makeButton("", choose, { className: `row ${change.status}` });
    row.append(
      makeElement("span", "", makeElement("bdi", "", name)),
      makeElement("small", "", describeBriefly(change)),
    );
    row.title = change.path;
    // Tab stops only at the current row, or it would take a thousand presses to leave the list.
    row.tabIndex = -1;
    row.dataset.mark = this.marks.get(change.path) ?? "";
    this.#rows.set(change.path, row);
    return row;
  }

  /** @param {ReviewChange} change @param {ReviewMark} mark */
  mark(change, mark) {
    this.marks.set(change.path, mark);
    this.#rows.get(change.path)?.setAttribute("data-mark", mark);
  }

  /** @param {ReviewChange} change */
  highlight(change) {
    const previous = this.#currentRow;
    const row = this.#rows.get(change.path);
    if (!row || row === previous) return;
    if (!this.marks.has(change.path)) this.mark(change, "seen");
    this.#currentRow = row;
    row.ariaCurrent = "true";
    row.tabIndex = 0;
    if (previous === document.activeElement) row.focus({ preventScroll: true });
    previous?.removeAttribute("aria-current");
    previous?.setAttribute("tabindex", "-1");
    // Whoever unfolds the end of the list wants to stay there.
    if (!document.activeElement?.matches(".fold") || previous?.isConnected) row.scrollIntoView({ block: "nearest" });
  }
}
