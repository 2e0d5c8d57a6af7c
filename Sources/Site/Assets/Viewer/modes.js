// The ways to compare two versions of an image. Each lays pictures on one or two sheets of the same size.

/**
 * @typedef {"side" | "slider" | "blink" | "difference"} ModeName
 * @typedef {{ caption: Child[], layers: HTMLElement[] } | { caption: Child[], message: string }} PaneContent
 */

/** @type {{ name: ModeName, label: string }[]} */
const reviewModes = [
  { name: "side", label: "Side by side" },
  { name: "slider", label: "Slider" },
  { name: "blink", label: "Blink" },
  { name: "difference", label: "Difference" },
];

/** The pictures of one change. */
class Comparison {
  /** @param {ReviewChange} change @param {Pictures} pictures */
  constructor(change, pictures) {
    this.change = change;
    this.pictures = pictures;
    const sizes = this.#sides.map((side) => this.#sizeOf(side)).filter((size) => size !== null);
    /** Covers both versions, in pixels. */
    this.size = {
      width: Math.max(1, ...sizes.map((size) => size.width)),
      height: Math.max(1, ...sizes.map((size) => size.height)),
    };
    this.hasPicture = sizes.length > 0;
    this.hasBoth = sizes.length === 2;
  }

  /** @returns {("before" | "after")[]} */
  get #sides() {
    const { status, before } = this.change;
    if (status === "removed") return ["before"];
    if (status === "added" || status === "renamed") return ["after"];
    const isNewAndUnreadable = status === "unreadable" && !before && this.change.sources?.before === null;
    return isNewAndUnreadable ? ["after"] : ["before", "after"];
  }

  /** @param {"before" | "after"} side @returns {ReviewSize | null} */
  #sizeOf(side) {
    const picture = this.pictures[side];
    return typeof picture === "string" ? null : { width: picture.naturalWidth, height: picture.naturalHeight };
  }

  /** @param {ModeName} mode */
  supports(mode) {
    if (mode === "side") return true;
    return this.hasBoth && (mode !== "difference" || typeof this.pictures.mask !== "string");
  }

  /** @param {ModeName} mode One that it supports. @returns {PaneContent[]} */
  panes(mode) {
    if (mode === "side") return this.#sides.map((side) => this.#paneOf(side));
    if (mode === "difference") {
      const layers = [this.#layer("after"), this.#layer("mask"), ...this.#outline()];
      return [
        { caption: [makeElement("span", "", makeElement("b", "", "Changed pixels"), "over the new image")], layers },
      ];
    }
    const layers = [this.#layer("before"), this.#layer("after")];
    if (mode === "slider") layers.push(makeElement("div", "divider"));
    return [{ caption: [this.#caption("before"), this.#caption("after")], layers }];
  }

  /** @param {"before" | "after"} side @returns {PaneContent} */
  #paneOf(side) {
    const picture = this.pictures[side];
    const caption = [this.#caption(side)];
    if (typeof picture === "string") return { caption, message: picture };
    return { caption, layers: [this.#layer(side), ...this.#outline()] };
  }

  /** @param {"before" | "after"} side */
  #caption(side) {
    const size = this.change[side] ?? this.#sizeOf(side);
    const name = makeElement("b", "", side === "before" ? "Before" : "After");
    return makeElement("span", side, name, size && describeSize(size));
  }

  /** A layer covers the sheet, so that a smaller version hides the larger one below it. @param {keyof Pictures} name */
  #layer(name) {
    const picture = this.pictures[name];
    if (typeof picture === "string") return makeElement("div", "");
    picture.alt = { before: "Before", after: "After", mask: "Changed pixels" }[name];
    setShareOfSize(picture, { width: picture.naturalWidth, height: picture.naturalHeight }, this.size);
    return makeElement("div", `layer ${name}`, picture);
  }

  /** A frame around the changed pixels, unless they are nearly everywhere. */
  #outline() {
    const largestShare = 0.6;
    const { box } = this.change;
    if (!box || box.width * box.height > largestShare * this.size.width * this.size.height) return [];
    const outline = makeElement("div", "outline");
    outline.style.left = `${(100 * box.x) / this.size.width}%`;
    outline.style.top = `${(100 * box.y) / this.size.height}%`;
    setShareOfSize(outline, box, this.size);
    return [outline];
  }
}
