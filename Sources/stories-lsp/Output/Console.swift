import Basics
import Platform
import StoryProtocol

/// Where a command reads its surroundings and writes: results to standard output, messages to standard error.
struct Console {
  var workingFolder: String
  var writeOutput: ([UInt8]) -> Void
  var writeError: ([UInt8]) -> Void
  /// A person is typing and reading.
  var isInteractive = false
  var showsProgress = false
  var colors = Colors(isOn: false)
  var errorColors = Colors(isOn: false)

  static var standard: Console {
    let allowsColor = System.environment("NO_COLOR") == nil && System.environment("TERM") != "dumb"
    let (output, errors) = (System.isTerminal(System.output), System.isTerminal(System.errors))
    let writeError = { (bytes: [UInt8]) in try? System.write(bytes, to: System.errors) }
    return Console(
      workingFolder: System.workingFolder,
      writeOutput: { bytes in
        do {
          try System.write(bytes, to: System.output)
        } catch {
          writeError(Array("error: the output could not be written: \(error)\n".utf8))
          System.quit(2)
        }
      }, writeError: { writeError($0) },
      isInteractive: System.isTerminal(System.input),
      showsProgress: errors && System.environment("TERM") != "dumb", colors: Colors(isOn: output && allowsColor),
      errorColors: Colors(isOn: errors && allowsColor))
  }

  func absolute(_ path: String) -> String {
    (path.hasPrefix("/") ? path : workingFolder.appendingPath(path)).normalizedPath
  }

  func print(_ text: String) { writeOutput(Array(text.utf8) + [10]) }

  func print(_ json: JSON) {
    json.encode(pretty: true) { writeOutput(Array($0)) }
    writeOutput([10])
  }

  func note(_ text: String) { writeError(Array(text.utf8) + [10]) }

  func error(_ text: String) {
    note(errorColors.red("error:") + " " + text.lines.map(\.printable).joined(separator: "\n"))
  }

  /// Rewrites one line of a terminal. Nil clears it.
  func progress(_ text: String?) { if showsProgress { writeError(Array("\r\u{1B}[K\(text ?? "")".utf8)) } }
}

struct Colors {
  let isOn: Bool

  func bold(_ text: String) -> String { styled(text, 1) }
  func dim(_ text: String) -> String { styled(text, 2) }
  func red(_ text: String) -> String { styled(text, 31) }
  func green(_ text: String) -> String { styled(text, 32) }
  func yellow(_ text: String) -> String { styled(text, 33) }

  private func styled(_ text: String, _ code: Int) -> String { isOn ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text }
}

extension String {
  /// With control characters spelt out, so that a name can neither steer a terminal nor fake a line.
  var printable: String {
    let isControl = { (scalar: Unicode.Scalar) in
      scalar.value < 32 && scalar != "\t" || (127..<160).contains(scalar.value)
    }
    guard utf8.contains(where: { $0 < 32 || $0 == 127 || $0 == 0xC2 }) else { return self }
    return unicodeScalars.map {
      isControl($0) ? $0 == "\n" ? "\\n" : "\\u{\(String($0.value, radix: 16))}" : String($0)
    }
    .joined()
  }
}
