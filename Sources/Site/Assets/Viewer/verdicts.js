// Accepting and skipping the images of failed tests.

class ReviewVerdicts {
  #viewer;
  #acceptChange;
  #isBusy = false;
  #state = makeElement("span", "verdict");
  #accept = makeButton("Accept", () => this.accept(), { className: "primary", key: "a" });
  #skip = makeButton("Skip", () => this.skip(), { className: "secondary", key: "s" });
  element = makeGroup("Verdict", "verdicts", this.#state, this.#skip, this.#accept);

  /** @param {ReviewViewer} viewer @param {(change: ReviewChange) => Promise<boolean>} acceptChange */
  constructor(viewer, acceptChange) {
    this.#viewer = viewer;
    this.#acceptChange = acceptChange;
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
  }

  async accept() {
    const change = this.#viewer.current;
    if (!change || this.#isBusy || this.#isAccepted(change)) return;
    let failure;
    this.#isBusy = true;
    this.draw();
    try {
      if (await this.#acceptChange(change)) this.#settle(change, "accepted");
    } catch (error) {
      failure = `Not accepted: ${error instanceof Error ? error.message : error}`;
    }
    this.#isBusy = false;
    this.draw(failure);
  }

  skip() {
    const change = this.#viewer.current;
    if (!change) return;
    this.#settle(change, this.#isAccepted(change) ? "accepted" : "skipped");
    this.draw();
  }

  /** @param {ReviewChange} change @param {ReviewMark} mark */
  #settle(change, mark) {
    this.#viewer.sidebar.mark(change, mark);
    // While the host was at work, the user or a newer result may have moved on already.
    if (this.#viewer.current?.path === change.path) this.#viewer.move(1);
  }
}
