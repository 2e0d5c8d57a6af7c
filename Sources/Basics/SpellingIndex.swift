/// Answers as `nearestSpelling` does, for many words among the same candidates, without comparing each with all.
package struct SpellingIndex {
  private struct Entry {
    let bytes: [UInt8]
    let text: String
  }

  /// The entries that share their first `length` bytes.
  private struct Branch {
    let entries: Range<Int>
    let length: Int
    let distances: EditDistances
  }

  /// In the order of their bytes, so that those which start alike lie together.
  private let entries: [Entry]

  package init(_ candidates: some Sequence<String>) {
    let unsorted = Set(candidates).map { Entry(bytes: comparable($0), text: $0) }
    entries = unsorted.sorted { one, other in
      one.bytes == other.bytes ? one.text < other.text : one.bytes.lexicographicallyPrecedes(other.bytes)
    }
  }

  /// Allows one more slip at a time, since a search costs less the fewer it allows.
  package func nearest(to word: String) -> String? {
    let root = Branch(entries: entries.indices, length: 0, distances: EditDistances(to: comparable(word)))
    for limit in 0...slipsAllowed(in: word) {
      if let nearest = candidates(below: root, within: limit).min() { return nearest }
    }
    return nil
  }

  private func candidates(below root: Branch, within limit: Int) -> [String] {
    var found: [String] = []
    var pending = [root]
    while let branch = pending.popLast() {
      if branch.distances.toWholeWord <= limit, let text = candidate(endingAt: branch) { found.append(text) }
      let bytes = branch.distances.nextBytes(within: limit) ?? nextBytes(in: branch)
      pending += bytes.compactMap { child(of: branch, after: $0) }
    }
    return found
  }

  private func candidate(endingAt branch: Branch) -> String? {
    guard let first = entries[branch.entries].first, first.bytes.count == branch.length else { return nil }
    return first.text
  }

  private func nextBytes(in branch: Branch) -> [UInt8] {
    var bytes: [UInt8] = []
    var rest = longerEntries(in: branch)
    while let byte = rest.first?.bytes[branch.length] {
      bytes.append(byte)
      let end = rest.partitionPoint { $0.bytes[branch.length] > byte }
      rest = rest[end...]
    }
    return bytes
  }

  private func child(of branch: Branch, after byte: UInt8) -> Branch? {
    let longer = longerEntries(in: branch)
    let start = longer.partitionPoint { $0.bytes[branch.length] >= byte }
    guard start < longer.endIndex, longer[start].bytes[branch.length] == byte else { return nil }
    let end = longer[start...].partitionPoint { $0.bytes[branch.length] > byte }
    var distances = branch.distances
    distances.append(byte)
    return Branch(entries: start..<end, length: branch.length + 1, distances: distances)
  }

  /// Those that end at the branch come first, and are rarely more than one.
  private func longerEntries(in branch: Branch) -> ArraySlice<Entry> {
    entries[branch.entries].drop { $0.bytes.count == branch.length }
  }
}
