import Basics

/// A test function's or a test type's place in the `TestList` of one linking.
struct TestID: Hashable, Comparable {
  let file: Int
  /// An index into the file's functions, or for a type into its types.
  let slot: Int

  static func < (left: TestID, right: TestID) -> Bool { (left.file, left.slot) < (right.file, right.slot) }
}

/// A test, a Quick example or a helper, with the file that it is in.
final class Test {
  let id: TestID
  let path: WorkspacePath
  let function: TestFunction

  init(id: TestID, path: WorkspacePath, function: TestFunction) {
    self.id = id
    self.path = path
    self.function = function
  }

  /// `TagTests/testTag`, as Xcode names it.
  var fullName: String { (function.owner ?? path.stem) + "/" + function.name }
}

final class TestFile {
  let number: Int
  let path: WorkspacePath
  let facts: TestFacts
  /// Its tests and its helpers.
  private(set) lazy var functions = facts.functions.enumerated().map { slot, function in
    Test(id: TestID(file: number, slot: slot), path: path, function: function)
  }

  init(number: Int, path: WorkspacePath, facts: TestFacts) {
    self.number = number
    self.path = path
    self.facts = facts
  }

  func declares(_ type: String) -> Bool { facts.types.contains { $0.name == type && !$0.isExtension } }
}

/// The files of tests in a workspace. Each lookup is made on first need, and lists files in the order of their paths.
final class TestList {
  let files: [TestFile]

  private lazy var byStem = files.grouped { $0.path.stem.diskKey }
  private lazy var byType = lookup { $0.facts.types.map(\.name.diskKey) }
  private lazy var byParent = lookup { $0.facts.types.flatMap(\.parents) }
  private lazy var byHelperCalled = lookup { file in
    file.facts.functions.flatMap { $0.otherHelpers + $0.assertions.compactMap(\.helper?.name) }
  }
  /// By the name that each would give an image, if it did not pass on its caller's.
  private lazy var helperNames = Dictionary(
    files.flatMap(\.facts.functions).filter { !$0.isTest && $0.mayRecord }
      .map { (Sanitizer.snapshotTesting($0.signature).diskKey, $0.name) },
    uniquingKeysWith: min)
  private lazy var chosenFolderNames = Set(files.flatMap(\.facts.folderNames))

  /// The team declares a function with the name and the labels of the library's, so no call is surely the library's.
  private(set) lazy var shadowsLibrary = files.contains { file in
    file.facts.functions.contains {
      AssertionReader.libraryFunctions.contains($0.name) && $0.signature.includes(":as:")
    }
  }

  init(_ sources: [SourceFile]) {
    files = sources.filter { !$0.facts.linkable.tests.isEmpty }.enumerated().map { number, source in
      TestFile(number: number, path: source.path, facts: source.facts.linkable.tests)
    }
  }

  subscript(id: TestID) -> Test { files[id.file].functions[id.slot] }

  func file(at path: WorkspacePath) -> TestFile? { files.inside(path, pathOf: \.path).first { $0.path == path } }

  func files(named stem: String) -> [TestFile] { byStem[stem.diskKey] ?? [] }

  /// The files that declare or extend a type of this name.
  func files(withType name: String) -> [TestFile] { byType[name.diskKey] ?? [] }

  func files(inheritingFrom type: String) -> [TestFile] { byParent[type] ?? [] }

  func files(calling helper: String) -> [TestFile] { byHelperCalled[helper] ?? [] }

  /// The helper whose own `#function` gives this name to an image.
  func helper(writing imageName: String) -> String? { helperNames[imageName.diskKey] }

  /// Whether a test spells out this name where it chooses a folder.
  func mentions(folder name: String) -> Bool { chosenFolderNames.contains(name.diskKey) }

  private func lookup(_ keys: (TestFile) -> [String]) -> [String: [TestFile]] {
    var table: [String: [TestFile]] = [:]
    for file in files {
      for key in keys(file).uniqued() { table[key, default: []].append(file) }
    }
    return table
  }
}
