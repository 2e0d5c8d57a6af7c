import Basics

/// One line of output. A console prints nothing else, so this is where a repository's text is made harmless: it
/// cannot steer a terminal, fake a line or give a command to a build server.
///
/// Every string that goes in is escaped. Only another `Line` goes in as it is.
struct Line: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { text += literal.escapingControlCodes }

    mutating func appendInterpolation(_ line: Line) { text += line.text }

    mutating func appendInterpolation(_ value: some CustomStringConvertible) { appendLiteral(value.description) }
  }

  private(set) var text: String
  private var isWorkflowCommand = false

  init(_ plain: String) { text = plain.escapingControlCodes }

  init(stringLiteral literal: String) { self.init(literal) }

  init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }

  static func lines(of text: String) -> [Line] { text.lines.map { Line($0) } }

  /// One that GitHub Actions is meant to obey.
  static func workflowCommand(_ command: String) -> Line {
    var line = Line(command)
    line.isWorkflowCommand = true
    return line
  }

  /// Between two of our own control sequences.
  func wrapped(in opening: String, _ closing: String) -> Line {
    var line = self
    line.text = opening + text + closing
    return line
  }

  /// As it is printed, with its line feed.
  var bytes: [UInt8] {
    let scalars = text.unicodeScalars
    guard text.utf8.contains(UInt8(ascii: "[")) || text.includes("::") else { return Array(text.utf8) + [lineFeed] }
    let command = isWorkflowCommand ? nil : startOfWorkflowCommand
    var printed = ""
    for (index, scalar) in zip(scalars.indices, scalars) {
      let opensCommand = index == command || scalar == "[" && scalars[..<index].endsWithLogCommandMark
      printed += opensCommand ? scalar.hexEscape : String(scalar)
    }
    return Array(printed.utf8) + [lineFeed]
  }

  /// GitHub Actions obeys a line that starts with `::` after any white space.
  private var startOfWorkflowCommand: String.Index? {
    let rest = text.unicodeScalars.drop(while: \.properties.isWhitespace)
    return rest.starts(with: "::".unicodeScalars) ? rest.startIndex : nil
  }
}

extension [Line] {
  func indented(by width: Int) -> [Line] {
    map { $0.text.isEmpty ? $0 : "\(String(repeating: " ", count: width))\($0)" }
  }
}
