import Basics

/// A value with its place in a `.strings` file, an Xcode project or JSON, which differ only in punctuation.
package struct PropertyText: Sendable {
  /// Of a string, with escapes resolved only so far as names need.
  package var text: String?
  /// Of an array.
  package var elements: [PropertyText] = []
  /// Of a dictionary, in the order of the file.
  package var pairs: [(key: PropertyText, value: PropertyText)] = []
  /// Without any separator after it.
  package var offsets: Range<Int>
  /// After the separator, if one follows.
  package var end = 0

  package subscript(key: String) -> PropertyText? { pairs.first { $0.key.text == key }?.value }

  /// Nil if the text is malformed. A `.strings` file is a dictionary without its braces.
  package static func parse(_ bytes: [UInt8], hasBraces: Bool = true) -> PropertyText? {
    var parser = Parser(bytes: bytes)
    return hasBraces ? parser.value(depth: 0) : parser.collection(closer: nil, start: 0, depth: 0)
  }
}

private struct Parser {
  /// Keeps absurd nesting from overflowing the stack.
  private static let depthLimit = 64

  let bytes: [UInt8]
  var offset = 0

  mutating func value(depth: Int) -> PropertyText? {
    guard let first = peek(), depth < Self.depthLimit else { return nil }
    guard let closer = Self.closer(of: first) else { return first == "\"" ? quotedString() : bareWord() }
    let start = offset
    offset += 1
    return collection(closer: closer, start: start, depth: depth)
  }

  /// Reads elements or pairs up to `closer`, or without one up to the end of the file.
  mutating func collection(closer: Unicode.Scalar?, start: Int, depth: Int) -> PropertyText? {
    var collection = PropertyText(offsets: start..<start)
    while peek() != closer {
      guard let first = value(depth: depth + 1) else { return nil }
      if skip("=", or: ":") {
        guard let second = value(depth: depth + 1) else { return nil }
        collection.pairs.append((key: first, value: readingSeparator(after: second)))
      } else {
        collection.elements.append(readingSeparator(after: first))
      }
    }
    offset = min(offset + 1, bytes.count)
    collection.offsets = start..<offset
    return collection
  }

  private mutating func readingSeparator(after item: PropertyText) -> PropertyText {
    var item = item
    let hasSeparator = skip(";", or: ",")
    item.end = hasSeparator ? offset : item.offsets.upperBound
    return item
  }

  private mutating func bareWord() -> PropertyText? {
    let word = bytes[offset...].prefix { Self.isVisible($0) && !Self.isPunctuation($0) }
    guard !word.isEmpty else { return nil }
    offset = word.endIndex
    return PropertyText(text: String(utf8: word), offsets: word.indices)
  }

  private mutating func quotedString() -> PropertyText? {
    let start = offset
    var text: [UInt8] = []
    var isEscaped = false
    offset += 1
    while let byte = bytes[safe: offset] {
      offset += 1
      if isEscaped {
        text.append(byte)
        isEscaped = false
      } else if byte.isASCII("\\") {
        isEscaped = true
      } else if byte.isASCII("\"") {
        return PropertyText(text: String(utf8: text), offsets: start..<offset)
      } else {
        text.append(byte)
      }
    }
    return nil
  }

  /// Moves past the next character if it is one of the two.
  private mutating func skip(_ one: Unicode.Scalar, or other: Unicode.Scalar) -> Bool {
    guard let next = peek(), next == one || next == other else { return false }
    offset += 1
    return true
  }

  /// Moves past white space and comments, and gives the next character.
  private mutating func peek() -> Unicode.Scalar? {
    while offset < bytes.count {
      if bytes.has("//", at: offset) {
        offset = bytes.lineEnd(from: offset)
      } else if bytes.has("/*", at: offset) {
        offset = endOfBlockComment()
      } else if Self.isVisible(bytes[offset]) {
        return bytes[offset].scalar
      } else {
        offset += 1
      }
    }
    return nil
  }

  private func endOfBlockComment() -> Int {
    let content = span(offset + "/*".utf8.count, bytes.count)
    guard let closer = content.first(where: { bytes.has("*/", at: $0) }) else { return bytes.count }
    return closer + "*/".utf8.count
  }

  private static func closer(of opener: Unicode.Scalar) -> Unicode.Scalar? {
    switch opener {
    case "{": "}"
    case "(": ")"
    case "[": "]"
    default: nil
    }
  }

  private static func isVisible(_ byte: UInt8) -> Bool { byte > UInt8(ascii: " ") }

  private static func isPunctuation(_ byte: UInt8) -> Bool {
    switch byte.scalar {
    case "{", "}", "(", ")", "[", "]", "=", ":", ";", ",", "\"": true
    default: false
    }
  }
}
