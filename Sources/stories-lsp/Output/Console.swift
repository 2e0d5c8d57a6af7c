import Basics
import Platform
import StoryProtocol

typealias ProgressHandler = (_ done: Int, _ total: Int) -> Void

let lineFeed = UInt8(ascii: "\n")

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

  func print(_ text: String) { writeOutput(Array(text.utf8) + [lineFeed]) }

  func print(lines: [String]) { print(lines.joined(separator: "\n")) }

  /// Prints these with an empty line between each two.
  func print(blocks: [String]) { print(blocks.joined(separator: "\n\n")) }

  func print(_ json: JSON) {
    json.encode(pretty: true) { writeOutput(Array($0)) }
    writeOutput([lineFeed])
  }

  func note(_ text: String) { writeError(Array(text.utf8) + [lineFeed]) }

  func error(_ text: String) { note(errorColors.red("error:") + " " + text.printableLines) }

  /// The answer in lower case, or nil at the end of the input.
  func ask(_ question: String) -> String? {
    writeError(Array((question + " ").utf8))
    return readLine()?.trimmed.lowercased()
  }

  /// Rewrites one line of a terminal.
  func progress(_ text: String) {
    guard showsProgress else { return }
    let eraseLine = "\r\u{1B}[K"
    writeError(Array((eraseLine + text).utf8))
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
