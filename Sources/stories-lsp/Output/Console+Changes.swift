import Basics
import StoryProtocol

extension Console {
  /// A plan is shown as a diff, and what is done as a list.
  func print(_ files: [ChangedFile], isWritten: Bool, paths: PathDisplay) {
    for file in files {
      if isWritten {
        print("\(file.isCreated ? "created" : "changed")  \(paths.shown(file.path).printable)")
      } else {
        print(lines: lines(ofDiff: file.diff))
      }
    }
  }

  private func lines(ofDiff diff: String) -> [String] {
    let lines = diff.utf8.split(separator: lineFeed).map { String(utf8: $0) }
    // Into a pipe the diff goes byte for byte, so that it can be applied.
    guard isOutputTerminal else { return lines }
    return lines.map { line in
      let shown = (line.withoutSuffix("\r") ?? line).printable
      if shown.hasPrefix("+") { return colors.green(shown) }
      if shown.hasPrefix("-") { return colors.red(shown) }
      return shown
    }
  }
}
