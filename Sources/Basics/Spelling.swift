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
  let tolerance = slipsAllowed(in: word)
  return bySpelling(closestTo: word, among: candidates).first { $0.distance <= tolerance }?.text
}

/// All candidates, the closest first.
package func bySpelling(closestTo word: String, among candidates: some Sequence<String>) -> [SpellingCandidate] {
  let target = comparable(word)
  let measured = candidates.map { SpellingCandidate(text: $0, distance: editDistance(target, comparable($0))) }
  return measured.sorted { ($0.distance, $0.text) < ($1.distance, $1.text) }
}

func slipsAllowed(in word: String) -> Int { min(comparedBytes, max(1, (word.count + 1) / lettersPerSlip)) }

func comparable(_ word: String) -> [UInt8] { Array(word.lowercased().utf8.prefix(comparedBytes)) }

private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  var distances = EditDistances(to: right)
  for byte in left { distances.append(byte) }
  return distances.toWholeWord
}

/// How far a growing text is from each start of a word.
///
/// Insertions, deletions, substitutions and swaps of neighbours each cost one.
struct EditDistances {
  private let word: [UInt8]
  private var row: [Int]
  /// As it was before the last byte.
  private var previousRow: [Int]
  private var lastByte: UInt8?

  init(to word: [UInt8]) {
    self.word = word
    row = Array(0...word.count)
    previousRow = row
  }

  var toWholeWord: Int { row[word.count] }

  /// The bytes that can come next if the text is to end up within `limit` of the word. Nil if any can.
  func nextBytes(within limit: Int) -> [UInt8]? {
    if row.contains(where: { $0 < limit }) { return nil }
    return word.indices.filter { row[$0] == limit }.map { word[$0] }.uniqued()
  }

  mutating func append(_ byte: UInt8) {
    var next = row
    next[0] += 1
    for (column, other) in word.enumerated() {
      let substitution = row[column] + (byte == other ? 0 : 1)
      let deletion = row[column + 1] + 1
      let insertion = next[column] + 1
      var cost = min(substitution, deletion, insertion)
      let isSwapped = column > 0 && byte == word[column - 1] && lastByte == other
      if isSwapped { cost = min(cost, previousRow[column - 1] + 1) }
      next[column + 1] = cost
    }
    previousRow = row
    row = next
    lastByte = byte
  }
}
