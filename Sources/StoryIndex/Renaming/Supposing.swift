import Basics
import SourceModel
import SwiftScan

// Linking a workspace as it would be, without changing it.
extension StoryIndex {
  func supposing(_ texts: [WorkspacePath: [UInt8]], extractor: Extractor) -> StoryIndex {
    var facts = lookups.facts
    for (path, bytes) in texts { facts.sources[path] = extractor.facts(of: bytes) { Outline(TokenizedText(bytes)) } }
    return StoryIndex(facts)
  }

  func supposing(_ moves: [ChangeSet.Move]) -> StoryIndex {
    guard !moves.isEmpty else { return self }
    var facts = lookups.facts
    for move in moves {
      facts.images.remove(move.from)
      facts.sidecars[move.from] = nil
    }
    for move in moves {
      facts.images.insert(move.to)
      facts.sidecars[move.to] = lookups.facts.sidecars[move.from]
    }
    return StoryIndex(facts)
  }

  /// The first move whose destination is taken, or is another's too, as a Mac's disk sees names.
  func firstClash(among moves: [ChangeSet.Move]) -> ChangeSet.Move? {
    let folders = Set(moves.map(\.to.parentFolder)).compactMap(lookups.folder)
    var taken = Set(folders.flatMap(\.images).map(\.path.text.diskKey))
    return moves.first { move in
      let key = move.to.text.diskKey
      return key != move.from.text.diskKey && !taken.insert(key).inserted
    }
  }

  func place(of story: Story) -> StoryPlace? { lookups.facts.sources[story.path].flatMap(story.place) }

  func place(of test: Test) -> StoryPlace? {
    lookups.facts.sources[test.path]?.places.testFunctions[safe: test.id.slot]
  }

  /// The story that stands where `story` does in another linking of the same declarations.
  func counterpart(of story: Story) -> Story? {
    stories(in: story.path).first { $0.origin == story.origin && $0.isDynamic == story.isDynamic }
  }

  /// Nil for a story that is no single test.
  func test(of story: Story) -> Test? {
    guard case .testFunction(let slot) = story.origin else { return nil }
    return lookups.tests.file(at: story.path)?.functions[safe: slot]
  }
}
