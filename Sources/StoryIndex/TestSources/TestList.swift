import Basics
import Incremental
import SwiftScan

/// The files of tests in a workspace. Each lookup lists files in the order of their paths.
///
/// A lookup by a declared name reads only the skimmed files that may have it. Any other reads them all.
final class TestList {
  /// The files that have tests, and the skimmed ones, which may.
  let sources: Table<SourceFile>
  let files: Table<TestFile>
  /// Without the skimmed ones, which have no word of snapshots.
  let filesReadAtOnce: Table<TestFile>
  private let byStem: NameLookup
  private let byType: NameLookup
  private let byParent: NameLookup
  private let byTestName: NameLookup
  private let byHelperName: NameLookup
  private let byHelperImageName: NameLookup
  private let byHelperCalled: Lookup<String, TestFile>
  private let readAtOnceByHelperCalled: Lookup<String, TestFile>
  private let byChosenFolder: Lookup<String, TestFile>
  private let choosingFolders: Table<TestFile>
  private let shadowingLibrary: Table<TestFile>
  /// By the words of a test's name, which thousands of classes may share.
  private let extendsUndeclaredType: Memo<String, Bool>

  init(_ all: Table<SourceFile>) {
    sources = all.filter { $0.skim != nil || $0.testFile != nil }
    files = sources.derive(preparing: SourceFile.readTests) { _, row in row.compactMap(\.testFile) }
    filesReadAtOnce = sources.compactMap { $0.skim == nil ? $0.testFile : nil }
    extendsUndeclaredType = Memo(all.tracker)
    byStem = NameLookup(sources) { [$0.path.stem.diskKey] }
    byType = NameLookup(sources, confirming: Self.hasType) { source in
      (source.skim?.types ?? source.tests.types.map(\.name)).map(\.diskKey)
    }
    byParent = NameLookup(sources, confirming: Self.hasParent) { source in
      source.skim?.parents ?? source.tests.types.flatMap(\.parents)
    }
    byTestName = NameLookup(sources, confirming: Self.hasFunction) { source in
      let names = source.skim?.functions ?? source.tests.functions.map(\.name)
      return names.filter { $0.hasPrefix("test") }.map(Sanitizer.words)
    }
    byHelperName = NameLookup(sources) { $0.skimmedHelpers ?? $0.tests.functions.filter { !$0.isTest }.map(\.name) }
    byHelperImageName = NameLookup(sources) { source in
      source.skimmedHelpers?.map(Self.firstWord) ?? source.tests.functions.flatMap(Self.imageNames(ofHelper:))
    }
    byHelperCalled = files.lookup(by: Self.helpers(calledIn:))
    readAtOnceByHelperCalled = filesReadAtOnce.lookup(by: Self.helpers(calledIn:))
    byChosenFolder = filesReadAtOnce.lookup { Array($0.facts.folderNames) }
    choosingFolders = filesReadAtOnce.filter(\.facts.choosesFolders)
    shadowingLibrary = filesReadAtOnce.filter { file in
      file.facts.functions.contains {
        $0.signature.includes(":as:") && AssertionReader.libraryFunctions.contains($0.name)
      }
    }
  }

  /// The team declares a function with the name and the labels of the library's, so no call is surely the library's.
  var shadowsLibrary: Bool { !shadowingLibrary.isEmpty }

  func file(at path: WorkspacePath) -> TestFile? { sources[path].first?.testFile }

  func files(named stem: String) -> [TestFile] { byStem[stem.diskKey] }

  /// The files that declare or extend a type of this name.
  func files(withType name: String) -> [TestFile] { byType[name.diskKey] }

  func files(inheritingFrom type: String) -> [TestFile] { byParent[type] }

  /// No skimmed file can call a helper that is named like `assertScreenshot`.
  func files(calling helper: String) -> [TestFile] {
    Topics.hasSnapshotWord(helper) ? readAtOnceByHelperCalled[helper] : byHelperCalled[helper]
  }

  /// Whether any class may have a test whose name stands in the image's, with anything before or after it.
  func hasXCTest(namedIn image: Image) -> Bool { Self.testNames(in: image).contains { !byTestName[$0].isEmpty } }

  /// Whether such a test extends a type that no file of tests declares: an alias, or a class of the framework.
  func hasXCTestOfUndeclaredType(namedIn image: Image) -> Bool {
    Self.testNames(in: image).contains { name in
      extendsUndeclaredType.value(for: name) {
        let tests = byTestName[name].flatMap(\.facts.functions).filter { Sanitizer.words($0.name) == name }
        return tests.compactMap(\.owner).uniqued().contains { owner in
          !files(withType: owner).contains { $0.declares(owner) }
        }
      }
    }
  }

  func helpers(named name: String) -> [Test] {
    byHelperName[name].flatMap(\.functions).filter { !$0.function.isTest && $0.function.name == name }
  }

  /// The helper whose own `#function`, or whose literal `testName:`, gives this name to an image.
  func helper(writing imageName: String) -> String? {
    let key = imageName.diskKey
    // A skim has a function's name without its labels.
    let files = [key, Self.firstWord(of: key)].uniqued().flatMap { byHelperImageName[$0] }
    return files.flatMap(\.facts.functions).filter { Self.imageNames(ofHelper: $0).contains(key) }.map(\.name).min()
  }

  /// Whether a test spells out this name where it chooses a folder.
  func mentions(folder name: String) -> Bool { byChosenFolder.contains(name.diskKey) }

  /// Whether any test chooses the folder of its images, so that a string anywhere may name one.
  var choosesFolders: Bool { !choosingFolders.isEmpty }

  /// A file that may name folders after what its tests draw. A folder then has a class's name only by chance.
  var fileNamingFoldersAfterValues: WorkspacePath? {
    choosingFolders.all.first(where: \.facts.namesFoldersAfterValues)?.path
  }

  /// The keys of `byTestName` that an image's name may start with.
  private static func testNames(in image: Image) -> [String] {
    let words = Sanitizer.words(image.name).pieces("-").drop { !$0.hasPrefix("test") }
    // A selector has one of these endings if the test throws, or is asynchronous.
    return words.indices.map {
      words[...$0].joined(separator: "-").dropping("andreturnerror").dropping("withcompletionhandler")
    }
  }

  private static func hasType(_ file: TestFile, key: String) -> Bool { file.typesByKey[key] != nil }

  private static func hasParent(_ file: TestFile, name: String) -> Bool { file.parents.contains(name) }

  private static func hasFunction(_ file: TestFile, words: String) -> Bool {
    file.facts.functions.contains { Sanitizer.words($0.name) == words }
  }

  private static func helpers(calledIn file: TestFile) -> [String] {
    file.facts.functions.flatMap(\.calledHelpers)
  }

  /// The names that it would give an image, if it did not pass on its caller's.
  private static func imageNames(ofHelper function: TestFunction) -> [String] {
    guard !function.isTest, function.mayRecord else { return [] }
    return ([function.name(in: .function)] + function.assertions.compactMap(\.literalName)).map(\.diskKey)
  }

  private static func firstWord(of name: String) -> String {
    Sanitizer.snapshotTesting(name).diskKey.pieces("-").first ?? ""
  }
}

/// Files of tests by a name. A skimmed file is read when one of the names that it may have is asked for.
private struct NameLookup {
  private let candidates: Lookup<String, SourceFile>
  private let hasName: (TestFile, String) -> Bool
  /// Thousands of files may share a name, and as many folders ask for it.
  private let found: Memo<String, [TestFile]>

  init(
    _ sources: Table<SourceFile>, confirming hasName: @escaping (TestFile, String) -> Bool = { _, _ in true },
    names: @escaping (SourceFile) -> [String]
  ) {
    candidates = sources.lookup(by: names)
    self.hasName = hasName
    found = Memo(sources.tracker)
  }

  subscript(name: String) -> [TestFile] {
    let sources = candidates[name]
    let read = { sources.compactMap(\.testFile).filter { hasName($0, name) } }
    guard sources.count > 1 else { return read() }
    return found.value(for: name) {
      SourceFile.readTests(of: candidates[name])
      return read()
    }
  }
}

extension SourceFile {
  fileprivate var tests: TestFacts { testFile?.facts ?? TestFacts() }

  /// With the tests of Swift Testing, which may have any name.
  fileprivate var skimmedHelpers: [String]? {
    guard let skim else { return nil }
    return skim.functions.filter { !$0.hasPrefix("test") } + skim.functionsWithValues.filter { $0.hasPrefix("test") }
  }
}
