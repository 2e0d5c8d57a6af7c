// These work on UTF-8, because `Character` operations are tens of times slower and join CR with LF.
//
// So they differ from the standard library outside ASCII. It takes `é` and `e` with a combining accent for the same
// character. To these helpers the two differ, and the second one starts with `e`.
extension String {
  /// Invalid UTF-8 becomes U+FFFD.
  @inlinable
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  @inlinable
  package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    // `withUTF8` needs a copy, which counts references. Only a string from Objective-C has no bytes to lend.
    utf8.withContiguousStorageIfAvailable(body) ?? Array(utf8).withUnsafeBufferPointer(body)
  }

  package var isASCII: Bool { withBytes { $0.isASCII } }

  /// The rest, if this starts with the bytes of `prefix`.
  ///
  /// `hasPrefix` also accepts another Unicode form of the prefix, so it can be true where this is nil. For the names
  /// of files, whose form the disk may change, use `withoutDiskPrefix`.
  package func withoutPrefix(_ prefix: String) -> String? {
    withBytes { bytes in
      guard prefix.withBytes({ bytes.has($0, at: 0) }) else { return nil }
      return bytes.text(prefix.utf8.count..<bytes.count)
    }
  }

  /// The rest, if this ends with the bytes of `suffix`. `hasSuffix` also accepts another Unicode form of it.
  @usableFromInline
  package func withoutSuffix(_ suffix: String) -> String? {
    withBytes { bytes in
      let start = bytes.count - suffix.utf8.count
      guard suffix.withBytes({ bytes.has($0, at: start) }) else { return nil }
      return bytes.text(0..<start)
    }
  }

  /// Whether the bytes of `part` occur. `contains` also accepts another Unicode form, and only whole characters.
  package func includes(_ part: String) -> Bool {
    withBytes { bytes in
      part.withBytes { bytes.offset(of: $0, searching: .forwards) != nil }
    }
  }

  /// The text on each side of the first `separator`, which is matched by its bytes.
  package func cut(atFirst separator: String) -> (before: String, after: String)? {
    cut(at: separator, searching: .forwards)
  }

  /// The text on each side of the last `separator`, which is matched by its bytes.
  package func cut(atLast separator: String) -> (before: String, after: String)? {
    cut(at: separator, searching: .backwards)
  }

  /// Replaces the bytes of `part`, and leaves any other Unicode form of it.
  package func replacingAll(_ part: String, with replacement: String) -> String {
    withBytes { bytes in
      part.withBytes { needle in
        var result: [UInt8] = []
        var rest = bytes
        while !needle.isEmpty, let found = rest.offset(of: needle, searching: .forwards) {
          result += rest[..<found]
          result += replacement.utf8
          rest = UnsafeBufferPointer(rebasing: rest[(found + needle.count)...])
        }
        return String(utf8: result + rest)
      }
    }
  }

  /// The parts between an ASCII separator, without the empty ones.
  package func pieces(_ separator: Unicode.Scalar) -> [String] {
    let byte = UInt8(truncatingIfNeeded: separator.value)
    return withBytes { bytes in
      var pieces: [String] = []
      var start = 0
      while start < bytes.count {
        let end = bytes[start...].firstIndex(of: byte) ?? bytes.count
        if end > start { pieces.append(bytes.text(start..<end)) }
        start = end + 1
      }
      return pieces
    }
  }

  /// Lines ended by LF, CRLF or CR, empty ones included.
  package var lines: [String] {
    let bytes = Array(utf8)
    var lines: [String] = []
    var start = 0
    while start <= bytes.count {
      let end = bytes.lineEnd(from: start)
      lines.append(bytes.withUnsafeBufferPointer { $0.text(start..<end) })
      start = bytes.afterLineBreak(at: end)
    }
    return lines
  }

  /// Without ASCII spaces and control characters at either end.
  package var trimmed: String {
    withBytes { bytes in
      guard let first = bytes.firstIndex(where: { !$0.isSpaceOrControl }),
        let last = bytes.lastIndex(where: { !$0.isSpaceOrControl })
      else { return "" }
      return bytes.text(first..<last + 1)
    }
  }

  package var nonEmpty: String? { isEmpty ? nil : self }

  /// The value of a run of ASCII digits. `Int.init` would also take a sign.
  package var asNumber: Int? { utf8.allSatisfy(\.isDigit) ? Int(self) : nil }

  private func cut(at separator: String, searching direction: SearchDirection) -> (before: String, after: String)? {
    withBytes { bytes in
      guard let start = separator.withBytes({ bytes.offset(of: $0, searching: direction) }) else { return nil }
      let end = start + separator.utf8.count
      return (before: bytes.text(0..<start), after: bytes.text(end..<bytes.count))
    }
  }
}

private enum SearchDirection {
  case forwards, backwards
}

extension UnsafeBufferPointer<UInt8> {
  @inline(__always)
  fileprivate func text(_ range: Range<Int>) -> String { String(utf8: Self(rebasing: self[range])) }

  fileprivate func offset(of needle: Self, searching direction: SearchDirection) -> Int? {
    guard let firstByte = needle.first else { return 0 }
    let lastStart = count - needle.count
    guard lastStart >= 0 else { return nil }
    for step in 0...lastStart {
      let start = direction == .forwards ? step : lastStart - step
      if self[start] == firstByte, has(needle, at: start) { return start }
    }
    return nil
  }
}
