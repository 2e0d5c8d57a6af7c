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
    let own = facts.place(of: story).map { CodeRange(path: story.path, tokens: $0.tokens) }
    guard story.kind != .test else { return StoryStart(tests: [own].compactMap { $0 }) }
    var start = StoryStart(declaration: own)
    for image in story.snapshots.map(\.path) {
      let tests = lookups.testFolders.recording(of: image)?.tests ?? []
      if tests.isEmpty { start.foldersWithoutTest.append(image.parentFolder) }
      for test in tests {
        guard let place = facts.place(of: test) else { continue }
        start.tests.append(CodeRange(path: test.path, tokens: place.tokens))
      }
    }
    start.tests = start.tests.uniqued()
    start.foldersWithoutTest = start.foldersWithoutTest.uniqued()
    return start
  }

  /// The tests that seem to record, whether they have an image or not.
  package var snapshotTests: [CodeRange] { lookups.tests.files.all.flatMap { snapshotTests(in: $0.path) } }

  package func snapshotTests(in path: WorkspacePath) -> [CodeRange] {
    guard let source = facts.sources[path] else { return [] }
    return zip(source.tests.facts.functions, source.tests.functionPlaces).compactMap { function, place in
      // A helper called `verify` may as well check a mock, unless the test checks nothing else.
      let records = function.assertions.contains { $0.helper?.speaksOfImages ?? true || !function.checksValues }
      return function.isTest && records ? CodeRange(path: path, tokens: place.tokens) : nil
    }
  }

  /// Those of the files and classes that a folder of snapshots is named after.
  package func snapshotTests(ofFolder folder: WorkspacePath) -> [CodeRange] {
    let name = folder.fileName.dropping(".swift").lastName
    let files = lookups.tests.files(named: name) + lookups.tests.files(withType: name)
    return files.map(\.path).uniqued().flatMap(snapshotTests(in:))
  }

  package func hidesCode(in path: WorkspacePath) -> Bool { facts.sources[path]?.tests.hidesCode == true }

  /// The tokens of the stories that a file declares.
  package func storyTokens(in path: WorkspacePath) -> [Range<Int>] {
    facts.sources[path]?.storyPlaces.map(\.tokens) ?? []
  }
}
