import Basics
import Platform
import StoryProtocol

/// Where a command reads its surroundings and writes: results to standard output, messages to standard error.
struct Console {
  var workingFolder: AbsolutePath
  var writeOutput: ([UInt8]) -> Void
  var writeError: ([UInt8]) -> Void
  /// A person is typing and reading.
  var isInteractive = false
  /// Nil at the end of the input.
  var readLine: () -> String? = { Swift.readLine() }
  var isOutputTerminal = false
  /// Of the terminal that the output goes to. A pipe has none, and gets every cell whole.
  var width: Int?
  var showsProgress = false
  var colors = Colors(isOn: false)
  var errorColors = Colors(isOn: false)
  /// A process that ends with its command need not take a large index apart first.
  var keepUntilExit: (Any) -> Void = { _ in }

  /// A path as the user typed it, from the current folder.
  func absolute(_ typed: String) -> AbsolutePath {
    let path = typed.hasPrefix("/") ? AbsolutePath(typed) : workingFolder.appendingPath(typed)
    return path.normalizedPath
  }

  func print(_ line: Line) { writeOutput(line.bytes) }

  func print(lines: [Line]) { writeOutput(lines.flatMap(\.bytes)) }

  func print(text: String) { print(lines: Line.lines(of: text)) }

  func print(table rows: [[String]], styles: [(String) -> Line]) {
    print(lines: aligned(rows, styles: styles, within: width))
  }

  /// Prints these with an empty line between each two.
  func print(blocks: [[Line]]) { print(lines: Array(blocks.joined(separator: [""]))) }

  func print(json: JSON) {
    json.encode(pretty: true) { writeOutput(Array($0)) }
    writeOutput([lineFeed])
  }

  func note(_ line: Line) { writeError(line.bytes) }

  func note(lines: [Line]) { writeError(lines.flatMap(\.bytes)) }

  func note(text: String) { note(lines: Line.lines(of: text)) }

  func error(_ text: String) {
    let lines = Line.lines(of: text)
    note(lines: ["\(errorColors.red("error:")) \(lines.first ?? "")"] + lines.dropFirst())
  }

  /// The answer in lower case, or nil at the end of the input.
  func ask(_ question: Line) -> String? {
    writeError(Array((question.text + " ").utf8))
    return readLine()?.trimmed.lowercased()
  }

  /// Rewrites one line of a terminal.
  func progress(_ text: String) {
    guard showsProgress else { return }
    let eraseLine = "\r\u{1B}[K"
    writeError(Array((eraseLine + Line(text).text).utf8))
  }

  func clearProgress() { progress("") }
}

extension Console {
  /// The process's own.
  static var standard: Console {
    let isDumbTerminal = System.environment("TERM") == "dumb"
    let allowsColor = System.environment("NO_COLOR") == nil && !isDumbTerminal
    let errorsGoToTerminal = System.isTerminal(System.errors)
    return Console(
      workingFolder: System.workingFolder,
      writeOutput: writeToStandardOutput,
      writeError: writeToStandardError,
      isInteractive: System.isTerminal(System.input),
      isOutputTerminal: System.isTerminal(System.output),
      width: System.width(ofTerminal: System.output),
      showsProgress: errorsGoToTerminal && !isDumbTerminal,
      colors: Colors(isOn: System.isTerminal(System.output) && allowsColor),
      errorColors: Colors(isOn: errorsGoToTerminal && allowsColor),
      keepUntilExit: { _ = Unmanaged.passRetained(Kept($0)) })
  }

  private static func writeToStandardOutput(_ bytes: [UInt8]) {
    do {
      try System.write(bytes, to: System.output)
    } catch {
      writeToStandardError(Array("error: the output could not be written: \(error)\n".utf8))
      System.quit(ExitStatus.usage)
    }
  }

  /// A failure here has nowhere to be reported.
  private static func writeToStandardError(_ bytes: [UInt8]) { try? System.write(bytes, to: System.errors) }
}

private final class Kept {
  let value: Any

  init(_ value: Any) { self.value = value }
}
