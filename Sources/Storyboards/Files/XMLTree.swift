import Basics

struct XMLElement {
  let name: String
  let attributes: [String: String]
  let parent: Int?
  let startTag: Range<Int>
  /// The byte offset after the end tag.
  var endOffset: Int
  /// The index of the first element that follows it and is not inside it.
  var indexAfterDescendants: Int

  var offsets: Range<Int> { startTag.lowerBound..<endOffset }

  /// Where the attributes start.
  var offsetAfterName: Int { startTag.lowerBound + "<".utf8.count + name.utf8.count }

  /// Nil if it is absent or empty.
  subscript(attribute: String) -> String? { attributes[attribute]?.nonEmpty }
}

struct XMLError: Error {
  let offset: Int
  let message: String
}

/// The elements of a document in order, with the byte offsets that an edit needs. An element is named by its index.
struct XMLTree {
  /// Every well-formed document has this element.
  static let root = 0

  let bytes: [UInt8]
  let elements: [XMLElement]

  /// `bytes` are UTF-8, whatever the document declares.
  init(_ bytes: [UInt8]) throws(XMLError) {
    self.bytes = bytes
    elements = try XMLElementReader.elements(in: bytes)
  }

  subscript(index: Int) -> XMLElement { elements[index] }

  func descendants(of index: Int) -> Range<Int> { index + 1..<elements[index].indexAfterDescendants }

  func children(of index: Int) -> [Int] {
    var children: [Int] = []
    var child = index + 1
    while child < elements[index].indexAfterDescendants {
      children.append(child)
      child = elements[child].indexAfterDescendants
    }
    return children
  }

  func children(of index: Int, named name: String) -> [Int] {
    children(of: index).filter { elements[$0].name == name }
  }

  /// The bytes between an attribute's quotes. Expat gives no offsets within a tag, so the tag is scanned again.
  func valueOffsets(ofAttribute name: String, in index: Int) -> Range<Int>? {
    let tagEnd = elements[index].startTag.upperBound
    var start = elements[index].offsetAfterName
    while let equals = bytes[span(start, tagEnd)].firstIndex(of: UInt8(ascii: "=")),
      let openingQuote = bytes[equals..<tagEnd].firstIndex(where: { $0.isASCII("\"") || $0.isASCII("'") }),
      let closingQuote = bytes[openingQuote + 1..<tagEnd].firstIndex(of: bytes[openingQuote])
    {
      if String(utf8: bytes[start..<equals]).trimmed == name { return openingQuote + 1..<closingQuote }
      start = closingQuote + 1
    }
    return nil
  }
}
