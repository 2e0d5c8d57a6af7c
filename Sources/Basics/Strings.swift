// These work on UTF-8, because `Character` operations are tens of times slower and join CR with LF.
extension String {
  @inlinable
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  package func withoutPrefix(_ prefix: String) -> String? {
    withBytes { bytes in
      prefix.withBytes { bytes.has($0, at: 0) ? String(utf8: UnsafeBufferPointer(rebasing: bytes[$0.count...])) : nil }
    }
  }

  package func withoutSuffix(_ suffix: String) -> String? {
    withBytes { bytes in
      let start = bytes.count - suffix.utf8.count
      return suffix.withBytes { bytes.has($0, at: start) }
        ? String(utf8: UnsafeBufferPointer(rebasing: bytes[..<start])) : nil
    }
  }

  package func pieces(_ separator: Unicode.Scalar) -> [String] {
    let byte = UInt8(truncatingIfNeeded: separator.value)
    return withBytes { $0.split(separator: byte).map { String(utf8: UnsafeBufferPointer(rebasing: $0)) } }
  }

  /// Lines ended by LF, CRLF or CR, empty ones included.
  package var lines: [String] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.map(String.init)
  }

  package func cut(atFirst separator: String) -> (before: String, after: String)? { cut(separator, fromEnd: false) }

  package func cut(atLast separator: String) -> (before: String, after: String)? { cut(separator, fromEnd: true) }

  package func includes(_ part: String) -> Bool {
    withBytes { bytes in part.withBytes { offset(of: $0, in: bytes, fromEnd: false) != nil } }
  }

  package func replacingAll(_ part: String, with replacement: String) -> String {
    withBytes { bytes in
      part.withBytes { needle in
        var result: [UInt8] = []
        var rest = bytes
        while !needle.isEmpty, let found = offset(of: needle, in: rest, fromEnd: false) {
          result += rest[..<found]
          result += replacement.utf8
          rest = UnsafeBufferPointer(rebasing: rest[(found + needle.count)...])
        }
        return String(utf8: result + rest)
      }
    }
  }

  package var trimmed: String {
    guard let first = utf8.firstIndex(where: { $0 > 32 }), let last = utf8.lastIndex(where: { $0 > 32 }) else {
      return ""
    }
    return String(utf8: utf8[first...last])
  }

  package var nonEmpty: String? { isEmpty ? nil : self }

  package var firstLowercased: String { prefix(1).lowercased() + dropFirst() }

  package var firstUppercased: String { prefix(1).uppercased() + dropFirst() }

  /// The value of a run of ASCII digits. `Int.init` would also take a sign.
  package var asNumber: Int? { utf8.allSatisfy(\.isDigit) ? Int(self) : nil }

  /// Byte order, which is the same on every system and in every locale.
  package func precedes(_ other: String) -> Bool { withBytes { left in other.withBytes(left.precedes) } }

  @inlinable
  package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    var copy = self
    return copy.withUTF8(body)
  }

  private func cut(_ separator: String, fromEnd: Bool) -> (before: String, after: String)? {
    withBytes { bytes in
      guard let found = separator.withBytes({ offset(of: $0, in: bytes, fromEnd: fromEnd) }) else { return nil }
      return (
        String(utf8: UnsafeBufferPointer(rebasing: bytes[..<found])),
        String(utf8: UnsafeBufferPointer(rebasing: bytes[(found + separator.utf8.count)...]))
      )
    }
  }
}

extension UnsafeBufferPointer<UInt8> {
  @inline(__always)
  func precedes(_ other: Self) -> Bool {
    let shared = Swift.min(count, other.count)
    var index = 0
    while index < shared, self[index] == other[index] { index &+= 1 }
    return index == shared ? count < other.count : self[index] < other[index]
  }

  @inline(__always)
  func has(_ part: Self, at start: Int) -> Bool {
    guard start >= 0, start + part.count <= count else { return false }
    for index in 0..<part.count where self[start &+ index] != part[index] { return false }
    return true
  }
}

private func offset(of needle: UnsafeBufferPointer<UInt8>, in bytes: UnsafeBufferPointer<UInt8>, fromEnd: Bool) -> Int?
{
  guard let first = needle.first else { return 0 }
  let last = bytes.count - needle.count
  guard last >= 0 else { return nil }
  for step in 0...last {
    let start = fromEnd ? last - step : step
    if bytes[start] == first, bytes.has(needle, at: start) { return start }
  }
  return nil
}

/// "1 story", "2 stories".
package func counted(_ count: Int, _ singular: String, _ plural: String? = nil) -> String {
  "\(count) \(count == 1 ? singular : plural ?? singular + "s")"
}
