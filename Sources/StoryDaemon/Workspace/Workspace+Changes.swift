import Basics
import Platform
import StoryIndex
import Storyboards

extension Workspace {
  /// Writes all of the changes or none. Each file keeps its encoding, and a new one takes its model's.
  func apply(_ changes: [FileChange]) throws {
    var drafts: [(path: String, draft: String, original: [UInt8]?)] = []
    var (current, movedCount) = ("", 0)
    do {
      for change in changes {
        current = change.path
        let (path, model) = (
          files.absolute(change.path), try FileSystem.read(files.absolute(change.model ?? change.path)).bytes
        )
        guard change.old.map({ $0 == plainUTF8(model) }) ?? (FileSystem.stamp(of: path) == nil) else {
          throw SplitRefusal(change.old == nil ? "it exists already" : "it has unsaved or newer changes")
        }
        guard change.old.map({ encoded($0, like: model) == model }) ?? true else {
          throw SplitRefusal("it is not valid Unicode")
        }
        drafts.append(
          (
            path, try FileSystem.writeDraft(encoded(change.new, like: model), for: path),
            change.old == nil ? nil : model
          ))
      }
      for (path, draft, _) in drafts {
        current = path.relative(to: root) ?? path
        try FileSystem.move(draft, to: path)
        movedCount += 1
      }
    } catch {
      for (path, _, original) in drafts.prefix(movedCount) {
        if let original { try? FileSystem.write(original, to: path) } else { FileSystem.remove(path) }
      }
      drafts.dropFirst(movedCount).map(\.draft).forEach(FileSystem.remove)
      throw SplitRefusal(
        "\(current) could not be written: \((error as? SplitRefusal)?.message ?? "\(error)"). No file was changed.")
    }
    noteAnythingChanged()
  }

  private func encoded(_ text: [UInt8], like model: [UInt8]) -> [UInt8] {
    guard isUTF16(model) else { return (model.starts(with: byteOrderMark) ? byteOrderMark : []) + text }
    let shifts: [UInt16] = model[0] == 0xFF ? [0, 8] : [8, 0]
    return model.prefix(2)
      + String(utf8: text).utf16.flatMap { unit in shifts.map { UInt8(truncatingIfNeeded: unit >> $0) } }
  }
}
