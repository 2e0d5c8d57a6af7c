import Basics

/// A value with its place in a `.strings` file, an Xcode project or JSON, which differ only in punctuation.
package struct PropertyText: Sendable {
  /// Of a string, with escapes resolved only so far as names need.
  package var text: String?
  package var elements: [PropertyText] = []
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

  private struct Parser {
    let bytes: [UInt8]
    var offset = 0

    mutating func peek() -> Unicode.Scalar? {
      while offset < bytes.count {
        if bytes.has("//", at: offset) {
          offset = bytes.lineEnd(from: offset)
        } else if bytes.has("/*", at: offset) {
          offset = (offset + 2..<bytes.count).first { bytes.has("*/", at: $0) }.map { $0 + 2 } ?? bytes.count
        } else if bytes[offset] > 32 {
          return bytes[offset].scalar
        } else {
          offset += 1
        }
      }
      return nil
    }

    mutating func value(depth: Int) -> PropertyText? {
      guard let first = peek(), depth < 64 else { return nil }
      let start = offset
      if let closer = (["{": "}", "(": ")", "[": "]"] as [Unicode.Scalar: Unicode.Scalar])[first] {
        offset += 1
        return collection(closer: closer, start: start, depth: depth)
      }
      guard first == "\"" else {
        offset += bytes[offset...].prefix { $0 > 32 && !"{}()[]=:;,\"".utf8.contains($0) }.count
        return offset == start ? nil : PropertyText(text: String(utf8: bytes[start..<offset]), offsets: start..<offset)
      }
      var text: [UInt8] = []
      offset += 1
      while let byte = bytes[safe: offset], byte != 34 {
        text.append(bytes[safe: byte == 92 ? offset + 1 : offset] ?? byte)
        offset += byte == 92 ? 2 : 1
      }
      offset += 1
      return offset > bytes.count ? nil : PropertyText(text: String(utf8: text), offsets: start..<offset)
    }

    mutating func collection(closer: Unicode.Scalar?, start: Int, depth: Int) -> PropertyText? {
      var result = PropertyText(offsets: start..<start)
      while peek() != closer {
        guard var item = value(depth: depth + 1) else { return nil }
        var key: PropertyText?
        if peek() == "=" || peek() == ":" {
          offset += 1
          guard let value = value(depth: depth + 1) else { return nil }
          (key, item) = (item, value)
        }
        item.end = item.offsets.upperBound
        if peek() == ";" || peek() == "," {
          offset += 1
          item.end = offset
        }
        if let key { result.pairs.append((key, item)) } else { result.elements.append(item) }
      }
      offset = min(offset + 1, bytes.count)
      result.offsets = start..<offset
      return result
    }
  }
}
