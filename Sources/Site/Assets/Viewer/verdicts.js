// Marking a group as seen, and accepting and skipping the images of failed tests.

class ReviewVerdicts {
  #viewer;
  #acceptChanges;
  #isBusy = false;
  #state = makeElement("span", "verdict");
  #accept = makeButton("Accept", () => this.accept(), { className: "primary", key: "a" });
  #skip = makeButton("Skip", () => this.skip(), { className: "secondary", key: "s" });
  #acceptGroup = makeButton("", () => this.acceptGroup(), {
    className: "secondary",
    key: "A",
    label: "Accept the group",
  });
  #seeGroup = makeButton("", () => this.seeGroup(), {
    className: "secondary",
    key: "m",
    label: "Mark the group as seen",
  });

  /** @param {ReviewViewer} viewer @param {ReviewOptions["accept"]} acceptChanges */
  constructor(viewer, acceptChanges) {
    const buttons = acceptChanges ? [this.#skip, this.#accept, this.#acceptGroup] : [this.#seeGroup];
    this.element = makeGroup("Verdict", "verdicts", this.#state, ...buttons);
    this.#viewer = viewer;
    this.#acceptChanges = acceptChanges;
    this.#state.role = "status";
  }

  /** @param {ReviewChange} change */
  #isAccepted(change) {
    return this.#viewer.sidebar.marks.get(change.path) === "accepted";
  }

  /** @param {string} [failure] */
  draw(failure) {
    const { current, sidebar } = this.#viewer;
    const mark = current && sidebar.marks.get(current.path);
    this.#state.textContent = failure ?? { accepted: "Accepted", skipped: "Skipped", seen: "" }[mark ?? "seen"];
    // A disabled button would lose the focus.
    this.#accept.ariaDisabled = String(this.#isBusy || mark === "accepted");
    const count = this.#viewer.currentGroup.length;
    this.#acceptGroup.textContent = `Accept all ${count}`;
    this.#seeGroup.textContent = `Mark all ${count} as seen`;
    for (const button of [this.#acceptGroup, this.#seeGroup]) button.hidden = count < 2;
  }

  seeGroup() {
    const { sidebar, currentGroup } = this.#viewer;
    for (const change of currentGroup.filter(({ path }) => !sidebar.marks.has(path))) sidebar.mark(change, "seen");
    this.#viewer.leap(1);
  }

  /** What was skipped stays so. */
  acceptGroup() {
    const { sidebar, currentGroup } = this.#viewer;
    const changes = currentGroup.filter(({ path }) => sidebar.marks.get(path) !== "skipped");
    return this.#acceptAll(changes, () => this.#viewer.leap(1));
  }

  accept() {
    const { current } = this.#viewer;
    return this.#acceptAll(current ? [current] : [], () => this.#viewer.move(1));
  }

  /** @param {ReviewChange[]} all @param {() => void} moveOn */
  async #acceptAll(all, moveOn) {
    const changes = all.filter((change) => !this.#isAccepted(change));
    const shown = this.#viewer.current?.path;
    if (changes.length === 0 || this.#isBusy) return;
    let failure;
    this.#isBusy = true;
    this.draw();
    try {
      if (await this.#acceptChanges?.(changes)) {
        for (const change of changes) this.#viewer.sidebar.mark(change, "accepted");
        // While the host was at work, the user or a newer result may have moved on already.
        if (this.#viewer.current?.path === shown) moveOn();
      }
    } catch (error) {
      failure = `Not accepted: ${error instanceof Error ? error.message : error}`;
    }
    this.#isBusy = false;
    this.draw(failure);
  }

  skip() {
    const change = this.#viewer.current;
    if (!change) return;
    if (!this.#isAccepted(change)) this.#viewer.sidebar.mark(change, "skipped");
    this.#viewer.move(1);
    this.draw();
  }
}
