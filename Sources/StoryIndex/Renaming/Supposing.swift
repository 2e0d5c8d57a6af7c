import Basics
import SourceModel

// Linking a workspace as it would be, without changing it.
extension StoryIndex {
  func supposing(_ texts: [WorkspacePath: [UInt8]], extractor: Extractor) -> StoryIndex {
    supposing(sources: texts.mapValues(extractor.facts(of:)))
  }

  /// Nil stands for a file that is gone.
  func supposing(sources: [WorkspacePath: SourceFacts?]) -> StoryIndex {
    let facts = WorkspaceFacts(copying: self.facts)
    for (path, source) in sources {
      facts.setSource(source, at: path)
      if source == nil { facts.sourcePaths.remove(path) } else { facts.sourcePaths.insert(path) }
    }
    return StoryIndex(facts)
  }

  package func supposing(addedImages: [WorkspacePath]) -> StoryIndex {
    let facts = WorkspaceFacts(copying: self.facts)
    for path in addedImages { facts.images.insert(path) }
    return StoryIndex(facts)
  }

  func supposing(_ moves: [ChangeSet.Move]) -> StoryIndex {
    guard !moves.isEmpty else { return self }
    let facts = WorkspaceFacts(copying: self.facts)
    facts.moveImages(moves.map { ($0.from, $0.to) })
    return StoryIndex(facts)
  }

  /// The first move whose destination is taken, or is another's too, as a Mac's disk sees names.
  func firstClash(among moves: [ChangeSet.Move]) -> ChangeSet.Move? {
    let folders = Set(moves.map(\.to.parentFolder)).compactMap(lookups.folder)
    var taken = Set(folders.flatMap(\.images).map(\.path.text.diskKey))
    return moves.first { move in
      // Linux can hold two names that differ only in case.
      if facts.images.paths.contains(move.to) { return true }
      let key = move.to.text.diskKey
      return key != move.from.text.diskKey && !taken.insert(key).inserted
    }
  }

  /// The story that stands where `story` does in another linking of the same declarations.
  package func counterpart(of story: Story) -> Story? {
    stories(in: story.path).first { $0.origin == story.origin && $0.isDynamic == story.isDynamic }
  }

  /// Nil for a story that is no single test.
  func test(of story: Story) -> Test? {
    guard case .testFunction(let slot) = story.origin else { return nil }
    return lookups.tests.file(at: story.path)?.functions[safe: slot]
  }
}
