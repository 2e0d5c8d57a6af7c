// Order by bytes is the same on every system and in every locale.
extension String {
  /// Compares bytes. `<` compares normalised text, so the two can disagree outside ASCII.
  package func precedes(_ other: String) -> Bool {
    withBytes { bytes in other.withBytes(bytes.precedes) }
  }
}

/// The indexes of `keys` in sorted order. They are packed first, since comparing strings in place counts references.
func byteOrder(of keys: [String]) -> [Int] {
  var packed: [UInt8] = []
  var starts = [0]
  for key in keys {
    key.withBytes { packed += $0 }
    starts.append(packed.count)
  }
  return packed.withUnsafeBufferPointer { bytes in
    starts.withUnsafeBufferPointer { starts in
      keys.indices.sorted { left, right in
        let leftKey = UnsafeBufferPointer(rebasing: bytes[starts[left]..<starts[left + 1]])
        let rightKey = UnsafeBufferPointer(rebasing: bytes[starts[right]..<starts[right + 1]])
        return leftKey.precedes(rightKey)
      }
    }
  }
}

extension UnsafeBufferPointer<UInt8> {
  @inline(__always)
  func precedes(_ other: Self) -> Bool {
    let index = sharedByteCount(with: other)
    if index == count || index == other.count { return count < other.count }
    return self[index] < other[index]
  }
}
