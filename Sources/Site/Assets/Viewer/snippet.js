// Draws a story's code, with the lines that were removed and added.

/** @typedef {{ index: number, kind: "kept" | "removed" | "added" }} SnippetLine A removed line's index is the old one. */

/** The server's pieces, cut at each line's end. @param {ReviewPiece[]} pieces */
function piecesByLine(pieces) {
  /** @type {ReviewPiece[][]} */
  const lines = pieces.length > 0 ? [[]] : [];
  for (const { kind, text } of pieces) {
    for (const [index, part] of text.split(/\r?\n/).entries()) {
      if (index > 0) lines.push([]);
      lines[lines.length - 1].push({ kind, text: part });
    }
  }
  return lines;
}

/** @param {ReviewPiece[]} line */
function textOfPieces(line) {
  return line.map(({ text }) => text).join("");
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
      lines.push({ index: j++, kind: "kept" });
      i++;
    } else if (!table || table[i + 1][j] >= table[i][j + 1]) {
      lines.push({ index: i++, kind: "removed" });
    } else {
      lines.push({ index: j++, kind: "added" });
    }
  }
  while (i < old.length) lines.push({ index: i++, kind: "removed" });
  while (j < current.length) lines.push({ index: j++, kind: "added" });
  return lines;
}

/** @param {ReviewPiece[]} pieces @param {SnippetLine["kind"]} kind */
function drawSnippetLine(pieces, kind) {
  const tags = /** @type {const} */ ({ kept: "span", removed: "del", added: "ins" });
  const parts = pieces.map((piece) => (piece.kind ? makeElement("span", piece.kind, piece.text) : piece.text));
  const line = makeElement(tags[kind], "line", ...parts, "\n");
  // What wraps is indented a little further than its line, as in an editor.
  const deepestHang = 16;
  const text = textOfPieces(pieces);
  const indentation = text.length - text.trimStart().length;
  line.style.setProperty("--hang", `${Math.min(indentation + 2, deepestHang)}ch`);
  return line;
}

/**
 * @param {ReviewPiece[]} pieces @param {ReviewPiece[]} oldPieces
 * @param {{ context?: number }} [options] With `context`, only so many lines are kept around each edit.
 */
function drawSnippet(pieces, oldPieces, { context = Number.POSITIVE_INFINITY } = {}) {
  const current = piecesByLine(pieces);
  const old = piecesByLine(oldPieces);
  const lines = compareLines(old.map(textOfPieces), current.map(textOfPieces));
  const isShown = lines.map((_, place) => {
    if (place === 0 || context === Number.POSITIVE_INFINITY) return true;
    return lines.slice(Math.max(0, place - context), place + context + 1).some(({ kind }) => kind !== "kept");
  });
  const block = makeElement("pre", "snippet");
  setChildren(
    block,
    lines.map(({ index, kind }, place) => {
      if (isShown[place]) return drawSnippetLine((kind === "removed" ? old : current)[index], kind);
      return isShown[place - 1] && drawSnippetLine([{ kind: "comment", text: "⋯" }], "kept");
    }),
  );
  return block;
}
