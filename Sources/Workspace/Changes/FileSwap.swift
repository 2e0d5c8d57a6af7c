import Basics
import Platform
import ResultBundles
import SourceModel

/// What a `ChangeSet` does to one path.
enum FileSwap {
  case text(FileChange)
  /// An edited text under its new name.
  case movedText(FileChange, to: WorkspacePath)
  case replacement(ChangeSet.Replacement)
  case removal(WorkspacePath)

  /// New files come first, so that whatever moves between files is in one of them at every moment.
  static func all(in changes: ChangeSet) -> [FileSwap] {
    let created = changes.texts.filter { $0.old == nil }
    let destinations = Dictionary(changes.moves.map { ($0.from, $0.to) }) { first, _ in first }
    let edited = changes.texts.filter { $0.old != nil }.flatMap { change -> [FileSwap] in
      destinations[change.path].map { [.movedText(change, to: $0), .removal(change.path)] } ?? [.text(change)]
    }
    return created.map(FileSwap.text) + edited + changes.replacements.map(FileSwap.replacement)
      + changes.removals.map(FileSwap.removal)
  }

  var path: WorkspacePath {
    switch self {
    case .text(let change): change.path
    case .replacement(let replacement): replacement.path
    case .movedText(_, let path), .removal(let path): path
    }
  }

  /// The file whose mode and owner it gets.
  var model: WorkspacePath {
    guard case .movedText(let change, _) = self else { return path }
    return change.path
  }

  /// What the file is to hold; nil removes it. Throws if `saved` is not what the plan was made from.
  func newBytes(replacing saved: [UInt8]?, in folder: DiskFolder) throws -> [UInt8]? {
    switch self {
    case .text(let change):
      return try Self.newText(of: change, replacing: saved, in: folder)
    case .movedText(let change, _):
      guard saved == nil else { throw Obstacle("it exists already") }
      return try Self.newText(of: change, replacing: FileSystem.read(folder.absolute(change.path)).bytes, in: folder)
    case .replacement(let replacement):
      guard saved != nil || replacement.replaced == nil else { throw Obstacle("it has been removed") }
      guard saved.map({ fingerprint($0) }) == replacement.replaced else { throw Obstacle("it has just been changed") }
      return try ResultBundle.readImage(at: replacement.source, limit: ImageStore.sizeLimit).bytes
    case .removal:
      guard saved != nil else { throw Obstacle("it has been removed") }
      return nil
    }
  }

  /// A file keeps its encoding, and a new one takes its model's.
  private static func newText(of change: FileChange, replacing saved: [UInt8]?, in folder: DiskFolder) throws -> [UInt8]
  {
    guard let old = change.old else {
      guard saved == nil else { throw Obstacle("it exists already") }
      guard let model = change.model else { return change.new }
      return encoded(change.new, like: try FileSystem.read(folder.absolute(model)).bytes)
    }
    guard let saved, old == decodedText(saved) else { throw Obstacle("it has unsaved or newer changes") }
    guard encoded(old, like: saved) == saved else { throw Obstacle("it is not valid Unicode") }
    return encoded(change.new, like: saved)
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
