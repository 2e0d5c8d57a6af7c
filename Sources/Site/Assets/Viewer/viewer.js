// Puts the parts together, and knows which change is on show. `review.d.ts` describes what a host sees of it.

/** @type {StartReview} */
function startReview(element, options) {
  const viewer = new ReviewViewer(options);
  element.replaceChildren(viewer.element);
  viewer.update(options.result, options.selected);
  return { select: (path) => viewer.select(path), update: (result) => viewer.update(result) };
}

class ReviewViewer {
  /** @type {ReviewChange | undefined} */
  current;
  #options;
  #result;
  #pictures;
  #overview;
  #listing = new ChangeListing();
  #stage = new ReviewStage();
  /** @type {ReviewVerdicts} */
  #verdicts;
  #isLoading = false;
  #notices = makeElement("div", "notices");
  #heading = makeElement("div", "heading");
  #story = makeElement("div", "story");
  #position = makeElement("span", "position");
  #previous = makeButton("‹", () => this.move(-1), { key: "k", label: "Previous change" });
  #next = makeButton("›", () => this.move(1), { key: "j", label: "Next change" });
  #storyToggle = makeButton("Code", () => this.#showStory(this.#story.hidden), { className: "story-toggle", key: "c" });
  #isSkimming = false;
  #overviewToggle = makeButton("Overview", () => this.#skim(!this.#isSkimming), { key: "g" });
  /** @type {HTMLDialogElement} */
  #help;

  /** @param {ReviewOptions} options */
  constructor(options) {
    this.#options = options;
    this.#result = options.result;
    const loadImages = async (/** @type {ReviewChange} */ change) => options.loadImages(change);
    this.#pictures = new PictureCache(loadImages);
    this.#overview = new ReviewOverview(
      loadImages,
      (change) => this.#listing.infoOf(change),
      (change) => this.#open(change),
    );
    this.#verdicts = new ReviewVerdicts(this, options.accept);
    /** @type {ReviewSidebar} */
    this.sidebar = new ReviewSidebar(options.title ?? "Changes", this.#listing, {
      onChoose: (change) => this.#open(change),
      onFilter: () => this.#filter(),
    });
    const shortcuts = this.#shortcuts();
    this.#help = drawShortcutDialog(shortcuts);
    this.element = makeElement("div", "review", this.sidebar.element, this.#drawMain(), this.#help);
    this.#heading.ariaLive = "polite";
    this.#showStory(true);
    this.#skim(false);
    listenForShortcuts(this.element, shortcuts);
  }

  #drawMain() {
    const steps = makeGroup("Position", "switcher", this.#previous, this.#position, this.#next);
    const header = makeElement("header", "", this.#heading, this.#verdicts.element, steps);
    const help = makeButton("?", () => this.#help.showModal(), { key: "?", label: "Keys" });
    const extras = makeElement("div", "switcher extras", this.#storyToggle, help);
    const overview = makeElement("div", "switcher", this.#overviewToggle);
    const toolbar = makeElement("div", "toolbar", overview, ...this.#stage.controls, extras);
    const body = makeElement("div", "body", this.#stage.element, this.#story);
    return makeElement("main", "", this.#notices, header, toolbar, body, this.#overview.element);
  }

  /** @returns {Shortcut[]} */
  #shortcuts() {
    const stage = this.#stage;
    const verdicts = this.#verdicts;
    const modes = reviewModes.map(({ name }, index) => [String(index + 1), () => stage.setMode(name)]);
    const zoomIn = () => stage.zoom.multiply(ReviewStage.zoomStep);
    const zoomOut = () => stage.zoom.multiply(1 / ReviewStage.zoomStep);
    /** @type {(Shortcut | undefined)[]} */
    const shortcuts = [
      { text: "Next and previous change", actions: { j: () => this.move(1), k: () => this.move(-1) }, repeats: true },
      { text: "Next and previous group", actions: { J: () => this.leap(1), K: () => this.leap(-1) } },
      { text: "List the whole group, or only its first", actions: { e: () => this.#toggleGroup() } },
      { text: "Mark the group as seen", actions: { m: () => verdicts.seeGroup() } },
      { text: "All changes as cards, or back", actions: { g: () => this.#skim(!this.#isSkimming) } },
      this.#options.accept && {
        text: "Accept, accept the group, skip",
        actions: { a: () => verdicts.accept(), A: () => verdicts.acceptGroup(), s: () => verdicts.skip() },
      },
      { text: "Side by side, slider, blink, difference", actions: Object.fromEntries(modes) },
      { text: "Flip between before and after", actions: { f: () => stage.flip() } },
      { text: "Zoom to each change, or back", actions: { z: () => stage.toggleJump() } },
      { text: "Zoom in and out", actions: { "+": zoomIn, "-": zoomOut }, repeats: true },
      { text: "Fit the image", actions: { 0: () => stage.zoom.aimAt("fit") } },
      { text: "Light or dark behind clear pixels", actions: { b: () => stage.toggleBackground() } },
      { text: "Show or hide the code", actions: { c: () => this.#showStory(this.#story.hidden) } },
      this.#options.openStory && { text: "Open the story", actions: { o: () => this.#openStory() } },
      {
        text: "Filter by name, view, cause, “resized” or “unexplained”",
        actions: { "/": () => this.sidebar.focusSearch() },
      },
      { text: "These keys", actions: { "?": () => this.#help.showModal() } },
    ];
    return shortcuts.filter((shortcut) => shortcut !== undefined);
  }

  /** @param {ReviewResult} result @param {string} [selected] */
  update(result, selected) {
    const listing = this.#listing;
    // If the change on show is gone, the one that followed it takes its place.
    const onwards = this.current ? listing.shown.slice(listing.shown.indexOf(this.current)) : [];
    this.#result = result;
    listing.setResult(result);
    this.#forgetOutdatedVerdicts();
    const asked = result.changes.find((change) => change.path === selected);
    const kept = asked ?? result.changes.find((change) => change.path === this.current?.path && !isInvisible(change));
    if (kept && !listing.shown.includes(kept) && (asked || listing.groupOf(kept))) listing.reveal(kept);
    const byPath = new Map(listing.shown.map((change) => [change.path, change]));
    const successor = onwards.map((change) => byPath.get(change.path)).find(Boolean);
    setChildren(this.#notices, drawNotices(result));
    this.sidebar.draw(result);
    this.#show(asked ?? successor ?? listing.shown[0]);
  }

  /** An image that still differs after it was accepted has failed anew. */
  #forgetOutdatedVerdicts() {
    const { marks } = this.sidebar;
    for (const { path, status } of this.#result.changes) {
      if (marks.get(path) === "accepted" && status !== "identical") marks.delete(path);
    }
  }

  /** @param {string} path */
  select(path) {
    const change = this.#result.changes.find((candidate) => candidate.path === path);
    if (!change) return;
    if (!this.#listing.shown.includes(change)) {
      this.#listing.reveal(change);
      this.sidebar.draw(this.#result);
    }
    this.#open(change);
  }

  /** @param {1 | -1} step */
  move(step) {
    const neighbour = this.#neighbour(step);
    if (neighbour) this.#show(neighbour);
  }

  /** @param {1 | -1} step @returns {ReviewChange | undefined} */
  #neighbour(step) {
    const { shown } = this.#listing;
    return this.current && shown[shown.indexOf(this.current) + step];
  }

  /** @param {1 | -1} step */
  leap(step) {
    const first = this.current && this.#listing.neighbouringGroup(this.current, step);
    if (first) this.#show(first);
  }

  /** The changes that are like the one on show, and pass the filters. */
  get currentGroup() {
    return (this.current && this.#listing.groupOf(this.current)?.changes) ?? [];
  }

  #toggleGroup() {
    const info = this.current && this.#listing.infoOf(this.current);
    if (info) this.#listing.toggle(info);
    this.#filter();
  }

  #filter() {
    this.#listing.applyFilters();
    this.sidebar.draw(this.#result);
    const { shown } = this.#listing;
    this.#show(this.current && shown.includes(this.current) ? this.current : (this.currentGroup[0] ?? shown[0]));
  }

  /** @param {ReviewChange} change */
  #open(change) {
    this.#skim(false);
    this.#show(change);
  }

  /** @param {boolean} isSkimming Whether the overview takes the place of the comparison. */
  #skim(isSkimming) {
    this.#isSkimming = isSkimming;
    this.#overviewToggle.ariaPressed = String(isSkimming);
    this.element.classList.toggle("skimming", isSkimming);
    if (isSkimming && this.current) this.#overview.show(this.#listing.shown, this.current);
  }

  /** @param {boolean} isShown */
  #showStory(isShown) {
    this.#story.hidden = !isShown;
    this.#storyToggle.ariaPressed = String(isShown);
  }

  #openStory() {
    if (this.current?.location) this.#options.openStory?.(this.current);
  }

  /** @param {ReviewChange | undefined} change */
  #show(change) {
    const isAnother = change !== this.current;
    this.current = change;
    this.element.classList.toggle("empty", !change);
    if (!change) return this.#stage.showMessage(this.#whyEmpty());
    const { shown } = this.#listing;
    this.#position.textContent = `${shown.indexOf(change) + 1} of ${shown.length}`;
    this.#previous.ariaDisabled = String(!this.#neighbour(-1));
    this.#next.ariaDisabled = String(!this.#neighbour(1));
    this.sidebar.highlight(change);
    this.#verdicts.draw();
    if (this.#isSkimming) this.#overview.show(shown, change);
    if (!isAnother) return;
    setChildren(this.#heading, drawChangeHeading(change, this.#listing.infoOf(change)));
    setChildren(this.#story, drawStoryPanel(change, this.#result.edits ?? [], this.#options.openStory));
    this.#stage.showMessage("Loading…", { isBusy: true });
    this.#options.onSelect?.(change);
    this.#loadPictures();
  }

  #whyEmpty() {
    const { all, query, folded } = this.#listing;
    if (all.length === 0) return describeNoChange(this.#result);
    if (folded.length > 0) return "Nothing changed visibly. The list has the rest, folded.";
    return `No change matches “${query}”.`;
  }

  /** One at a time, so that holding a key does not ask for every change on the way. */
  async #loadPictures() {
    const change = this.current;
    if (!change || this.#isLoading) return;
    this.#isLoading = true;
    const outcome = await this.#pictures.get(change).then(
      (pictures) => new Comparison(change, pictures),
      (error) => `The images could not be loaded: ${error instanceof Error ? error.message : error}`,
    );
    this.#isLoading = false;
    if (change !== this.current) return void this.#loadPictures();
    if (typeof outcome === "string") return this.#stage.showMessage(outcome);
    this.#stage.show(outcome);
    const next = this.#neighbour(1);
    if (next) this.#pictures.get(next);
  }
}
