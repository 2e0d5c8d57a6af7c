import Basics

/// A test as a result bundle names it: `TagTests/testSoldOut()`, `Outer/Inner/tag(size:)` or `tag()`.
package struct ReportedTest {
  /// The outermost first.
  private let types: [String]
  package let function: String

  package init(_ identifier: String) {
    // A name in backticks may hold a slash.
    let raw = identifier.cut(atLast: "`")?.before.cut(atLast: "`")
    let parts = (raw?.before ?? identifier).pieces("/")
    let last = parts.last ?? ""
    types = (raw == nil ? parts.dropLast() : parts[...]).map { $0.replacingAll("`", with: "") }
    function = raw?.after ?? last.cut(atFirst: "(")?.before ?? last
  }

  fileprivate var type: String? { types.last }

  /// Such as `TagTests/testSoldOut`.
  package var fullName: String { (type.map { $0 + "/" } ?? "") + function }

  fileprivate func files(in index: StoryIndex) -> [WorkspacePath] {
    let tests = index.lookups.tests
    let ofClasses = types.flatMap(tests.files(withType:))
    guard ofClasses.isEmpty else { return ofClasses.map(\.path) }
    // Swift Testing needs no class.
    return tests.files.all.filter { file in
      file.facts.functions.contains { $0.name == function && $0.owner?.lastName == types.last }
    }.map(\.path)
  }

  /// A library names the folder after the test's file or class. Prefire adds `.generated`, and iOSSnapshotTestCase the module.
  fileprivate func names(folder: WorkspacePath, files: [WorkspacePath]) -> Bool {
    let own = Set((types + files.map(\.stem)).map(\.diskKey))
    let levels = SnapshotRoot(of: folder)?.levels ?? [folder.fileName]
    return levels.contains { level in ([level] + level.pieces(".")).contains { own.contains($0.diskKey) } }
  }
}

// A bundle is untrusted, so the workspace must agree that an image is the test's.
extension StoryIndex {
  package func isSnapshot(_ image: WorkspacePath, of test: ReportedTest) -> Bool {
    let files = test.files(in: self)
    guard let writers = lookups.testFolders.recording(of: image)?.tests else {
      return test.names(folder: image.parentFolder, files: files)
    }
    // A subclass runs the tests that it inherits.
    return writers.contains { writer in
      let heirs = lookups.tests.files(inheritingFrom: writer.function.owner ?? "").map(\.path)
      return files.contains(writer.path)
        || writer.function.name == test.function && heirs.contains(where: files.contains)
    } || files.isEmpty && test.names(folder: image.parentFolder, files: [])
  }

  /// That of all the stories of the test's class. A test is no story before its first image.
  package func component(of test: ReportedTest) -> String? {
    let siblings = test.files(in: self).flatMap(stories(in:)).filter { $0.testName != nil && $0.container == test.type }
    return siblings.map(\.component).uniqued().only
  }

  /// Whether the test would record a new image in this folder, which need not exist.
  package func isSnapshotFolder(_ folder: WorkspacePath, of test: ReportedTest) -> Bool {
    guard let root = SnapshotRoot(of: folder) else { return false }
    let files = test.files(in: self)
    if let known = lookups.folder(at: folder)?.images, !known.isEmpty {
      return known.contains { isSnapshot($0.path, of: test) }
    }
    let hasNeighbours = !files.isEmpty && lookups.folders.all.contains { $0.path.isInside(root.path) }
    return test.names(folder: folder, files: files)
      && (hasNeighbours || files.contains { $0.parentFolder == root.parent })
  }

  /// Those that iOSSnapshotTestCase may keep for the test's class.
  package func classFolders(of test: ReportedTest) -> [(path: WorkspacePath, images: [WorkspacePath])] {
    let own = lookups.folders.all.filter { SnapshotRoot.contains($0.path) && test.names(folder: $0.path, files: []) }
    return own.map { ($0.path, $0.images.map(\.path)) }
  }
}
