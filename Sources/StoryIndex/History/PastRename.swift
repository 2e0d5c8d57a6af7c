import Basics
import SourceModel

/// A story or a test that was renamed or moved without its images.
package struct PastRename: Sendable {
  /// What it is called now.
  package let title: String
  /// Its name then, or else its file, or what its images had in their paths.
  package let oldName: String
  package var moves: [ChangeSet.Move]
  package let path: WorkspacePath
  /// Its code.
  let range: TextRange
  /// Where its missing images are reported: at its name, or at those of the stories that it renders.
  let missingAt: [(path: WorkspacePath, selection: TextRange)]

  /// Nil if today's sources no longer have one of the owners.
  init?(_ move: ChangeSet.Move, of owners: [(then: CodeUnit, now: Owner)], in index: StoryIndex) {
    let places = owners.compactMap { owner in index.place(of: owner.now).map { (owner.now.path, $0) } }
    let changed = owners.firstIndex { $0.then.name != $0.now.name || $0.then.path != $0.now.path } ?? 0
    guard places.count == owners.count, let (then, now) = owners[safe: changed] else { return nil }
    title = now.story?.title ?? now.test?.fullName ?? now.path.stem
    if then.name != now.name {
      oldName = then.name ?? then.title
    } else {
      oldName = then.path == now.path ? Self.differingWords(of: move) : then.path.text
    }
    moves = [move]
    path = now.path
    range = places[changed].1.range
    missingAt = places.map { ($0, $1.selection) }
  }

  /// `Fresh` for a move from `test_Fresh__dark` to `test_New__dark`.
  private static func differingWords(of move: ChangeSet.Move) -> String {
    let words = { (path: WorkspacePath) in path.text.split { !$0.isLetter && !$0.isNumber } }
    let old = words(move.from)
    let new = words(move.to)
    let differing = old.dropLast(sharedPrefixCount(old.reversed(), new.reversed())).dropFirst(
      sharedPrefixCount(old, new))
    return differing.joined(separator: " ").nonEmpty ?? move.from.stem
  }

  package func concerns(line: Int, of file: WorkspacePath) -> Bool {
    if file == path, range.start.line <= line, line <= range.end.line { return true }
    return missingAt.contains { $0.path == file && $0.selection.start.line == line }
  }

  /// One for each story or test, with all its moves.
  static func merging(_ single: [PastRename]) -> [PastRename] {
    let groups = single.grouped { "\($0.path):\($0.range.start.line):\($0.range.start.column)" }
    return groups.sorted { $0.key < $1.key }.map { _, own in
      var rename = own[0]
      rename.moves = own.flatMap(\.moves)
      return rename
    }
  }
}

extension Owner {
  fileprivate var name: String? { story.map(\.candidate.name.text) ?? test?.function.name }
}

extension StoryIndex {
  fileprivate func place(of owner: Owner) -> StoryPlace? {
    facts.sources[owner.path].flatMap(owner.origin.place)
  }
}
