// Which changes are listed, and in what order.

/** @type {ReviewStatus[]} */
const reviewStatuses = ["changed", "added", "removed", "renamed", "unreadable", "noise", "identical"];

/** @typedef {{ name: string, stories: ReviewChange[][] }} ComponentGroup */

/** Nobody can see such a change, so it is folded away. @param {ReviewChange} change */
function isInvisible(change) {
  // Under a new colour profile, which the note tells of, the same pixel values show as other colours.
  return (change.status === "noise" || change.status === "identical") && !change.note;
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

/** The server gives the largest change first, so its group comes first. @param {ReviewChange[]} changes */
function groupByComponent(changes) {
  return [...groupInOrder(changes, componentOf)].map(([name, members]) => {
    const stories = groupInOrder(members, (change) => change.story ?? change.path);
    return { name, stories: [...stories.values()] };
  });
}

/** The changes of a result, as the filters leave them. */
class ChangeListing {
  query = "";
  /** @type {ReviewStatus | null} */
  status = null;
  isUnfolded = false;
  /** @type {ReviewChange[]} */
  all = [];
  /** @type {ComponentGroup[]} */
  groups = [];
  /** Those that pass the filters but cannot be seen. @type {ReviewChange[]} */
  folded = [];
  /** Empty until they are unfolded. @type {ComponentGroup[]} */
  unfoldedGroups = [];
  /** Every listed change, from top to bottom. @type {ReviewChange[]} */
  shown = [];
  /** @type {string[]} */
  #searchTexts = [];

  /** @param {ReviewChange[]} changes */
  setChanges(changes) {
    this.all = changes;
    this.#searchTexts = changes.map((change) => {
      const views = change.details?.views ?? [];
      const remark = change.details?.oldSnippet == null ? "" : "edited";
      const words = [change.title, change.label, change.path, change.oldPath, describeBriefly(change), remark];
      return folded([...words, ...views].join(" "));
    });
    if (!changes.some((change) => change.status === this.status)) this.status = null;
    this.applyFilters();
  }

  applyFilters() {
    const words = searchWords(this.query);
    const found = this.all.filter((_, index) => words.every((word) => this.#searchTexts[index].includes(word)));
    if (this.status) {
      this.folded = [];
      this.groups = groupByComponent(found.filter((change) => change.status === this.status));
    } else {
      this.folded = found.filter(isInvisible);
      this.groups = groupByComponent(found.filter((change) => !isInvisible(change)));
    }
    this.unfoldedGroups = this.isUnfolded ? groupByComponent(this.folded) : [];
    this.shown = [...this.groups, ...this.unfoldedGroups].flatMap((group) => group.stories.flat());
  }

  /** Drops the filters, so that this change is listed. @param {ReviewChange} change */
  reveal(change) {
    this.query = "";
    this.status = null;
    if (isInvisible(change)) this.isUnfolded = true;
    this.applyFilters();
  }

  /**
   * The first change of the next or the previous component.
   * @param {ReviewChange} change @param {1 | -1} step @returns {ReviewChange | undefined}
   */
  neighbouringComponent(change, step) {
    const groups = [...this.groups, ...this.unfoldedGroups];
    const index = groups.findIndex((group) => group.stories.some((story) => story.includes(change)));
    return groups[index + step]?.stories[0][0];
  }
}
