import Basics
import CYaml

/// Builds nodes from libyaml's events. Its own loader has no limit on depth, and its aliases can form cycles.
struct YAMLParser {
  static let sizeLimit = 1 << 20
  private static let depthLimit = 32
  /// Counts each use of an alias in full, which stops an alias bomb.
  private static let nodeLimit = 1 << 19

  /// A list or a mapping that has not ended yet.
  private struct OpenCollection {
    let isMap: Bool
    let start: Int
    let anchor: String?
    let nodesBefore: Int
    var children: [YAMLNode] = []
    var height = 1
  }

  /// A node with what an alias of it would cost.
  private struct MeasuredNode {
    let node: YAMLNode
    let size: Int
    let height: Int
  }

  private let bytes: [UInt8]
  private var documents: [YAMLNode] = []
  private var open: [OpenCollection] = []
  private var anchors: [String: MeasuredNode] = [:]
  private var nodeCount = 0
  /// Marks count code points and mostly go forward, so each is converted from the one before.
  private var lastMarkIndex = 0
  private var lastMarkOffset = 0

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
      do {
        try take(event)
      } catch {
        return error
      }
    }
  }

  private mutating func take(_ event: yaml_event_t) throws(YAMLError) {
    let start = offset(of: event.start_mark)
    let end = offset(of: event.end_mark)
    switch event.type {
    case YAML_SCALAR_EVENT: addScalar(of: event, at: span(start, end))
    case YAML_ALIAS_EVENT: try addAlias(Self.name(event.data.alias.anchor) ?? "", at: span(start, end))
    case YAML_SEQUENCE_START_EVENT:
      try openCollection(isMap: false, anchor: Self.name(event.data.sequence_start.anchor), at: start)
    case YAML_MAPPING_START_EVENT:
      try openCollection(isMap: true, anchor: Self.name(event.data.mapping_start.anchor), at: start)
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: closeCollection(at: end)
    default: break
    }
  }

  private mutating func addScalar(of event: yaml_event_t, at offsets: Range<Int>) {
    let scalar = event.data.scalar
    let text = String(utf8: UnsafeBufferPointer(start: scalar.value, count: scalar.length))
    let node = YAMLNode(value: .scalar(text, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE), offsets: offsets)
    nodeCount += 1
    add(MeasuredNode(node: node, size: 1, height: 0), anchor: Self.name(scalar.anchor))
  }

  private mutating func addAlias(_ name: String, at offsets: Range<Int>) throws(YAMLError) {
    guard let original = anchors[name] else {
      let message = "`*\(name)` is an alias of nothing; if it is text, put it in quotes"
      throw YAMLError(offset: offsets.lowerBound, message: message)
    }
    nodeCount += original.size
    guard nodeCount <= Self.nodeLimit, open.count + original.height <= Self.depthLimit else {
      throw YAMLError(offset: offsets.lowerBound, message: "the aliases expand too far; write the values out")
    }
    let node = YAMLNode(value: original.node.value, offsets: offsets)
    add(MeasuredNode(node: node, size: original.size, height: original.height), anchor: nil)
  }

  private mutating func openCollection(isMap: Bool, anchor: String?, at start: Int) throws(YAMLError) {
    guard open.count < Self.depthLimit else {
      throw YAMLError(offset: start, message: "values are nested more than \(Self.depthLimit) deep; flatten them")
    }
    open.append(OpenCollection(isMap: isMap, start: start, anchor: anchor, nodesBefore: nodeCount))
    nodeCount += 1
  }

  private mutating func closeCollection(at end: Int) {
    guard let closed = open.popLast() else { return }
    let value: YAMLNode.Value = closed.isMap ? .map(Self.pairs(of: closed.children)) : .list(closed.children)
    let node = YAMLNode(value: value, offsets: span(closed.start, end))
    add(MeasuredNode(node: node, size: nodeCount - closed.nodesBefore, height: closed.height), anchor: closed.anchor)
  }

  private mutating func add(_ measured: MeasuredNode, anchor: String?) {
    if let anchor { anchors[anchor] = measured }
    guard let innermost = open.indices.last else { return documents.append(measured.node) }
    open[innermost].children.append(measured.node)
    open[innermost].height = max(open[innermost].height, measured.height + 1)
  }

  private mutating func offset(of mark: yaml_mark_t) -> Int {
    while lastMarkIndex != mark.index {
      let step = lastMarkIndex < mark.index ? 1 : -1
      guard (0...bytes.count).contains(lastMarkOffset + step) else { break }
      repeat {
        lastMarkOffset += step
      } while lastMarkOffset > 0 && bytes[safe: lastMarkOffset]?.isContinuation == true
      lastMarkIndex += step
    }
    return lastMarkOffset
  }

  private mutating func syntaxError(_ parser: yaml_parser_t) -> YAMLError {
    let problem = parser.problem.map { String(cString: $0) } ?? "it is not YAML"
    guard parser.error != YAML_READER_ERROR else {
      return YAMLError(offset: parser.problem_offset, message: "\(problem); save the file as UTF-8 text")
    }
    let context = parser.context.map { String(cString: $0) } ?? ""
    let contextStart = offset(of: parser.context_mark)
    let place = offset(of: parser.problem_mark)
    let found = YAMLSyntaxProblem(
      bytes: bytes, problem: problem, context: context, contextStart: contextStart, offset: place,
      previous: open.last?.children.last)
    return found.error
  }

  private static func pairs(of children: [YAMLNode]) -> [YAMLNode.Pair] {
    stride(from: 1, to: children.count, by: 2).map { YAMLNode.Pair(key: children[$0 - 1], value: children[$0]) }
  }

  private static func name(_ pointer: UnsafeMutablePointer<yaml_char_t>?) -> String? {
    pointer.map { String(cString: $0) }
  }
}
