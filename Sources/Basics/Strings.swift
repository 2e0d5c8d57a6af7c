// These work on UTF-8, because `Character` operations are tens of times slower and join CR with LF.
extension String {
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  package func withoutPrefix(_ prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(utf8: utf8.dropFirst(prefix.utf8.count)) : nil
  }

  package func withoutSuffix(_ suffix: String) -> String? {
    guard utf8.count >= suffix.utf8.count, utf8.suffix(suffix.utf8.count).elementsEqual(suffix.utf8) else { return nil }
    return String(utf8: utf8.dropLast(suffix.utf8.count))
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

  /// The value of a run of ASCII digits. `Int.init` would also take a sign.
  package var asNumber: Int? { utf8.allSatisfy(\.isDigit) ? Int(self) : nil }

  /// Byte order, which is the same on every system and in every locale.
  package func precedes(_ other: String) -> Bool {
    withBytes { left in other.withBytes { left.lexicographicallyPrecedes($0) } }
  }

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

private func offset(of needle: UnsafeBufferPointer<UInt8>, in bytes: UnsafeBufferPointer<UInt8>, fromEnd: Bool) -> Int?
{
  guard let first = needle.first else { return 0 }
  let last = bytes.count - needle.count
  guard last >= 0 else { return nil }
  for step in 0...last {
    let start = fromEnd ? last - step : step
    if bytes[start] == first, bytes[start..<start + needle.count].elementsEqual(needle) { return start }
  }
  return nil
}

/// "1 story", "2 stories".
package func counted(_ count: Int, _ singular: String, _ plural: String? = nil) -> String {
  "\(count) \(count == 1 ? singular : plural ?? singular + "s")"
}
