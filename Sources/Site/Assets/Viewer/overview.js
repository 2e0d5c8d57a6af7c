// Every listed change as a card, for skimming. Only the cards in view hold pictures.

class ReviewOverview {
  /** A card that only scrolls past asks for nothing. */
  static #settleMilliseconds = 80;

  element = makeElement("div", "overview");
  #loadImages;
  #infoOf;
  #onChoose;
  /** @type {ReviewChange[]} */
  #drawn = [];
  /** @type {Map<ReviewChange, HTMLElement>} */
  #cards = new Map();
  /** By the element that holds its pictures. @type {WeakMap<Element, ReviewChange>} */
  #changes = new WeakMap();
  /** @type {Set<Element>} */
  #inView = new Set();
  #observer = new IntersectionObserver((entries) => this.#noteVisibility(entries), {
    root: this.element,
    rootMargin: "50% 0px",
  });

  /**
   * @param {ReviewOptions["loadImages"]} loadImages @param {ChangeListing["infoOf"]} infoOf
   * @param {(change: ReviewChange) => void} onChoose
   */
  constructor(loadImages, infoOf, onChoose) {
    this.#infoOf = infoOf;
    this.#loadImages = loadImages;
    this.#onChoose = onChoose;
  }

  /** @param {ReviewChange[]} changes @param {ReviewChange} current */
  show(changes, current) {
    if (changes !== this.#drawn) this.#draw(changes);
    const previous = this.element.querySelector("[aria-current]");
    const card = this.#cards.get(current);
    if (!card) return;
    const hadFocus = previous === document.activeElement;
    previous?.removeAttribute("aria-current");
    previous?.setAttribute("tabindex", "-1");
    card.ariaCurrent = "true";
    card.tabIndex = 0;
    card.scrollIntoView({ block: "nearest" });
    if (hadFocus) card.focus({ preventScroll: true });
  }

  /** @param {ReviewChange[]} changes */
  #draw(changes) {
    this.#drawn = changes;
    this.#observer.disconnect();
    this.#inView.clear();
    this.#cards = new Map(changes.map((change) => [change, this.#card(change)]));
    setChildren(this.element, [...this.#cards.values()]);
  }

  /** @param {ReviewChange} change */
  #card(change) {
    const frame = makeElement("span", "thumbnail");
    frame.classList.toggle("dark", change.dark);
    this.#changes.set(frame, change);
    this.#observer.observe(frame);
    const card = makeButton("", () => this.#onChoose(change), { className: `card ${change.status}` });
    const group = this.#infoOf(change);
    const count = group && group.paths.length > 1 ? `${group.paths.length} × ` : "";
    const outcome = makeElement("b", "", count, ...withSwatches(group?.summary ?? describeBriefly(change)));
    setChildren(card, [
      frame,
      makeElement("small", "", componentOf(change)),
      makeElement("strong", "", change.name ?? fileNameOf(change.path)),
      makeElement("small", "", change.label),
      makeElement("small", "", outcome),
    ]);
    card.title = change.path;
    card.tabIndex = -1;
    return card;
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #noteVisibility(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) {
        this.#inView.add(target);
        setTimeout(() => this.#fill(target), ReviewOverview.#settleMilliseconds);
      } else {
        this.#inView.delete(target);
        target.replaceChildren();
      }
    }
  }

  /** @param {Element} frame */
  async #fill(frame) {
    const change = this.#changes.get(frame);
    if (!change || !this.#inView.has(frame)) return;
    // Opening the change tells why it has no picture.
    const urls = await this.#loadImages(change).catch(() => null);
    if (!this.#inView.has(frame)) return;
    const picture = urls?.after ?? urls?.before;
    if (!picture) return frame.replaceChildren("No picture");
    // The mask of a resized image has another shape, and would not line up.
    const mask = isResized(change) ? null : urls?.mask;
    const layers = [picture, mask].map((src) => src && Object.assign(new Image(), { src, alt: "", decoding: "async" }));
    setChildren(frame, layers);
  }
}
