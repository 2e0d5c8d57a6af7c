// Shows one comparison, with the controls for its mode and its zoom.

class ReviewStage {
  static zoomStep = 1.5;
  static #blinkMilliseconds = 500;

  element = makeElement("div", "stage");
  zoom = new Zoom(() => this.#drawZoom());
  /** What the user chose. A change that cannot be shown so is shown side by side. @type {ModeName} */
  #mode = "side";
  /** @type {Comparison | null} */
  #comparison = null;
  #blinkTimer = 0;
  #isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #slider = makeElement("input", "");
  #pause = makeButton("", () => this.#setPaused(!this.#isPaused));
  #flip = makeButton("Flip", () => this.flip(), { key: "f" });
  #modeButtons = reviewModes.map(({ name, label }, index) =>
    makeButton(label, () => this.setMode(name), { key: String(index + 1) }),
  );
  #percent = makeElement("span", "percent");
  #fit = makeButton("Fit", () => this.zoom.aimAt("fit"), { key: "0" });
  #jump = makeButton("Zoom to change", () => this.toggleJump(), { key: "z" });

  constructor() {
    const zoomBy = (/** @type {number} */ ratio) => () => this.zoom.multiply(ratio);
    const smaller = makeButton("−", zoomBy(1 / ReviewStage.zoomStep), { key: "-", label: "Zoom out" });
    const larger = makeButton("+", zoomBy(ReviewStage.zoomStep), { key: "+", label: "Zoom in" });
    this.controls = [
      makeGroup("Mode", "switcher", ...this.#modeButtons),
      makeGroup("Zoom", "switcher", smaller, this.#percent, larger, this.#fit, this.#jump),
    ];
    this.#slider.type = "range";
    this.#slider.ariaLabel = "Divider between before and after";
    this.#slider.addEventListener("input", () => this.#divideAt(this.#slider.valueAsNumber));
    this.element.style.setProperty("--margin", `${Zoom.margin}px`);
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  /** @param {Comparison} comparison */
  show(comparison) {
    this.#comparison = comparison;
    const { box } = comparison.change;
    this.element.classList.toggle("dark", comparison.change.dark);
    // The divider starts in the middle of what changed, where it has something to show.
    this.#divideAt(box ? (100 * (box.x + box.width / 2)) / comparison.size.width : 50);
    this.#draw();
  }

  /** @param {string} text @param {{ isBusy?: boolean }} [options] */
  showMessage(text, { isBusy = false } = {}) {
    this.#comparison = null;
    clearInterval(this.#blinkTimer);
    this.element.ariaBusy = String(isBusy);
    setChildren(this.element, [makeElement("p", "message", text)]);
  }

  /** @param {ModeName} mode */
  setMode(mode) {
    this.#mode = mode;
    this.#draw();
  }

  toggleJump() {
    this.zoom.aimAt(this.zoom.aim === "change" ? "fit" : "change");
  }

  toggleBackground() {
    this.element.classList.toggle("dark");
  }

  /** Blinks once, by hand. */
  flip() {
    if (this.#mode !== "blink") this.setMode("blink");
    this.#setPaused(true);
    this.element.classList.toggle("shows-before");
  }

  #draw() {
    const comparison = this.#comparison;
    if (!comparison) return;
    const mode = comparison.supports(this.#mode) ? this.#mode : "side";
    for (const [index, { name }] of reviewModes.entries()) {
      this.#modeButtons[index].ariaPressed = String(name === mode);
      this.#modeButtons[index].disabled = !comparison.supports(name);
    }
    this.element.dataset.mode = mode;
    this.element.ariaBusy = "false";
    const panes = comparison.panes(mode).map((content) => this.#pane(content, mode));
    setChildren(this.element, panes);
    this.#setPaused(this.#isPaused);
    this.#arrangePanes();
    this.zoom.attach(comparison, [
      .../** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll(".viewport")),
    ]);
    this.#drawZoom();
  }

  /** @param {PaneContent} content @param {ModeName} mode */
  #pane(content, mode) {
    const [first, ...others] = content.caption;
    const controls = { side: [], slider: [this.#slider], blink: [this.#pause, this.#flip], difference: [] }[mode];
    const caption = makeElement("figcaption", "", first, ...controls, ...others);
    if ("message" in content) {
      const message = makeElement("p", "message", ...withCodeSpans(content.message));
      return makeElement("figure", "pane", caption, message);
    }
    const sheet = makeElement("div", "sheet", ...content.layers);
    const viewport = makeElement("div", "viewport", sheet);
    viewport.tabIndex = 0;
    viewport.addEventListener("pointerdown", (event) => this.#startDrag(event, viewport, sheet));
    return makeElement("figure", "pane", caption, viewport);
  }

  #resize() {
    this.#arrangePanes();
    this.zoom.layOut({ keepingSpot: true });
  }

  /** Wide images go one above the other, where that shows them clearly larger. */
  #arrangePanes() {
    if (!this.#comparison) return;
    const leastGain = 1.25;
    const { width, height } = this.#comparison.size;
    const { clientWidth, clientHeight } = this.element;
    const beside = Math.min(clientWidth / 2 / width, clientHeight / height);
    const stacked = Math.min(clientWidth / width, clientHeight / 2 / height);
    this.element.classList.toggle("stacked", stacked > beside * leastGain);
  }

  #drawZoom() {
    this.#percent.textContent = this.#comparison?.hasPicture ? `${this.zoom.percent}%` : "–";
    this.#jump.disabled = !this.#comparison?.change.box;
    const aim = this.zoom.aim === "change" && this.#jump.disabled ? "fit" : this.zoom.aim;
    this.#fit.ariaPressed = String(aim === "fit");
    this.#jump.ariaPressed = String(aim === "change");
  }

  /** @param {number} percent */
  #divideAt(percent) {
    const clamped = Math.min(Math.max(percent, 0), 100);
    this.#slider.valueAsNumber = clamped;
    this.element.style.setProperty("--divider", `${clamped}%`);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Play" : "Pause";
    clearInterval(this.#blinkTimer);
    if (isPaused || this.element.dataset.mode !== "blink") return;
    this.#blinkTimer = setInterval(() => {
      if (!this.element.isConnected) clearInterval(this.#blinkTimer);
      this.element.classList.toggle("shows-before");
    }, ReviewStage.#blinkMilliseconds);
  }

  /**
   * A drag moves the divider where there is one, and otherwise the picture. A finger scrolls by itself.
   * @param {PointerEvent} start @param {HTMLElement} viewport @param {HTMLElement} sheet
   */
  #startDrag(start, viewport, sheet) {
    const isOnSheet = start.target instanceof Node && sheet.contains(start.target);
    if (start.button !== 0 || !isOnSheet) return;
    const { scrollLeft, scrollTop } = viewport;
    const move = (/** @type {PointerEvent} */ event) => {
      if (this.element.dataset.mode === "slider") {
        const bounds = sheet.getBoundingClientRect();
        this.#divideAt((100 * (event.clientX - bounds.left)) / bounds.width);
      } else if (event.pointerType === "mouse") {
        viewport.scrollTo(scrollLeft + start.clientX - event.clientX, scrollTop + start.clientY - event.clientY);
      }
    };
    sheet.setPointerCapture(start.pointerId);
    sheet.addEventListener("pointermove", move);
    sheet.addEventListener("lostpointercapture", () => sheet.removeEventListener("pointermove", move), { once: true });
    move(start);
  }
}
