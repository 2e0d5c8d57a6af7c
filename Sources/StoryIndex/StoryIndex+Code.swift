import Basics

/// Some tokens of a file.
package struct CodeRange: Hashable {
  package let path: WorkspacePath
  package let tokens: Range<Int>
}

/// The code that runs when a story's pictures are taken.
package struct StoryStart {
  /// Nil for a story that is a test.
  package var declaration: CodeRange?
  package var tests: [CodeRange] = []
  /// The folders of its images that no known test writes, as with generated tests.
  package var foldersWithoutTest: [WorkspacePath] = []
}

extension StoryIndex {
  package func start(of story: Story) -> StoryStart {
    let own = facts.sources[story.path].flatMap(story.place).map { CodeRange(path: story.path, tokens: $0.tokens) }
    guard story.kind != .test else { return StoryStart(tests: [own].compactMap { $0 }) }
    var start = StoryStart(declaration: own)
    for image in story.snapshots.map(\.path) {
      let tests = lookups.testFolders.recording(of: image)?.tests ?? []
      if tests.isEmpty { start.foldersWithoutTest.append(image.parentFolder) }
      for test in tests {
        guard let place = facts.sources[test.path]?.places.testFunctions[safe: test.slot] else { continue }
        start.tests.append(CodeRange(path: test.path, tokens: place.tokens))
      }
    }
    start.tests = start.tests.uniqued()
    start.foldersWithoutTest = start.foldersWithoutTest.uniqued()
    return start
  }

  package func hidesCode(in path: WorkspacePath) -> Bool { facts.sources[path]?.linkable.hidesCode == true }

  /// The tokens of the stories that a file declares.
  package func storyTokens(in path: WorkspacePath) -> [Range<Int>] {
    facts.sources[path]?.places.stories.map(\.tokens) ?? []
  }
}
