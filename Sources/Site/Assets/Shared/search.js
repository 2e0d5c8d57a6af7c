// Searches ignore case and accents.

/** @param {string} text @returns {string} */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The words of a search, without case and accents. @param {string} query @returns {string[]} */
function searchWords(query) {
  return folded(query).split(/\s+/).filter(Boolean);
}
