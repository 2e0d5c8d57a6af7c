import Basics
import StoryProtocol

extension Console {
  /// A plan is shown as a diff, and what is done as a list.
  func print(_ files: [ChangedFile], isWritten: Bool, paths: PathDisplay) {
    for file in files {
      if isWritten {
        print("\(file.isCreated ? "created" : "changed")  \(paths.shown(file.path))")
      } else {
        print(diff: file.diff)
      }
    }
  }

  private func print(diff: String) {
    for written in diff.utf8.split(separator: lineFeed).map({ String(utf8: $0) }) {
      let text = written.withoutSuffix("\r") ?? written
      // A pipe gets the file's own line ends, so that the diff can be applied.
      let ending = isOutputTerminal || text == written ? "" : "\r"
      print(styled(diffLine: text).wrapped(in: "", ending))
    }
  }

  private func styled(diffLine text: String) -> Line {
    if text.hasPrefix("+") { return colors.green(text) }
    return text.hasPrefix("-") ? colors.red(text) : Line(text)
  }
}
