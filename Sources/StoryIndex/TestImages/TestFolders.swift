import Basics

/// Ties images to the tests that write them, by names alone: the folder gives the file or the type, and the image's
/// name gives the function.
final class TestFolders {
  /// A root, and a module within it.
  private struct Place: Hashable {
    let root: WorkspacePath?
    let module: String?

    init(of folder: TestFolder) {
      root = folder.root?.path
      module = folder.module
    }
  }

  private let tests: TestList
  private var folders: [WorkspacePath: (folder: TestFolder, images: [Image])] = [:]
  /// The files that some folder is named after.
  private var housedFiles: Set<Int> = []
  private var filesWithFolderBeside: Set<Int> = []
  /// The roots, and the modules within them, that hold a folder of living tests.
  private var livingPlaces: Set<Place> = []
  private(set) var hasFolderBesideItsFile = false
  private var recordings: [WorkspacePath: FolderRecordings] = [:]
  private var homeless: [WorkspacePath: [Test]] = [:]
  private var homelessNames: [WorkspacePath: TestNames] = [:]

  private static let inheritanceLimit = 16

  init(_ imageFolders: [ImageFolder], tests: TestList) {
    self.tests = tests
    for images in imageFolders {
      guard let folder = TestFolder(images.path, tests: tests) else { continue }
      folders[images.path] = (folder, images.images.filter { !$0.isFailureCopy })
      guard !folder.files.isEmpty else { continue }
      housedFiles.formUnion(folder.files.map(\.number))
      livingPlaces.insert(Place(of: folder))
      guard folder.isBesideItsFile else { continue }
      filesWithFolderBeside.formUnion(folder.files.map(\.number))
      hasFolderBesideItsFile = true
    }
  }

  subscript(path: WorkspacePath) -> TestFolder? { folders[path]?.folder }

  func hasFolder(_ file: TestFile) -> Bool { housedFiles.contains(file.number) }

  /// Whether another folder under the same root, and of the same module, is named after tests that exist.
  func hasLivingSibling(_ folder: TestFolder) -> Bool { livingPlaces.contains(Place(of: folder)) }

  /// Whether the file writes to a folder beside it, of which this one is a copy or a forerunner.
  func isLeftBehind(_ folder: TestFolder) -> Bool {
    folder.typeName == nil && !folder.isBesideItsFile && !folder.files.isEmpty
      && folder.files.allSatisfy { filesWithFolderBeside.contains($0.number) }
  }

  func recording(of image: WorkspacePath) -> Recording? { recordings(in: image.parentFolder)?[image] }

  func recordings(in path: WorkspacePath) -> FolderRecordings? {
    if let known = recordings[path] { return known }
    guard let (folder, images) = folders[path], !isLeftBehind(folder) else { return nil }
    let found = FolderRecordings(images, in: folder, names: names(for: folder), shadowsLibrary: tests.shadowsLibrary)
    recordings[path] = found
    return found
  }

  /// The tests near a root that have no folder of their own, and that may write anywhere.
  func homelessTests(near root: SnapshotRoot) -> [Test] {
    if let known = homeless[root.parent] { return known }
    let files = tests.files.inside(root.parent, pathOf: \.path).filter { !hasFolder($0) }
    let found = files.flatMap(\.functions).filter { test in
      let function = test.function
      guard function.isTest, !function.isUnitTest else { return false }
      return function.callsHelpers || !function.writesToItsOwnFolder
    }
    homeless[root.parent] = found
    return found
  }

  func namesOfHomelessTests(near root: SnapshotRoot) -> TestNames {
    if let known = homelessNames[root.parent] { return known }
    let names = TestNames(own: [], others: homelessTests(near: root))
    homelessNames[root.parent] = names
    return names
  }

  private func names(for folder: TestFolder) -> TestNames {
    if folder.files.isEmpty {
      // A folder that is named after tests which are gone does not pass to others.
      guard folder.name == nil, let root = folder.root else { return TestNames(own: [], others: []) }
      return namesOfHomelessTests(near: root)
    }
    guard let type = folder.typeName else { return names(ofFiles: folder.files) }
    let lineage = self.lineage(of: type, in: folder.files)
    let own = lineage[0].functions
    // Free helpers in the type's files may lend their names too.
    let helpers = folder.files.flatMap(\.functions).filter { $0.function.owner == nil }
    return TestNames(own: own + helpers, others: lineage.dropFirst().flatMap(\.functions))
  }

  private func names(ofFiles files: [TestFile]) -> TestNames {
    let numbers = Set(files.map(\.number))
    var others: [Test] = []
    for type in files.flatMap(\.facts.types) where !type.isExtension {
      let lineage = lineage(of: type.name, in: files)
      // An extension whose file has a folder writes there. A superclass may write for each of its subclasses.
      others += lineage[0].functions.filter { !housedFiles.contains($0.id.file) }
      others += lineage.dropFirst().flatMap(\.functions)
    }
    others.removeAll { numbers.contains($0.id.file) || $0.function.isTest && $0.function.writesToItsOwnFolder }
    // A helper that does not pass on its caller's file writes every caller's images here.
    for file in files {
      for helper in file.facts.functions where !helper.isTest && !helper.isPrivate && helper.writesToItsOwnFolder {
        others += callers(of: helper, in: file)
      }
    }
    return TestNames(own: files.flatMap(\.functions), others: others)
  }

  private func callers(of helper: TestFunction, in file: TestFile) -> [Test] {
    var files = tests.files(calling: helper.name)
    if let type = helper.owner, file.declares(type) {
      // Many classes have a method of one name, and only a subclass or an extension can call this one.
      files = tests.files(inheritingFrom: type) + tests.files(withType: type)
    }
    return files.flatMap(\.functions).filter { test in
      // A test with no folder may reach the helper through another.
      test.function.isTest && (test.function.calls(helper.name) || !housedFiles.contains(test.id.file))
    }
  }

  /// One type with the functions of its declaration and its extensions.
  struct Ancestor {
    let name: String
    let parents: [String]
    let functions: [Test]
    let isDeclared: Bool
  }

  /// A type, and then all that it inherits from.
  func lineage(of type: String, in files: [TestFile]) -> [Ancestor] {
    var lineage: [Ancestor] = []
    var pending = [type]
    while lineage.count < Self.inheritanceLimit, !pending.isEmpty {
      let name = pending.removeFirst()
      guard !lineage.contains(where: { $0.name == name }) else { continue }
      let next = ancestor(named: name, near: files)
      lineage.append(next)
      pending += next.parents.filter { !Self.libraryBases.contains($0) }
    }
    return lineage
  }

  /// Types of the test frameworks, which bring no tests of their own.
  static let libraryBases: Set = [
    "XCTestCase", "FBSnapshotTestCase", "QuickSpec", "AsyncSpec", "NSObject", "Sendable", "String", "Int", "View",
    "CaseIterable", "Equatable", "Hashable",
  ]

  private func ancestor(named name: String, near files: [TestFile]) -> Ancestor {
    let mostFiles = 64
    let all = tests.files(withType: name)
    let near = all.count > mostFiles ? Array(all.nearest(to: files[0].path, pathOf: \.path).prefix(mostFiles)) : all
    let declaredHere = files.filter { $0.declares(name) }
    let declaring = near.filter { $0.declares(name) }
    let chosen = declaredHere.isEmpty ? Array(declaring.nearest(to: files[0].path, pathOf: \.path)) : declaredHere
    let parts = chosen + near.filter { !$0.declares(name) }
    let key = name.diskKey
    return Ancestor(
      name: name, parents: parts.flatMap(\.facts.types).filter { $0.name.diskKey == key }.flatMap(\.parents),
      functions: parts.flatMap(\.functions).filter { $0.function.owner?.diskKey == key }, isDeclared: !chosen.isEmpty)
  }
}

extension TestFunction {
  /// It calls the library, and lets that choose the folder by this function's file.
  fileprivate var writesToItsOwnFolder: Bool { libraryCalls.contains { !$0.choosesFile && !$0.choosesFolder } }
}
