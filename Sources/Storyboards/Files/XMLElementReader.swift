import Basics
import CExpat

/// Collects the elements that expat reports. Nothing else calls the C library.
final class XMLElementReader {
  /// Far deeper than any hierarchy of views, so only a damaged file reaches it.
  private static let depthLimit = 256

  private let parser: XML_Parser
  private var elements: [XMLElement] = []
  /// The indexes of the elements whose end tags are still to come, outermost first.
  private var openElements: [Int] = []
  /// Why this reader stopped the parser, if it did.
  private var refusal: XMLError?

  private init(_ parser: XML_Parser) { self.parser = parser }

  static func elements(in bytes: [UInt8]) throws(XMLError) -> [XMLElement] {
    guard let parser = XML_ParserCreate("UTF-8") else { throw XMLError(offset: 0, message: "out of memory") }
    defer { XML_ParserFree(parser) }
    let reader = XMLElementReader(parser)
    reader.installHandlers()
    let status = bytes.withUnsafeBytes { raw in
      let text = raw.baseAddress?.assumingMemoryBound(to: CChar.self)
      let isFinal: Int32 = 1
      return XML_Parse(parser, text, Int32(clamping: raw.count), isFinal)
    }
    if let refusal = reader.refusal { throw refusal }
    guard status == XML_STATUS_OK else { throw reader.syntaxError }
    return reader.elements
  }

  private func installHandlers() {
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { userData, name, attributes in
      XMLElementReader.active(in: userData)?.startElement(name, attributes: attributes)
    }
    XML_SetEndElementHandler(parser) { userData, _ in
      XMLElementReader.active(in: userData)?.endElement()
    }
    // With no document type there are no entities to expand.
    XML_SetStartDoctypeDeclHandler(parser) { userData, _, _, _, _ in
      XMLElementReader.active(in: userData)?.refuse("it declares a document type")
    }
  }

  /// Nil after a refusal, since expat may report a few more events before it stops.
  private static func active(in userData: UnsafeMutableRawPointer?) -> XMLElementReader? {
    guard let userData else { return nil }
    let reader = Unmanaged<XMLElementReader>.fromOpaque(userData).takeUnretainedValue()
    return reader.refusal == nil ? reader : nil
  }

  /// The bytes of the event that expat is reporting.
  private var eventOffsets: Range<Int> {
    let start = max(0, Int(XML_GetCurrentByteIndex(parser)))
    return span(start, start + Int(XML_GetCurrentByteCount(parser)))
  }

  private var syntaxError: XMLError {
    let message = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) }
    return XMLError(offset: max(0, Int(XML_GetCurrentByteIndex(parser))), message: message ?? "it is not XML")
  }

  /// `list` holds names and values in turn, and ends with a null pointer.
  private func startElement(
    _ name: UnsafePointer<XML_Char>?, attributes list: UnsafeMutablePointer<UnsafePointer<XML_Char>?>?
  ) {
    guard openElements.count < Self.depthLimit else {
      refuse("it is nested more than \(Self.depthLimit) deep")
      return
    }
    var attributes: [String: String] = [:]
    var position = 0
    while let key = list?[position], let value = list?[position + 1] {
      attributes[String(cString: key)] = String(cString: value)
      position += 2
    }
    let index = elements.count
    let tag = eventOffsets
    elements.append(
      XMLElement(
        name: name.map { String(cString: $0) } ?? "", attributes: attributes, parent: openElements.last,
        startTag: tag, endOffset: tag.upperBound, indexAfterDescendants: index + 1))
    openElements.append(index)
  }

  private func endElement() {
    guard let index = openElements.popLast() else { return }
    // An element such as `<a/>` has no end tag, and ends where its start tag does.
    elements[index].endOffset = max(elements[index].endOffset, eventOffsets.upperBound)
    elements[index].indexAfterDescendants = elements.count
  }

  private func refuse(_ reason: String) {
    refusal = XMLError(offset: eventOffsets.lowerBound, message: reason)
    let isResumable: XML_Bool = 0
    XML_StopParser(parser, isResumable)
  }
}
