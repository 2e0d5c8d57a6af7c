extension Array {
  /// Nil for an index outside the array.
  @inlinable
  package subscript(safe index: Int) -> Element? { index >= 0 && index < count ? self[index] : nil }

  /// `Dictionary(grouping:by:)` that hashes once for each run of equal keys, which pays where the array is sorted.
  @inlinable
  package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [Key: [Element]] {
    var groups: [Key: [Element]] = [:]
    var rest = self[...]
    while let first = rest.first {
      let runKey = key(first)
      let followers = rest.dropFirst().prefix { key($0) == runKey }
      let runLength = 1 + followers.count
      groups[runKey, default: []] += rest.prefix(runLength)
      rest = rest.dropFirst(runLength)
    }
    return groups
  }
}

extension Sequence where Element: Hashable {
  /// The elements without repeats, in their first order.
  @inlinable
  package func uniqued() -> [Element] {
    // So few are compared faster than they are hashed.
    let shortList = 8
    let elements = Array(self)
    if elements.count <= 1 { return elements }
    if elements.count <= shortList {
      var kept: [Element] = []
      for element in elements where !kept.contains(element) { kept.append(element) }
      return kept
    }
    var seen = Set<Element>()
    return elements.filter { seen.insert($0).inserted }
  }
}

extension Collection {
  /// An array with no spare room, to be kept. `Array(_:)` could share a larger buffer.
  @inlinable
  package var compacted: [Element] { map { $0 } }

  /// The element, if there is exactly one.
  @inlinable
  package var only: Element? { count == 1 ? first : nil }
}

extension RandomAccessCollection where Index == Int {
  /// Binary search for the first element that passes; those that fail must all come first.
  @inlinable
  package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var low = startIndex
    var high = endIndex
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) {
        high = middle
      } else {
        low = middle + 1
      }
    }
    return low
  }
}

/// `start..<end`, but empty where that would trap.
@inlinable
package func span(_ start: Int, _ end: Int) -> Range<Int> { start..<max(start, end) }

/// How many leading elements are the same.
@inlinable
package func sharedPrefixCount<Element: Equatable>(_ one: some Sequence<Element>, _ other: some Sequence<Element>)
  -> Int
{
  zip(one, other).prefix { $0 == $1 }.count
}

extension Sequence {
  /// The first element for each key, in their order.
  package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}

extension Sequence where Element: Hashable {
  /// How often each element occurs.
  @inlinable
  package var occurrences: [Element: Int] { Dictionary(lazy.map { ($0, 1) }, uniquingKeysWith: +) }
}
