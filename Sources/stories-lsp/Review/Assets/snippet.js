// Draws a story's code, with the lines that were removed and added.

/** @typedef {{ text: string, kind: "kept" | "removed" | "added" }} SnippetLine */

const swiftKeywords =
  "as|async|await|case|catch|class|default|do|else|enum|false|for|func|guard|if|in|is|let|nil|private|return|self|" +
  "some|static|struct|switch|throws|true|try|var|while";

/** Each group is named for its CSS class. A line at a time is enough to colour a snippet. */
const swiftTokenPattern = new RegExp(
  [
    "(?<comment>//.*)",
    String.raw`(?<string>"(?:[^"\\]|\\.)*"?)`,
    String.raw`(?<member>(?<=\.)[a-z_]\w*)`,
    String.raw`(?<keyword>[@#]\w+|\b(?:${swiftKeywords})\b)`,
    String.raw`(?<number>\b\d[\d_]*(?:\.\d+)?)`,
    String.raw`(?<type>\b[A-Z]\w*)`,
  ].join("|"),
  "g",
);

/** @param {string} line @returns {Child[]} */
function highlightSwift(line) {
  const parts = [];
  let offset = 0;
  for (const match of line.matchAll(swiftTokenPattern)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? "";
    parts.push(line.slice(offset, match.index), makeElement("span", kind, match[0]));
    offset = match.index + match[0].length;
  }
  return [...parts, line.slice(offset)];
}

/**
 * `table[i][j]` is the length of the longest common subsequence of the lines from `i` and from `j` on.
 * @param {string[]} old @param {string[]} current
 */
function commonLineCounts(old, current) {
  const table = Array.from({ length: old.length + 1 }, () => new Uint32Array(current.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = current.length - 1; j >= 0; j--) {
      table[i][j] = old[i] === current[j] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
    }
  }
  return table;
}

/** @param {string[]} old @param {string[]} current @returns {SnippetLine[]} */
function compareLines(old, current) {
  // Beyond this, lines are paired only while they are equal.
  const largestTable = 4_000_000;
  const table = old.length * current.length <= largestTable ? commonLineCounts(old, current) : null;
  /** @type {SnippetLine[]} */
  const lines = [];
  let i = 0;
  let j = 0;
  while (i < old.length && j < current.length) {
    if (old[i] === current[j]) {
      lines.push({ text: old[i], kind: "kept" });
      i++;
      j++;
    } else if (!table || table[i + 1][j] >= table[i][j + 1]) {
      lines.push({ text: old[i++], kind: "removed" });
    } else {
      lines.push({ text: current[j++], kind: "added" });
    }
  }
  for (const text of old.slice(i)) lines.push({ text, kind: "removed" });
  for (const text of current.slice(j)) lines.push({ text, kind: "added" });
  return lines;
}

/** @param {SnippetLine} line */
function drawSnippetLine({ text, kind }) {
  const tags = /** @type {const} */ ({ kept: "span", removed: "del", added: "ins" });
  const line = makeElement(tags[kind], "line", ...highlightSwift(text), "\n");
  // What wraps is indented a little further than its line, as in an editor.
  const deepestHang = 16;
  const indentation = text.length - text.trimStart().length;
  line.style.setProperty("--hang", `${Math.min(indentation + 2, deepestHang)}ch`);
  return line;
}

/** @param {ReviewDetails} details */
function drawSnippet({ snippet, oldSnippet }) {
  const current = snippet.split(/\r?\n/);
  const lines = compareLines(oldSnippet?.split(/\r?\n/) ?? current, current);
  const block = makeElement("pre", "snippet");
  setChildren(block, lines.map(drawSnippetLine));
  return block;
}
