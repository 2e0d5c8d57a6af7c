extension Array {
  @inlinable
  package subscript(safe index: Int) -> Element? { index >= 0 && index < count ? self[index] : nil }

  /// `Dictionary(grouping:by:)` that hashes once for each run of equal keys, which pays where the array is sorted.
  @inlinable
  package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [Key: [Element]] {
    var groups: [Key: [Element]] = [:]
    var rest = self[...]
    while let first = rest.first.map(key) {
      let run = rest.dropFirst().prefix { key($0) == first }.count + 1
      groups[first, default: []] += rest.prefix(run)
      rest = rest.dropFirst(run)
    }
    return groups
  }
}

extension Sequence where Element: Hashable {
  /// The elements without repeats, in their first order.
  @inlinable
  package func uniqued() -> [Element] {
    var seen = Set<Element>()
    return filter { seen.insert($0).inserted }
  }
}

extension Collection {
  /// The element, if there is exactly one.
  @inlinable
  package var only: Element? { count == 1 ? first : nil }
}

extension RandomAccessCollection where Index == Int {
  /// Binary search for the first element that passes; those that fail must all come first.
  @inlinable
  package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var (low, high) = (startIndex, endIndex)
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

/// `start..<end`, but empty where that would trap.
@inlinable
package func span(_ start: Int, _ end: Int) -> Range<Int> { start..<max(start, end) }

extension Array {
  /// Sorted by the bytes of a key. The keys are packed first, since comparing strings in place counts references.
  @inlinable
  package func sorted(byBytesOf key: (Element) -> String) -> [Element] {
    byteOrder(of: map(key)).map { self[$0] }
  }
}

@usableFromInline
func byteOrder(of keys: [String]) -> [Int] {
  var (packed, starts) = ([UInt8](), [0])
  for key in keys {
    key.withBytes { packed += $0 }
    starts.append(packed.count)
  }
  return packed.withUnsafeBufferPointer { bytes in
    starts.withUnsafeBufferPointer { starts in
      // The sort is stable, so equal keys keep their order.
      keys.indices.sorted { left, right in
        UnsafeBufferPointer(rebasing: bytes[starts[left]..<starts[left + 1]])
          .precedes(UnsafeBufferPointer(rebasing: bytes[starts[right]..<starts[right + 1]]))
      }
    }
  }
}
