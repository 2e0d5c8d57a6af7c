/// The candidate closest to `word`, if one is close enough to be what was meant.
package func nearestSpelling(to word: String, among candidates: some Sequence<String>) -> String? {
  let tolerance = max(1, (word.count + 1) / 3)
  return bySpelling(closestTo: word, among: candidates).first { $0.distance <= tolerance }?.text
}

/// All candidates, the closest first.
package func bySpelling(closestTo word: String, among candidates: some Sequence<String>)
  -> [(text: String, distance: Int)]
{
  let comparable = { (text: String) in Array(text.lowercased().utf8.prefix(96)) }
  let target = comparable(word)
  return candidates.map { (text: $0, distance: editDistance(target, comparable($0))) }
    .sorted { ($0.distance, $0.text) < ($1.distance, $1.text) }
}

/// Insertions, deletions, substitutions and swaps of neighbours each cost one.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  var previous = Array(0...right.count)
  var (older, current) = (previous, previous)
  for (row, byte) in left.enumerated() {
    current[0] = row + 1
    for (column, other) in right.enumerated() {
      var cost = min(previous[column] + (byte == other ? 0 : 1), previous[column + 1] + 1, current[column] + 1)
      if row > 0, column > 0, byte == right[column - 1], left[row - 1] == other {
        cost = min(cost, older[column - 1] + 1)
      }
      current[column + 1] = cost
    }
    swap(&older, &previous)
    swap(&previous, &current)
  }
  return previous[right.count]
}
