import Basics
import Platform
import Storyboards

/// Writes all of a set of changes, or none. Each file keeps its encoding, and a new one takes its model's.
struct ChangeWriter {
  /// A new text that waits beside the file that it will replace.
  private struct Draft {
    let path: WorkspacePath
    let location: AbsolutePath
    /// Nil for a new file.
    let original: [UInt8]?
  }

  private let folder: DiskFolder
  private var waiting: [Draft] = []
  private var placed: [Draft] = []

  static func write(_ changes: [FileChange], in folder: DiskFolder) throws {
    var writer = ChangeWriter(folder: folder)
    do {
      for change in changes { try writer.draft(change) }
      try writer.placeDrafts()
    } catch {
      writer.undo()
      throw error
    }
  }

  private init(folder: DiskFolder) { self.folder = folder }

  private mutating func draft(_ change: FileChange) throws {
    let destination = folder.absolute(change.path)
    let model = try Self.attempt(on: change.path) {
      try FileSystem.read(folder.absolute(change.model ?? change.path)).bytes
    }
    if let obstacle = Self.obstacle(to: change, at: destination, model: model) {
      throw Self.refusal(change.path, because: obstacle)
    }
    let location = try Self.attempt(on: change.path) {
      try FileSystem.writeDraft(Self.encoded(change.new, like: model), for: destination)
    }
    waiting.append(Draft(path: change.path, location: location, original: change.old == nil ? nil : model))
  }

  private mutating func placeDrafts() throws {
    while let draft = waiting.first {
      try Self.attempt(on: draft.path) { try FileSystem.move(draft.location, to: folder.absolute(draft.path)) }
      placed.append(waiting.removeFirst())
    }
  }

  private func undo() {
    for draft in placed {
      if let original = draft.original {
        try? FileSystem.write(original, to: folder.absolute(draft.path))
      } else {
        FileSystem.remove(folder.absolute(draft.path))
      }
    }
    for draft in waiting { FileSystem.remove(draft.location) }
  }

  private static func obstacle(to change: FileChange, at destination: AbsolutePath, model: [UInt8]) -> String? {
    guard let old = change.old else { return FileSystem.stamp(of: destination) == nil ? nil : "it exists already" }
    if old != plainUTF8(model) { return "it has unsaved or newer changes" }
    if encoded(old, like: model) != model { return "it is not valid Unicode" }
    return nil
  }

  private static func attempt<Value>(on path: WorkspacePath, _ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch {
      throw refusal(path, because: "\(error)")
    }
  }

  private static func refusal(_ path: WorkspacePath, because cause: String) -> SplitRefusal {
    SplitRefusal("\(path) could not be written: \(cause). No file was changed.")
  }

  private static func encoded(_ text: [UInt8], like model: [UInt8]) -> [UInt8] {
    guard isUTF16(model) else { return model.starts(with: byteOrderMark) ? byteOrderMark + text : text }
    let isLittleEndian = model.starts(with: [0xFF, 0xFE])
    var bytes = Array(model.prefix(2))
    for unit in String(utf8: text).utf16 {
      let low = UInt8(truncatingIfNeeded: unit)
      let high = UInt8(truncatingIfNeeded: unit >> 8)
      bytes += isLittleEndian ? [low, high] : [high, low]
    }
    return bytes
  }
}
