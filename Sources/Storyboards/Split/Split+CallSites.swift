import Basics

extension Split {
  /// Renames the file in each literal that serves moved scenes alone, and lists what cannot be proved safe.
  mutating func rewriteCallSites(read: Reader) throws -> [FileChange] {
    var changes: [FileChange] = []
    for (path, facts) in index.sources.sorted(by: { $0.key.precedes($1.key) }) {
      let doubts = facts.uses.compactMap { use in doubt(about: use, in: path).map { (use: use, reason: $0) } }
      let repairable = doubts.map(\.use).filter {
        moves(index.resolve($0.name, in: path).text)
          && index.files(of: $0, in: path).map { $0.boards == [board] && $0.bundle != .other } == true
      }
      let literals = Dictionary(grouping: repairable, by: \.storyboardLiteral).filter { $1.count == $1[0].sharedBy }
        .compactMap(\.key)
      for (use, reason) in doubts.sorted(by: { $0.use.range.start < $1.use.range.start })
      where use.storyboardLiteral.map(literals.contains) != true {
        unproven.append((path, use.range, reason))
      }
      guard !literals.isEmpty else { continue }
      var change = FileChange(path: path, old: try read(path))
      for literal in literals {
        guard change.old?.dropFirst(literal.lowerBound).prefix(literal.count).elementsEqual(old.name.utf8) == true
        else {
          throw SplitRefusal("\(path) changed while it was read, or spells `\(old.name)` with escapes; try again.")
        }
        change.replace(literal, with: name)
      }
      changes.append(change)
    }
    return changes
  }

  /// Why a use may stop finding its scene, if it may.
  private func doubt(about use: StoryboardUse, in path: String) -> String? {
    let homes = index.scenes(ofClass: use.scope, near: path).filter { $0.board == board }.compactMap(\.scene)
    let (classLeaves, classStays) = (homes.contains(where: moved.contains), homes.contains { !moved.contains($0) })
    if use.kind == .ownStoryboard { return classLeaves ? "`storyboard` will be \(name) here, not \(old.name)" : nil }
    guard use.kind == .scene else { return nil }
    let identifier = index.resolve(use.name, in: path)
    let leaves = moves(identifier.text)
    let anyLeaves = moved.contains { old.scenes[$0].identifier != nil }
    if index.resolve(use.storyboard, in: path).isOwnStoryboard, !index.scenes(ofClass: use.scope, near: path).isEmpty {
      if classLeaves, !leaves { return "`storyboard` will be \(name) here, and this scene may stay in \(old.name)" }
      let isDoubtful = leaves || identifier.text == nil && identifier != .null && anyLeaves
      return classStays && isDoubtful ? "`storyboard` stays \(old.name) here, and this scene may move to \(name)" : nil
    }
    let files = index.files(of: use, in: path)?.boards
    if use.isOnControllersStoryboard, files?.isEmpty ?? true, !leaves,
      identifier.text == nil || old.scene(identified: identifier.text) != nil
    {
      return "if this controller moves, its `storyboard` will be \(name), and this scene may stay in \(old.name)"
    }
    guard files.map({ $0.contains(board) || $0.isEmpty && use.storyboard.isOwnStoryboard }) ?? !use.isRoutable,
      identifier != .null
    else { return nil }
    guard let text = identifier.text else {
      return anyLeaves ? "the identifier is computed, and may name a scene that moves" : nil
    }
    guard leaves else { return nil }
    return use.isRoutable
      ? "`\(text)` moves; add a `StoryboardId` case for \(name) and use it here"
      : "`\(text)` moves; take it from \(name) here"
  }
}
