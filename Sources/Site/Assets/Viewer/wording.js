// What the viewer says about a change.

/** @param {number} count @param {string} noun */
function countedNoun(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The server's notes are clauses. @param {string} clause */
function asSentence(clause) {
  const capitalised = clause.charAt(0).toUpperCase() + clause.slice(1);
  return capitalised.endsWith(".") ? capitalised : `${capitalised}.`;
}

/** Sets what is between backticks as code. @param {string} text @returns {Child[]} */
function withCodeSpans(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? makeElement("code", "", part) : part));
}

/** Puts a sample before each colour in a group's summary. @param {string} text @returns {Child[]} */
function withSwatches(text) {
  return text.split(/(#[0-9A-F]{6,8})/).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    const swatch = makeElement("span", "swatch");
    swatch.style.background = part;
    return [swatch, part];
  });
}

/** @param {string} path */
function fileNameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {ReviewSize} size */
function describeSize(size) {
  return `${size.width} × ${size.height}`;
}

/** @param {ReviewChange} change */
function isResized({ before, after }) {
  if (!before || !after) return false;
  return before.width !== after.width || before.height !== after.height;
}

/** The share of the pixels that changed, rounded down as the command line does. @param {ReviewChange} change */
function describeShare({ changedPixels, after }) {
  if (!changedPixels || !after) return null;
  const thousandths = Math.floor((1000 * changedPixels) / (after.width * after.height));
  return thousandths === 0 ? "<0.1%" : `${(thousandths / 10).toFixed(1)}%`;
}

/** A word or a figure for the list. @param {ReviewChange} change */
function describeBriefly(change) {
  if (change.changedPixels === 0 && change.note) return "profile";
  if (change.status !== "changed") return change.status;
  if (isResized(change)) return "resized";
  return describeShare(change) ?? "bytes";
}

/** @param {ReviewSize} before @param {ReviewSize} after */
function describeResizing(before, after) {
  const wider = after.width - before.width;
  const taller = after.height - before.height;
  const parts = [];
  if (wider !== 0) parts.push(`${countedNoun(Math.abs(wider), "pixel")} ${wider > 0 ? "wider" : "narrower"}`);
  if (taller !== 0) parts.push(`${countedNoun(Math.abs(taller), "pixel")} ${taller > 0 ? "taller" : "shorter"}`);
  return parts.join(" and ");
}

/** @param {ReviewChange} change @returns {string | null} */
function describeOutcome(change) {
  const { status, before, after, changedPixels, box } = change;
  if (status === "renamed") return `the same image was ${change.oldPath}`;
  if (status === "noise") return "no pixel differs by more than the noise limit";
  if (status === "identical") return "every pixel is the same";
  if (status !== "changed") return null;
  if (before && after && isResized(change)) return describeResizing(before, after);
  if (!changedPixels) return null;
  const region = box ? `, within ${describeSize(box)}` : "";
  return `${countedNoun(changedPixels, "pixel")} (${describeShare(change)})${region}`;
}

/** @param {ReviewChange} change */
function describeFully(change) {
  const clauses = [describeOutcome(change), change.note].filter((clause) => clause !== null);
  return clauses.map(asSentence).join(" ");
}

/** A comparison that left something out must not read as a clean one. @param {ReviewResult} result */
function describeNoChange({ empty, unpaired, uncompared }) {
  if (empty) return "Nothing to compare.";
  return unpaired.length + uncompared.length > 0 ? "No change in what could be compared." : "No snapshot changed.";
}
