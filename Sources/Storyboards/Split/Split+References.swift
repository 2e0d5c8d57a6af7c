import Basics
import SourceModel

extension Split {
  /// Points the other storyboards' references to moved scenes at the new file.
  func redirectReferences(read: Reader) throws -> [FileChange] {
    let others = index.boards.indices.filter { $0 != board }
    return try others.compactMap { try redirectReferences(in: $0, read: read) }
  }

  private func redirectReferences(in other: Int, read: Reader) throws -> FileChange? {
    let path = index.boards[other].path
    var affected: [Int] = []
    for (number, scene) in index.boards[other].scenes.enumerated() {
      guard let reference = scene.reference, moves(reference.identifier) else { continue }
      let files = index.boards(referredToBy: reference, in: other)
      guard files.contains(board) else { continue }
      guard files.count == 1 else {
        throw SplitRefusal(
          "\(path) refers to `\(old.name)`, which may be any of several targets' files; split it in Xcode.")
      }
      affected.append(number)
    }
    if affected.isEmpty { return nil }

    let tree = try XMLTree(read(path))
    let elements = tree.scenes
    var change = FileChange(path: path, old: tree.bytes)
    for scene in affected {
      guard let placeholder = elements[safe: scene]?.controller else { continue }
      change.set("storyboardName", to: name, in: placeholder, of: tree)
    }
    return change
  }
}
