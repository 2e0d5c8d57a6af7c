// Which changes are listed, and in what order.

/** @type {ReviewStatus[]} */
const reviewStatuses = ["changed", "added", "removed", "renamed", "unreadable", "noise", "identical"];

/**
 * `stories` are the listed ones, and `changes` all that pass the filters. Changes that cannot be seen have no `info`.
 * @typedef {{ info?: ReviewGroup, changes: ReviewChange[], stories: ReviewChange[][] }} ListedGroup
 */

/** Nobody can see such a change, so it is folded away. @param {ReviewChange} change */
function isInvisible(change) {
  return change.group === null;
}

/** An image with no story goes under its folder. @param {ReviewChange} change */
function componentOf(change) {
  return change.component ?? change.path.split("/").at(-2) ?? "No story";
}

/**
 * The groups are in the order of their first members.
 * @template T @param {T[]} items @param {(item: T) => string} keyOf
 */
function groupInOrder(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** @param {ReviewChange[]} changes */
function groupByStory(changes) {
  return [...groupInOrder(changes, (change) => change.story ?? change.path).values()];
}

/** The changes of a result, as the filters leave them. */
class ChangeListing {
  query = "";
  /** @type {ReviewStatus | null} */
  status = null;
  isUnfolded = false;
  /** @type {ReviewChange[]} */
  all = [];
  /** @type {ListedGroup[]} */
  groups = [];
  /** Those that pass the filters but cannot be seen. @type {ReviewChange[]} */
  folded = [];
  /** Empty until they are unfolded. @type {ListedGroup[]} */
  unfoldedGroups = [];
  /** Every listed change, from top to bottom. @type {ReviewChange[]} */
  shown = [];
  /** @type {Map<number | null, ReviewGroup>} */
  #infos = new Map();
  /** The images of the groups that list more than their first. A group's id changes with a result. @type {Set<string>} */
  #opened = new Set();
  /** @type {string[]} */
  #searchTexts = [];

  /** @param {ReviewResult} result */
  setResult({ changes, groups }) {
    this.all = changes;
    this.#infos = new Map(groups.map((group) => [group.id, group]));
    this.#searchTexts = changes.map((change) => {
      const { summary, heading } = this.infoOf(change) ?? {};
      const names = [...(change.details?.views ?? []), ...change.causes.map((cause) => cause.name)];
      const remarks = [change.details?.oldSnippet != null && "edited", change.unexplained && "unexplained"];
      const words = [
        change.title,
        change.label,
        change.path,
        change.oldPath,
        describeBriefly(change),
        summary,
        heading,
      ];
      return folded([...words, ...remarks, ...names].filter(Boolean).join(" "));
    });
    if (!changes.some((change) => change.status === this.status)) this.status = null;
    this.applyFilters();
  }

  /** @param {ReviewChange} change */
  infoOf(change) {
    return this.#infos.get(change.group);
  }

  /** @param {ReviewChange} change */
  groupOf(change) {
    return [...this.groups, ...this.unfoldedGroups].find((group) => group.changes.includes(change));
  }

  /** A search lists all that it finds. @param {ReviewGroup | undefined} info */
  isOpen(info) {
    return !info || this.query !== "" || this.#opened.has(info.paths[0]);
  }

  /** @param {ReviewGroup} info */
  toggle(info) {
    this.#setOpen(info, !this.#opened.has(info.paths[0]));
  }

  /** @param {ReviewGroup} info @param {boolean} isOpen */
  #setOpen(info, isOpen) {
    for (const path of info.paths) {
      if (isOpen) this.#opened.add(path);
      else this.#opened.delete(path);
    }
  }

  applyFilters() {
    const words = searchWords(this.query);
    const found = this.all.filter((_, index) => words.every((word) => this.#searchTexts[index].includes(word)));
    const listed = found.filter((change) => (this.status ? change.status === this.status : !isInvisible(change)));
    this.folded = this.status ? [] : found.filter(isInvisible);
    this.groups = this.#gather(listed);
    this.unfoldedGroups = this.isUnfolded ? this.#gather(this.folded) : [];
    this.shown = [...this.groups, ...this.unfoldedGroups].flatMap((group) => group.stories.flat());
  }

  /** The server gives the groups in the order of a review. @param {ReviewChange[]} all @returns {ListedGroup[]} */
  #gather(all) {
    return [...groupInOrder(all, (change) => String(change.group)).values()].map((changes) => {
      const info = this.infoOf(changes[0]);
      return { info, changes, stories: groupByStory(this.isOpen(info) ? changes : changes.slice(0, 1)) };
    });
  }

  /** Drops the filters, so that this change is listed. @param {ReviewChange} change */
  reveal(change) {
    const info = this.infoOf(change);
    this.query = "";
    this.status = null;
    if (!info) this.isUnfolded = true;
    else if (info.paths[0] !== change.path) this.#setOpen(info, true);
    this.applyFilters();
  }

  /**
   * The first change of the next or the previous group.
   * @param {ReviewChange} change @param {1 | -1} step @returns {ReviewChange | undefined}
   */
  neighbouringGroup(change, step) {
    const groups = [...this.groups, ...this.unfoldedGroups];
    return groups[groups.findIndex((group) => group.changes.includes(change)) + step]?.changes[0];
  }
}
