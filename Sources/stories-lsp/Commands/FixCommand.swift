import Basics
import Platform
import StoryProtocol

enum FixCommand {
  static let command: Command = Command(
    name: "fix", summary: "Move the images of renamed stories, and remove the dead ones",
    details: """
      It prints its plan, and changes nothing without `--write`. It touches only what `check` reports, and only \
      where git's history shows what became of the image's owner.
      """,
    options: [writeOption, forceOption, .json], run: run)

  private static let writeOption = Option(name: "write", summary: "Carry out the plan: all of it, or none")
  private static let forceOption = Option(
    name: "force", summary: "Also remove images that history does not prove dead, or git cannot bring back")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let paths = connection.paths
    let result = try connection.client.send(
      FixRequest(write: invocation.has(writeOption), force: invocation.has(forceOption)))
    if invocation.has(.json) {
      console.print(json: result.json)
    } else {
      for move in result.moved { console.print(move.line(paths: paths)) }
      for image in result.removed { console.print("remove  \(paths.shown(image.path))") }
      for image in result.kept { console.print("keep    \(paths.shown(image.path))") }
      for note in result.notes { console.note("note: \(note)") }
      console.note(lines: summary(of: result))
    }
    if result.isWritten, !result.kept.isEmpty { throw Failure.negative() }
  }

  private static func summary(of result: FixRequest.Result) -> [Line] {
    let moved = counted(result.moved.count, "file")
    let removed = counted(result.removed.count, "dead image")
    var sentences: [Line] = []
    if result.moved.isEmpty, result.removed.isEmpty {
      if result.kept.isEmpty { sentences.append("Nothing to do.") }
    } else if result.isWritten {
      sentences.append("Moved \(moved) and removed \(removed).")
    } else {
      sentences.append("This would move \(moved) and remove \(removed). Add `--write` to do it.")
    }
    let proved = result.kept.count(where: \.isProved)
    if proved > 0 {
      sentences.append(
        "Kept: \(counted(proved, "dead image")) that git could not bring back. Commit first, or add `--force`.")
    }
    if result.kept.count > proved {
      let unproved = counted(result.kept.count - proved, "image")
      sentences.append("Kept: \(unproved) that history does not prove dead. If no test reads them, add `--force`.")
    }
    if result.unknown > 0 { sentences.append("Not judged: \(counted(result.unknown, "unknown image")).") }
    return sentences
  }
}

extension MovedFile {
  /// The folder is given once if it stays.
  func line(paths: PathDisplay) -> Line {
    let destination = WorkspacePath(to)
    let staysInFolder = destination.parentFolder == WorkspacePath(from).parentFolder
    return "move    \(paths.shown(from)) -> \(staysInFolder ? destination.fileName : paths.shown(to))"
  }
}
