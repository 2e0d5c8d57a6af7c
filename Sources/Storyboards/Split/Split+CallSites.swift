import Basics
import SourceModel

/// A use that may stop finding its scene.
private struct Doubt {
  let use: StoryboardUse
  let reason: String
}

extension Split {
  /// Lists each line of a file that is not indexed, such as Objective-C, that names a moved scene.
  package mutating func listMentions(in path: WorkspacePath, _ bytes: [UInt8]) {
    for (line, text) in String(utf8: bytes).lines.enumerated() {
      guard let identifier = firstMovedIdentifier(quotedIn: text) else { continue }
      let start = TextPosition(line: line, column: 0)
      let reason = "`\(identifier)` moves to \(name), and this file is not rewritten"
      unproven.append(UnprovenUse(path: path, range: TextRange(start, start), reason: reason))
    }
  }

  /// Lists a file or a folder that may hold any call.
  package mutating func listUnread(_ path: WorkspacePath, cause: String) {
    let sought = (movedIdentifiers + [old.name]).map { "`\($0)`" }.joined(separator: ", ")
    let reason = "this was not read (\(cause)); search it for \(sought)"
    unproven.append(UnprovenUse(path: path, range: .fileStart, reason: reason))
  }

  /// Renames the file in each literal that serves moved scenes alone, and lists what cannot be proved safe.
  mutating func rewriteCallSites(read: Reader) throws -> [FileChange] {
    var changes: [FileChange] = []
    for source in index.sources {
      let doubts = doubts(in: source)
      let literals = Set(rewritableLiterals(of: doubts.map(\.use), in: source.path))
      for doubt in doubts.sorted(by: { $0.use.range.start < $1.use.range.start }) {
        if let literal = doubt.use.storyboardLiteral, literals.contains(literal.offsets) { continue }
        unproven.append(UnprovenUse(path: source.path, range: doubt.use.range, reason: doubt.reason))
      }
      if !literals.isEmpty { changes.append(try rewrite(literals, in: source.path, read: read)) }
    }
    return changes
  }

  private func firstMovedIdentifier(quotedIn line: String) -> String? {
    let pieces = line.utf8.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
    let betweenQuotes = pieces.dropFirst().dropLast()
    let ranks = betweenQuotes.compactMap { rankOfIdentifier[String(utf8: $0)] }
    return ranks.min().map { movedIdentifiers[$0] }
  }

  // MARK: Rewriting

  /// The literals all of whose users ask the old file, and no other, for a scene that moves.
  private func rewritableLiterals(of uses: [StoryboardUse], in path: WorkspacePath) -> [Range<Int>] {
    let literals = uses.filter { asksOldFileForMovedScene($0, in: path) }.compactMap(\.storyboardLiteral)
    return Dictionary(grouping: literals, by: \.offsets).compactMap { offsets, users in
      users.count == users.first?.userCount ? offsets : nil
    }
  }

  private func asksOldFileForMovedScene(_ use: StoryboardUse, in path: WorkspacePath) -> Bool {
    guard moves(index.resolve(use.name, in: path).text), let searched = index.files(searchedBy: use, in: path) else {
      return false
    }
    return searched.boards == [board] && searched.bundle != .other
  }

  private func rewrite(_ literals: Set<Range<Int>>, in path: WorkspacePath, read: Reader) throws -> FileChange {
    let bytes = try read(path)
    var change = FileChange(path: path, old: bytes)
    for literal in literals {
      guard bytes[literal.clamped(to: bytes.indices)].elementsEqual(old.name.utf8) else {
        throw SplitRefusal("\(path) changed while it was read, or spells `\(old.name)` with escapes; try again.")
      }
      change.replace(literal, with: name)
    }
    return change
  }

  // MARK: Doubts
  // Each of these functions says why a use may stop finding its scene, or gives nil if it cannot.

  private func doubts(in source: StoryboardIndex.Source) -> [Doubt] {
    source.facts.uses.compactMap { use in
      guard let reason = doubt(about: use, in: source.path) else { return nil }
      return Doubt(use: use, reason: reason)
    }
  }

  private func doubt(about use: StoryboardUse, in path: WorkspacePath) -> String? {
    guard use.kind == .ownStoryboard || use.kind == .scene else { return nil }
    let scenesOfClass = index.scenes(ofClass: use.scope, near: path)
    let homes = scenesOfClass.filter { $0.board == board }.compactMap(\.scene)
    if use.kind == .ownStoryboard {
      return homes.contains(where: movedSet.contains) ? "`storyboard` will be \(name) here, not \(old.name)" : nil
    }
    let identifier = index.resolve(use.name, in: path)
    if index.resolve(use.storyboard, in: path).isOwnStoryboard && !scenesOfClass.isEmpty {
      return doubt(aboutAskingOwnStoryboardFor: identifier, homes: homes)
    }
    let searched = index.files(searchedBy: use, in: path)?.boards
    let isFileKnown = !(searched ?? []).isEmpty
    if use.isOnControllersStoryboard && !isFileKnown && mayStay(identifier) {
      return "if this controller moves, its `storyboard` will be \(name), and this scene may stay in \(old.name)"
    }
    guard maySearchOldFile(use, searched: searched) else { return nil }
    return doubt(aboutAskingOldFileFor: identifier, isRoutable: use.isRoutable)
  }

  /// `homes` are the scenes of the old file in which the asking class is made.
  private func doubt(aboutAskingOwnStoryboardFor identifier: Value, homes: [Int]) -> String? {
    let classMoves = homes.contains { movedSet.contains($0) }
    let classStays = homes.contains { !movedSet.contains($0) }
    if classMoves && !moves(identifier.text) {
      return "`storyboard` will be \(name) here, and this scene may stay in \(old.name)"
    }
    if classStays && mayMove(identifier) {
      return "`storyboard` stays \(old.name) here, and this scene may move to \(name)"
    }
    return nil
  }

  private func doubt(aboutAskingOldFileFor identifier: Value, isRoutable: Bool) -> String? {
    guard mayMove(identifier) else { return nil }
    guard let text = identifier.text else { return "the identifier is computed, and may name a scene that moves" }
    if isRoutable { return "`\(text)` moves; add a `StoryboardId` case for \(name) and use it here" }
    return "`\(text)` moves; take it from \(name) here"
  }

  private func maySearchOldFile(_ use: StoryboardUse, searched: [Int]?) -> Bool {
    // A route whose storyboard is unknown is some other function called `show` or `find`.
    guard let searched else { return !use.isRoutable }
    if searched.isEmpty { return use.storyboard.isOwnStoryboard }
    return searched.contains(board)
  }

  /// A computed identifier may be any scene's. A null one asks for the initial scene, which never moves.
  private func mayMove(_ identifier: Value) -> Bool {
    if let text = identifier.text { return moves(text) }
    return identifier != .null && !movedIdentifiers.isEmpty
  }

  private func mayStay(_ identifier: Value) -> Bool {
    guard let text = identifier.text else { return true }
    return old.scene(identified: text) != nil && !moves(text)
  }
}
