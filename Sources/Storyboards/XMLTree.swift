import Basics
import CExpat

struct XMLElement {
  let name: String
  let attributes: [String: String]
  let parent: Int?
  let startTag: Range<Int>
  /// The byte offset after the end tag.
  var end: Int
  /// The index after its last descendant.
  var next: Int

  var offsets: Range<Int> { startTag.lowerBound..<end }

  /// Nil if it is absent or empty.
  subscript(attribute: String) -> String? { attributes[attribute]?.nonEmpty }
}

struct XMLError: Error {
  let offset: Int
  let message: String
}

/// The elements of a document in order, with the byte offsets that an edit needs.
struct XMLTree {
  static let depthLimit = 256

  let bytes: [UInt8]
  let elements: [XMLElement]

  /// `bytes` are UTF-8, whatever the document declares.
  init(_ bytes: [UInt8]) throws(XMLError) {
    guard let parser = XML_ParserCreate("UTF-8") else { throw XMLError(offset: 0, message: "out of memory") }
    defer { XML_ParserFree(parser) }
    let builder = Builder(parser)
    XML_SetUserData(parser, Unmanaged.passUnretained(builder).toOpaque())
    XML_SetElementHandler(parser, { Builder.at($0)?.start($1, $2) }, { data, _ in Builder.at(data)?.end() })
    // With no document type there are no entities to expand.
    XML_SetStartDoctypeDeclHandler(parser) { data, _, _, _, _ in Builder.at(data)?.stop("it declares a document type") }
    let status = bytes.withUnsafeBytes { raw in
      XML_Parse(parser, raw.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: raw.count), 1)
    }
    if let error = builder.error { throw error }
    guard status == XML_STATUS_OK else {
      let message = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "it is not XML"
      throw XMLError(offset: max(0, Int(XML_GetCurrentByteIndex(parser))), message: message)
    }
    (self.bytes, elements) = (bytes, builder.elements)
  }

  subscript(index: Int) -> XMLElement { elements[index] }

  func descendants(of index: Int) -> Range<Int> { index + 1..<elements[index].next }

  func children(of index: Int, named name: String? = nil) -> [Int] {
    sequence(first: index + 1) { elements[safe: $0]?.next }.prefix { $0 < elements[index].next }
      .filter { name ?? elements[$0].name == elements[$0].name }
  }

  /// Where an attribute stands in its tag, with the space before it, and where its value does.
  func place(ofAttribute name: String, in index: Int) -> (whole: Range<Int>, value: Range<Int>)? {
    let tag = elements[index].startTag
    var start = tag.lowerBound + 1 + elements[index].name.utf8.count
    while let equals = bytes[span(start, tag.upperBound)].firstIndex(of: 61),
      let open = bytes[equals..<tag.upperBound].firstIndex(where: { $0 == 34 || $0 == 39 }),
      let close = bytes[open + 1..<tag.upperBound].firstIndex(of: bytes[open])
    {
      if String(utf8: bytes[start..<equals]).trimmed == name { return (start..<close + 1, open + 1..<close) }
      start = close + 1
    }
    return nil
  }

  private final class Builder {
    private let parser: XML_Parser
    private var open: [Int] = []
    private(set) var elements: [XMLElement] = []
    private(set) var error: XMLError?

    init(_ parser: XML_Parser) { self.parser = parser }

    static func at(_ data: UnsafeMutableRawPointer?) -> Builder? {
      data.map { Unmanaged<Builder>.fromOpaque($0).takeUnretainedValue() }.flatMap { $0.error == nil ? $0 : nil }
    }

    private var event: Range<Int> {
      let start = max(0, Int(XML_GetCurrentByteIndex(parser)))
      return span(start, start + Int(XML_GetCurrentByteCount(parser)))
    }

    func start(_ name: UnsafePointer<XML_Char>?, _ pairs: UnsafeMutablePointer<UnsafePointer<XML_Char>?>?) {
      guard open.count < XMLTree.depthLimit else { return stop("it is nested more than \(XMLTree.depthLimit) deep") }
      var attributes: [String: String] = [:]
      var index = 0
      while let key = pairs?[index], let value = pairs?[index + 1] {
        attributes[String(cString: key)] = String(cString: value)
        index += 2
      }
      elements.append(
        XMLElement(
          name: name.map { String(cString: $0) } ?? "", attributes: attributes, parent: open.last, startTag: event,
          end: event.upperBound, next: 0))
      open.append(elements.count - 1)
    }

    func end() {
      guard let index = open.popLast() else { return }
      (elements[index].end, elements[index].next) = (max(elements[index].end, event.upperBound), elements.count)
    }

    func stop(_ message: String) {
      error = XMLError(offset: event.lowerBound, message: message)
      XML_StopParser(parser, 0)
    }
  }
}
