import Basics
import Incremental

/// A test, a Quick example or a helper, with the file that it is in.
final class Test: Hashable, Located {
  let path: WorkspacePath
  /// Its index among the functions of its file.
  let slot: Int
  let function: TestFunction

  fileprivate init(path: WorkspacePath, slot: Int, function: TestFunction) {
    self.path = path
    self.slot = slot
    self.function = function
  }

  /// `TagTests/testTag`, as Xcode names it.
  var fullName: String { (function.owner ?? path.stem) + "/" + function.name }

  static func == (left: Test, right: Test) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

final class TestFile: Located {
  let path: WorkspacePath
  let facts: TestFacts
  /// `generate` wrote it.
  let isGenerated: Bool
  /// Its tests and its helpers.
  private(set) lazy var functions = facts.functions.enumerated().map { Test(path: path, slot: $0, function: $1) }

  /// By the `diskKey` of the type's name. One file may hold thousands of types.
  private(set) lazy var typesByKey = facts.types.grouped { $0.name.diskKey }
  private(set) lazy var functionsByOwnerKey = functions.grouped { $0.function.owner?.diskKey }

  fileprivate init?(_ source: SourceFile) {
    guard !source.linkable.tests.isEmpty else { return nil }
    path = source.path
    facts = source.linkable.tests
    isGenerated = source.linkable.isGenerated
  }

  func declares(_ type: String) -> Bool {
    typesByKey[type.diskKey]?.contains { $0.name == type && !$0.isExtension } == true
  }
}

/// The files of tests in a workspace. Each lookup lists files in the order of their paths.
final class TestList {
  let files: Table<TestFile>
  private let byStem: Lookup<String, TestFile>
  private let byType: Lookup<String, TestFile>
  private let byParent: Lookup<String, TestFile>
  private let byHelperCalled: Lookup<String, TestFile>
  private let byHelperName: Lookup<String, TestFile>
  private let byHelperImageName: Lookup<String, TestFile>
  private let byChosenFolder: Lookup<String, TestFile>
  private let shadowingLibrary: Table<TestFile>

  init(_ sources: Table<SourceFile>) {
    files = sources.compactMap(TestFile.init)
    byStem = files.lookup { [$0.path.stem.diskKey] }
    byType = files.lookup { $0.facts.types.map(\.name.diskKey) }
    byParent = files.lookup { $0.facts.types.flatMap(\.parents) }
    byHelperCalled = files.lookup { file in
      file.facts.functions.flatMap { $0.otherHelpers + $0.assertions.compactMap(\.helper?.name) }
    }
    byHelperName = files.lookup { $0.facts.functions.filter { !$0.isTest }.map(\.name) }
    byHelperImageName = files.lookup { $0.facts.functions.flatMap(Self.imageNames(ofHelper:)) }
    byChosenFolder = files.lookup { Array($0.facts.folderNames) }
    shadowingLibrary = files.filter { file in
      file.facts.functions.contains {
        AssertionReader.libraryFunctions.contains($0.name) && $0.signature.includes(":as:")
      }
    }
  }

  /// The team declares a function with the name and the labels of the library's, so no call is surely the library's.
  var shadowsLibrary: Bool { !shadowingLibrary.isEmpty }

  func file(at path: WorkspacePath) -> TestFile? { files[path].first }

  func files(named stem: String) -> [TestFile] { byStem[stem.diskKey] }

  /// The files that declare or extend a type of this name.
  func files(withType name: String) -> [TestFile] { byType[name.diskKey] }

  func files(inheritingFrom type: String) -> [TestFile] { byParent[type] }

  func files(calling helper: String) -> [TestFile] { byHelperCalled[helper] }

  func helpers(named name: String) -> [Test] {
    byHelperName[name].flatMap(\.functions).filter { !$0.function.isTest && $0.function.name == name }
  }

  /// The helper whose own `#function`, or whose literal `testName:`, gives this name to an image.
  func helper(writing imageName: String) -> String? {
    let key = imageName.diskKey
    let functions = byHelperImageName[key].flatMap(\.facts.functions)
    return functions.filter { Self.imageNames(ofHelper: $0).contains(key) }.map(\.name).min()
  }

  /// Whether a test spells out this name where it chooses a folder.
  func mentions(folder name: String) -> Bool { byChosenFolder.contains(name.diskKey) }

  /// The names that it would give an image, if it did not pass on its caller's.
  private static func imageNames(ofHelper function: TestFunction) -> [String] {
    guard !function.isTest, function.mayRecord else { return [] }
    let literals = function.assertions.compactMap { assertion -> String? in
      guard case .literal(let name) = assertion.testName else { return nil }
      return name
    }
    return ([function.signature] + literals).map { Sanitizer.snapshotTesting($0).diskKey }
  }
}
