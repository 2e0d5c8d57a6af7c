// Sizes the sheets of a comparison, and keeps their viewports on the same spot.

/** @typedef {{ x: number, y: number }} Spot */

class Zoom {
  /** The room around a sheet, in CSS pixels. */
  static margin = 16;
  /** Sizes are multiples of the size on a device. */
  static #largestFit = 2;
  static #largestForChange = 6;
  /** In CSS pixels for each pixel of the image. */
  static #largestFactor = 32;
  /** How much of the viewport the changed region fills, so that what is around it shows too. */
  static #regionShare = 0.8;

  /** The zoom follows its aim as the window and the change vary. @type {"fit" | "change" | "manual"} */
  aim = "fit";
  /** CSS pixels for each pixel of the image. */
  #factor = 1;
  /** @type {Comparison | null} */
  #comparison = null;
  /** @type {HTMLElement[]} */
  #viewports = [];
  /** The pixel in the middle of the viewports. @type {Spot} */
  #centre = { x: 0, y: 0 };
  /** Where this class last scrolled to, by which it tells the user's scrolling from its own. */
  #scrolledTo = { x: 0, y: 0 };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get #scale() {
    return this.#comparison?.change.scale ?? 1;
  }

  get percent() {
    return Math.round(100 * this.#factor * this.#scale);
  }

  /** @param {Comparison} comparison @param {HTMLElement[]} viewports Each holds one sheet. */
  attach(comparison, viewports) {
    const isAnother = comparison.change.path !== this.#comparison?.change.path;
    if (isAnother && this.aim === "manual") this.aim = "fit";
    this.#comparison = comparison;
    this.#viewports = viewports;
    for (const viewport of viewports) {
      viewport.addEventListener("scroll", () => this.#follow(viewport));
      viewport.addEventListener("wheel", (event) => this.#pinch(event, viewport), { passive: false });
    }
    this.layOut({ keepingSpot: !isAnother });
  }

  /** @param {"fit" | "change"} aim */
  aimAt(aim) {
    this.aim = aim;
    this.layOut({ keepingSpot: false });
  }

  /** @param {number} ratio @param {Spot} [offset] The spot that stays put, from the middle of the viewport. */
  multiply(ratio, offset = { x: 0, y: 0 }) {
    if (!this.#comparison || this.#viewports.length === 0) return;
    const old = this.#factor;
    const smallest = Math.min(this.#factorToFit(this.#comparison.size), 1 / this.#scale) / 2;
    this.aim = "manual";
    this.#factor = Math.min(Math.max(old * ratio, smallest), Zoom.#largestFactor);
    this.#centre.x += offset.x / old - offset.x / this.#factor;
    this.#centre.y += offset.y / old - offset.y / this.#factor;
    this.layOut({ keepingSpot: true });
  }

  /** @param {{ keepingSpot: boolean }} options */
  layOut({ keepingSpot }) {
    if (!this.#comparison || !this.#viewports[0]?.isConnected) return;
    const { size, change } = this.#comparison;
    const region = this.aim === "change" ? change.box : null;
    if (this.aim !== "manual") this.#factor = this.#factorFor(size, region);
    if (!keepingSpot) {
      const { x, y, width, height } = region ?? { x: 0, y: 0, ...size };
      this.#centre = { x: x + width / 2, y: y + height / 2 };
    }
    for (const viewport of this.#viewports) {
      viewport.style.setProperty("--sheet-width", `${size.width * this.#factor}px`);
      viewport.style.setProperty("--sheet-height", `${size.height * this.#factor}px`);
      viewport.classList.toggle("enlarged", this.#factor > 1);
      viewport.scrollLeft = Zoom.margin + this.#centre.x * this.#factor - viewport.clientWidth / 2;
      viewport.scrollTop = Zoom.margin + this.#centre.y * this.#factor - viewport.clientHeight / 2;
      this.#scrolledTo = { x: viewport.scrollLeft, y: viewport.scrollTop };
    }
    this.#onChange();
  }

  /** @param {ReviewSize} size @param {ReviewBox | null} region */
  #factorFor(size, region) {
    const whole = Math.min(this.#factorToFit(size), Zoom.#largestFit / this.#scale);
    if (!region) return whole;
    const close = Math.min(this.#factorToFit(region) * Zoom.#regionShare, Zoom.#largestForChange / this.#scale);
    return Math.max(whole, close);
  }

  /** @param {ReviewSize} size */
  #factorToFit(size) {
    // These sizes include the scroll bars, which go away once the sheet fits. They are rounded, hence the extra pixel.
    const { offsetWidth, offsetHeight } = this.#viewports[0];
    const room = (/** @type {number} */ length) => Math.max(length - 2 * Zoom.margin - 1, 1);
    return Math.min(room(offsetWidth) / size.width, room(offsetHeight) / size.height);
  }

  /** @param {HTMLElement} leader */
  #follow(leader) {
    const { scrollLeft: x, scrollTop: y, clientWidth, clientHeight } = leader;
    if (!leader.isConnected || (x === this.#scrolledTo.x && y === this.#scrolledTo.y)) return;
    this.#scrolledTo = { x, y };
    if (leader.scrollWidth > clientWidth) this.#centre.x = (x + clientWidth / 2 - Zoom.margin) / this.#factor;
    if (leader.scrollHeight > clientHeight) this.#centre.y = (y + clientHeight / 2 - Zoom.margin) / this.#factor;
    for (const viewport of this.#viewports) {
      if (viewport !== leader) viewport.scrollTo(x, y);
    }
  }

  /** A pinch on a trackpad arrives as a wheel with Control. @param {WheelEvent} event @param {HTMLElement} viewport */
  #pinch(event, viewport) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const travelToDouble = 70;
    const travel = Math.min(Math.max(event.deltaY, -travelToDouble / 2), travelToDouble / 2);
    const bounds = viewport.getBoundingClientRect();
    this.multiply(2 ** (-travel / travelToDouble), {
      x: event.clientX - bounds.left - viewport.clientWidth / 2,
      y: event.clientY - bounds.top - viewport.clientHeight / 2,
    });
  }
}
