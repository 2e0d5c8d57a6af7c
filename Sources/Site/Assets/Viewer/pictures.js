// Fetches and decodes the images of changes, and keeps the last few.

/**
 * An image that is ready to draw, or the reason why there is none.
 * @typedef {HTMLImageElement | string} Picture
 * @typedef {{ before: Picture, after: Picture, mask: Picture }} Pictures
 */

class PictureCache {
  /** Enough to step back and forth at once. A decoded screen takes over 10 MB. */
  static #capacity = 6;

  #loadImages;
  /** The most recently used comes last. @type {Map<ReviewChange, Promise<Pictures>>} */
  #entries = new Map();

  /** @param {ReviewOptions["loadImages"]} loadImages */
  constructor(loadImages) {
    this.#loadImages = loadImages;
  }

  /** @param {ReviewChange} change */
  get(change) {
    const pictures = this.#entries.get(change) ?? this.#load(change);
    this.#entries.delete(change);
    this.#entries.set(change, pictures);
    const [oldest] = this.#entries.keys();
    if (this.#entries.size > PictureCache.#capacity) this.#entries.delete(oldest);
    // A failure is not kept, so coming back tries again.
    pictures.catch(() => this.#entries.delete(change));
    return pictures;
  }

  /** @param {ReviewChange} change @returns {Promise<Pictures>} */
  async #load(change) {
    const urls = await this.#loadImages(change);
    const absence =
      change.status === "unreadable"
        ? "This image cannot be read."
        : "This image is not at hand. If it is in Git LFS, `git lfs fetch` with its revision downloads it.";
    const [before, after, mask] = await Promise.all(
      [urls.before, urls.after, urls.mask].map((url) => (url ? PictureCache.#decode(url) : absence)),
    );
    return { before, after, mask };
  }

  /** @param {string} url @returns {Promise<Picture>} */
  static async #decode(url) {
    const image = new Image();
    image.draggable = false;
    image.src = url;
    // Decoding ahead avoids a flash. It may be refused for a huge image that can still be drawn.
    await image.decode().catch(() => {});
    if (image.naturalWidth > 0) return image;
    const isHEIC = url.startsWith("data:image/heic") || url.endsWith(".heic");
    return isHEIC ? "This browser cannot show HEIC images. Safari can." : "This image cannot be shown.";
  }
}
