import Basics
import CYaml
import SourceModel

/// A YAML value with its place. Scalars stay text: only the reader knows which type is wanted.
struct YAMLNode {
  enum Value {
    case scalar(String, isPlain: Bool)
    case list([YAMLNode])
    case map([(key: YAMLNode, value: YAMLNode)])
  }

  var value: Value
  /// Byte offsets.
  var offsets: Range<Int>

  var isNull: Bool {
    if case .scalar(let text, true) = value { ["", "~", "null", "Null", "NULL"].contains(text) } else { false }
  }

  var text: String? { if case .scalar(let text, _) = value, !isNull { text } else { nil } }
  var list: [YAMLNode]? { if case .list(let elements) = value { elements } else { nil } }
  var pairs: [(key: YAMLNode, value: YAMLNode)]? { if case .map(let pairs) = value { pairs } else { nil } }

  subscript(key: String) -> YAMLNode? { pairs?.last { $0.key.text == key }?.value }
}

struct YAMLError: Error {
  let offset: Int
  let message: String
}

/// Builds nodes from libyaml's events. Its own loader has no limit on depth, and its aliases can form cycles.
struct YAMLParser {
  static let sizeLimit = 1 << 20
  private static let depthLimit = 32
  /// Counts each use of an alias in full, which stops an alias bomb.
  private static let nodeLimit = 1 << 19

  private struct Collection {
    let isMap: Bool
    let start: Int
    let anchor: String?
    let nodesBefore: Int
    var children: [YAMLNode] = []
    var height = 1
  }

  private let bytes: [UInt8]
  private var documents: [YAMLNode] = []
  private var open: [Collection] = []
  private var anchors: [String: (node: YAMLNode, size: Int, height: Int)] = [:]
  private var nodeCount = 0
  /// Marks count code points and mostly go forward, so each is converted from the one before.
  private var cursor = (index: 0, offset: 0)

  /// The root of each document in `bytes`, which hold no byte order mark.
  static func documents(in bytes: [UInt8]) throws(YAMLError) -> [YAMLNode] {
    guard !bytes.isEmpty else { return [] }
    var builder = YAMLParser(bytes: bytes)
    if let error = bytes.withUnsafeBufferPointer({ builder.run(on: $0) }) { throw error }
    return builder.documents
  }

  private init(bytes: [UInt8]) { self.bytes = bytes }

  private mutating func run(on input: UnsafeBufferPointer<UInt8>) -> YAMLError? {
    // The parser keeps a pointer to itself, so it must not move.
    let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    defer { parser.deallocate() }
    guard yaml_parser_initialize(parser) == 1 else { return YAMLError(offset: 0, message: "out of memory") }
    defer { yaml_parser_delete(parser) }
    yaml_parser_set_input_string(parser, input.baseAddress, input.count)
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) == 1 else { return syntaxError(parser.pointee) }
      defer { yaml_event_delete(&event) }
      if event.type == YAML_STREAM_END_EVENT { return nil }
      do { try take(event) } catch { return error }
    }
  }

  private mutating func take(_ event: yaml_event_t) throws(YAMLError) {
    let (start, end) = (offset(of: event.start_mark), offset(of: event.end_mark))
    let name = { (pointer: UnsafeMutablePointer<yaml_char_t>?) in pointer.map { String(cString: $0) } }
    switch event.type {
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      let text = String(utf8: UnsafeBufferPointer(start: scalar.value, count: scalar.length))
      let node = YAMLNode(
        value: .scalar(text, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE), offsets: span(start, end))
      nodeCount += 1
      add(node, anchor: name(scalar.anchor), size: 1, height: 0)
    case YAML_ALIAS_EVENT:
      let alias = name(event.data.alias.anchor) ?? ""
      guard let (node, size, height) = anchors[alias] else {
        throw YAMLError(offset: start, message: "`*\(alias)` is an alias of nothing; if it is text, put it in quotes")
      }
      nodeCount += size
      guard nodeCount <= Self.nodeLimit, open.count + height <= Self.depthLimit else {
        throw YAMLError(offset: start, message: "the aliases expand too far; write the values out")
      }
      add(YAMLNode(value: node.value, offsets: span(start, end)), anchor: nil, size: size, height: height)
    case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
      guard open.count < Self.depthLimit else {
        throw YAMLError(offset: start, message: "values are nested more than \(Self.depthLimit) deep; flatten them")
      }
      let isMap = event.type == YAML_MAPPING_START_EVENT
      let anchor = name(isMap ? event.data.mapping_start.anchor : event.data.sequence_start.anchor)
      open.append(Collection(isMap: isMap, start: start, anchor: anchor, nodesBefore: nodeCount))
      nodeCount += 1
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
      guard let closed = open.popLast() else { return }
      let children = closed.children
      let pairs = { stride(from: 1, to: children.count, by: 2).map { (children[$0 - 1], children[$0]) } }
      let node = YAMLNode(value: closed.isMap ? .map(pairs()) : .list(children), offsets: span(closed.start, end))
      add(node, anchor: closed.anchor, size: nodeCount - closed.nodesBefore, height: closed.height)
    default: break
    }
  }

  private mutating func add(_ node: YAMLNode, anchor: String?, size: Int, height: Int) {
    if let anchor { anchors[anchor] = (node, size, height) }
    guard let last = open.indices.last else { return documents.append(node) }
    open[last].children.append(node)
    open[last].height = max(open[last].height, height + 1)
  }

  private mutating func offset(of mark: yaml_mark_t) -> Int {
    while cursor.index != mark.index {
      let step = cursor.index < mark.index ? 1 : -1
      guard (0...bytes.count).contains(cursor.offset + step) else { break }
      repeat { cursor.offset += step } while cursor.offset > 0 && bytes[safe: cursor.offset]?.isContinuation == true
      cursor.index += step
    }
    return cursor.offset
  }

  private mutating func syntaxError(_ parser: yaml_parser_t) -> YAMLError {
    let problem = parser.problem.map { String(cString: $0) } ?? "it is not YAML"
    guard parser.error != YAML_READER_ERROR else {
      return YAMLError(offset: parser.problem_offset, message: "\(problem); save the file as UTF-8 text")
    }
    let context = parser.context.map { String(cString: $0) } ?? ""
    let (opening, place) = (offset(of: parser.context_mark), offset(of: parser.problem_mark))
    let line = bytes[bytes.lineStart(before: place)..<bytes.lineEnd(from: place)]
    let quotes = "put the value in quotes"
    if bytes.indices.contains(where: { bytes.has("\n<<<<<<< ", at: $0) }) || bytes.has("<<<<<<< ", at: 0) {
      return YAMLError(offset: place, message: "the file holds the markers of a merge conflict; resolve it")
    } else if bytes[safe: place] == 9 || line.prefix(while: \.isBlank).contains(9) {
      return YAMLError(offset: place, message: "YAML does not allow a tab here; indent with spaces")
    } else if let space = bytes[..<place].indices.suffix(200).last(where: { bytes.has("\u{A0}", at: $0) }) {
      return YAMLError(offset: space, message: "this is a no-break space; type an ordinary one")
    } else if context.includes("alias") {
      return YAMLError(offset: opening, message: "this value starts with `*`, which YAML reads as an alias; \(quotes)")
    } else if problem.includes("cannot start any token"), let byte = bytes[safe: place] {
      return YAMLError(offset: place, message: "YAML does not allow `\(byte.scalar)` to start a value; \(quotes)")
    } else if context.includes("quoted scalar"), problem.includes("end of stream") {
      return YAMLError(offset: opening, message: "this quote is never closed; add the closing one")
    } else if let last = open.last?.children.last, last.pairs != nil, bytes.has("{", at: last.offsets.lowerBound),
      last.offsets.upperBound == place
    {
      let message = "this value starts with `{`, which YAML reads as a mapping; \(quotes)"
      return YAMLError(offset: last.offsets.lowerBound, message: message)
    } else if context.includes("flow") && !context.includes("node") {
      let line = LineMap(bytes, unit: .utf8).position(at: opening).line + 1
      let advice = "close the bracket of line \(line), or put text that holds brackets in quotes"
      return YAMLError(offset: place, message: "\(problem); \(advice)")
    }
    return YAMLError(offset: place, message: "\(problem); check the indentation and the `:` here, or \(quotes)")
  }
}
