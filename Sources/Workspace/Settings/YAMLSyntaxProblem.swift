import Basics

/// What libyaml could not parse. Its own words name a rule of the grammar, so this looks for the mistake behind them.
struct YAMLSyntaxProblem {
  private static let useQuotes = "put the value in quotes"
  /// libyaml notices a no-break space only some way after it.
  private static let noBreakSpaceReach = 200

  let bytes: [UInt8]
  let problem: String
  /// What libyaml was reading.
  let context: String
  let contextStart: Int
  let offset: Int
  /// The last value that was read whole.
  let previous: YAMLNode?

  var error: YAMLError {
    if hasMergeConflict(bytes) {
      return YAMLError(offset: offset, message: "the file holds the markers of a merge conflict; resolve it")
    }
    if hasTab { return YAMLError(offset: offset, message: "YAML does not allow a tab here; indent with spaces") }
    if let noBreakSpace {
      return YAMLError(offset: noBreakSpace, message: "this is a no-break space; type an ordinary one")
    }
    if context.includes("alias") {
      let message = "this value starts with `*`, which YAML reads as an alias; \(Self.useQuotes)"
      return YAMLError(offset: contextStart, message: message)
    }
    if problem.includes("cannot start any token"), let byte = bytes[safe: offset] {
      let message = "YAML does not allow `\(byte.scalar)` to start a value; \(Self.useQuotes)"
      return YAMLError(offset: offset, message: message)
    }
    if context.includes("quoted scalar"), problem.includes("end of stream") {
      return YAMLError(offset: contextStart, message: "this quote is never closed; add the closing one")
    }
    if let openingBrace {
      let message = "this value starts with `{`, which YAML reads as a mapping; \(Self.useQuotes)"
      return YAMLError(offset: openingBrace, message: message)
    }
    if context.includes("flow"), !context.includes("node") {
      let line = LineMap(bytes, unit: .utf8).position(at: contextStart).line + 1
      let advice = "close the bracket of line \(line), or put text that holds brackets in quotes"
      return YAMLError(offset: offset, message: "\(problem); \(advice)")
    }
    let advice = "check the indentation and the `:` here, or \(Self.useQuotes)"
    return YAMLError(offset: offset, message: "\(problem); \(advice)")
  }

  private var hasTab: Bool {
    let tab = UInt8(ascii: "\t")
    let line = bytes[bytes.lineStart(before: offset)..<bytes.lineEnd(from: offset)]
    return bytes[safe: offset] == tab || line.prefix(while: \.isBlank).contains(tab)
  }

  private var noBreakSpace: Int? {
    bytes[..<offset].indices.suffix(Self.noBreakSpaceReach).last { bytes.has("\u{A0}", at: $0) }
  }

  /// Where text such as `{component}/a.png` starts, whose first part was read as a mapping.
  private var openingBrace: Int? {
    guard let previous, previous.pairs != nil, previous.offsets.upperBound == offset else { return nil }
    let start = previous.offsets.lowerBound
    return bytes.has("{", at: start) ? start : nil
  }
}
