/// A word that may have been meant.
package struct SpellingCandidate {
  package let text: String
  /// How many edits it is from what was written, ignoring case.
  package let distance: Int
}

/// Comparing takes quadratic time, so only the start of an absurdly long word counts.
private let comparedBytes = 96

/// With more than one slip in about three letters, a word is a different word.
private let lettersPerSlip = 3

/// The candidate closest to `word`, if one is close enough to be what was meant.
package func nearestSpelling(to word: String, among candidates: some Sequence<String>) -> String? {
  let tolerance = max(1, (word.count + 1) / lettersPerSlip)
  return bySpelling(closestTo: word, among: candidates).first { $0.distance <= tolerance }?.text
}

/// All candidates, the closest first.
package func bySpelling(closestTo word: String, among candidates: some Sequence<String>) -> [SpellingCandidate] {
  let target = comparable(word)
  let measured = candidates.map { SpellingCandidate(text: $0, distance: editDistance(target, comparable($0))) }
  return measured.sorted { ($0.distance, $0.text) < ($1.distance, $1.text) }
}

private func comparable(_ word: String) -> [UInt8] { Array(word.lowercased().utf8.prefix(comparedBytes)) }

/// Insertions, deletions, substitutions and swaps of neighbours each cost one.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  // The last three rows of the table of distances between the starts of `left` and those of `right`.
  var previous = Array(0...right.count)
  var older = previous
  var current = previous
  for (row, byte) in left.enumerated() {
    current[0] = row + 1
    for (column, other) in right.enumerated() {
      let substitution = previous[column] + (byte == other ? 0 : 1)
      let deletion = previous[column + 1] + 1
      let insertion = current[column] + 1
      var cost = min(substitution, deletion, insertion)
      let isSwapped = row > 0 && column > 0 && byte == right[column - 1] && left[row - 1] == other
      if isSwapped { cost = min(cost, older[column - 1] + 1) }
      current[column + 1] = cost
    }
    swap(&older, &previous)
    swap(&previous, &current)
  }
  return previous[right.count]
}
