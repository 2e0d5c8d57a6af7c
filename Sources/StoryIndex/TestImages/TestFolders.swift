import Basics
import Incremental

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

  private final class Entry: Located {
    let folder: TestFolder
    let images: [Image]

    init?(_ imageFolder: ImageFolder, tests: TestList) {
      guard let folder = TestFolder(imageFolder.path, tests: tests) else { return nil }
      self.folder = folder
      images = imageFolder.images.filter { !$0.isFailureCopy }
    }

    var path: WorkspacePath { folder.path }
  }

  private let tests: TestList
  private let entries: Table<Entry>
  /// By the files that each is named after.
  private let byFile: Lookup<WorkspacePath, Entry>
  private let besideTheirFiles: Table<Entry>
  private let besideFile: Lookup<WorkspacePath, Entry>
  /// The folders of living tests.
  private let livingByPlace: Lookup<Place, Entry>
  /// The files that have no folder of their own, and may have a test that writes anywhere.
  private let homeless: Table<SourceFile>
  private let recordings: Memo<WorkspacePath, FolderRecordings?>
  private let homelessNames: Memo<WorkspacePath, TestNames>

  init(_ imageFolders: Table<ImageFolder>, tests: TestList) {
    self.tests = tests
    entries = imageFolders.compactMap { Entry($0, tests: tests) }
    byFile = entries.lookup { $0.folder.files.map(\.path) }
    besideTheirFiles = entries.filter { $0.folder.isBesideItsFile }
    besideFile = besideTheirFiles.lookup { $0.folder.files.map(\.path) }
    livingByPlace = entries.lookup { $0.folder.files.isEmpty ? [] : [Place(of: $0.folder)] }
    homeless = tests.sources.filter { [byFile] source in
      !byFile.contains(source.path) && (source.skim != nil || !source.testsWritingAnywhere.isEmpty)
    }
    recordings = Memo(imageFolders.tracker)
    homelessNames = Memo(imageFolders.tracker)
  }

  subscript(path: WorkspacePath) -> TestFolder? { entries[path].first?.folder }

  /// Whether some folder is named after this file.
  func hasFolder(_ file: WorkspacePath) -> Bool { byFile.contains(file) }

  var hasFolderBesideItsFile: Bool { !besideTheirFiles.isEmpty }

  /// Whether another folder under the same root, and of the same module, is named after tests that exist.
  func hasLivingSibling(_ folder: TestFolder) -> Bool { livingByPlace.contains(Place(of: folder)) }

  /// Whether the file writes to a folder beside it, of which this one is a copy or a forerunner.
  func isLeftBehind(_ folder: TestFolder) -> Bool {
    folder.typeName == nil && !folder.isBesideItsFile && !folder.files.isEmpty
      && folder.files.allSatisfy { besideFile.contains($0.path) }
  }

  /// Whether it is named after a class that is gone, whose file is still there and has no folder of another name.
  func isOfRenamedClass(_ path: WorkspacePath) -> Bool {
    guard let folder = self[path], folder.isNamedAfterClass, folder.files.isEmpty,
      let file = tests.files(named: folder.name?.lastName ?? "").only
    else { return false }
    return !hasFolder(file.path)
  }

  /// Whether the file has a folder only where swift-snapshot-testing would not look for it.
  func hasOnlyMisplacedFolders(_ file: WorkspacePath) -> Bool {
    hasFolder(file) && byFile[file].allSatisfy { isMisplaced($0.folder) }
  }

  /// It has the library's own layout, but its tests' file lies elsewhere or has another name. Where no folder at all is
  /// beside its file, something that cannot be seen chooses them.
  func isMisplaced(_ folder: TestFolder) -> Bool {
    guard folder.hasDefaultLayout, folder.isCertain, let file = folder.files.only, hasFolderBesideItsFile else {
      return false
    }
    return !folder.isBesideItsFile || folder.name?.diskKey != file.path.stem.diskKey
  }

  func recording(of image: WorkspacePath) -> Recording? { recordings(in: image.parentFolder)?[image] }

  func recordings(in path: WorkspacePath) -> FolderRecordings? {
    recordings.value(for: path) {
      guard let entry = entries[path].first, !isLeftBehind(entry.folder) else { return nil }
      return FolderRecordings(
        entry.images, in: entry.folder, names: names(for: entry.folder), shadowsLibrary: tests.shadowsLibrary)
    }
  }

  /// The tests near a root that have no folder of their own, and that may write anywhere.
  func homelessTests(near root: SnapshotRoot) -> [Test] { namesOfHomelessTests(near: root).all }

  func namesOfHomelessTests(near root: SnapshotRoot) -> TestNames {
    homelessNames.value(for: root.parent) {
      let sources = homeless.inside(root.parent)
      SourceFile.readTests(of: sources)
      return TestNames(own: [], others: sources.flatMap(\.testsWritingAnywhere))
    }
  }

  private func names(for folder: TestFolder) -> TestNames {
    if folder.files.isEmpty {
      // A folder that is named after tests which are gone does not pass to others.
      guard folder.name == nil, let root = folder.root else { return TestNames(own: [], others: []) }
      return namesOfHomelessTests(near: root)
    }
    guard let type = folder.typeName else { return names(ofFiles: folder.files, under: folder.root) }
    let lineage = tests.lineage(of: type, in: folder.files)
    let own = lineage[0].functions
    // Free helpers in the type's files may lend their names too.
    let helpers = folder.files.flatMap(\.functions).filter { $0.function.owner == nil }
    return TestNames(own: own + helpers, others: lineage.dropFirst().flatMap(\.functions))
  }

  private func names(ofFiles files: [TestFile], under root: SnapshotRoot?) -> TestNames {
    let paths = Set(files.map(\.path))
    var others: [Test] = []
    for type in files.flatMap(\.facts.types) where !type.isExtension {
      let lineage = tests.lineage(of: type.name, in: files)
      // An extension whose file has a folder writes there. A superclass may write for each of its subclasses.
      others += lineage[0].functions.filter { !hasFolder($0.path) }
      others += lineage.dropFirst().flatMap(\.functions)
    }
    others.removeAll { paths.contains($0.path) || $0.function.isTest && $0.function.writesToItsOwnFolder }
    // A helper that does not pass on its caller's file writes every caller's images here.
    for file in files {
      for helper in file.facts.functions where !helper.isTest && !helper.isPrivate && helper.writesToItsOwnFolder {
        others += callers(of: helper, in: file)
      }
    }
    let functions = files.flatMap(\.facts.functions)
    if let root, !functions.contains(where: \.isTest), functions.contains(where: { !$0.assertions.isEmpty }) {
      // A file of helpers alone writes for others, who may reach it through any value.
      others += homelessTests(near: root)
      for helper in functions where helper.callsNimbleMatcher {
        others += tests.files(calling: helper.name).flatMap(\.functions).filter { $0.function.calls(helper.name) }
      }
    }
    return TestNames(own: files.flatMap(\.functions), others: others)
  }

  private func callers(of helper: TestFunction, in file: TestFile) -> [Test] {
    let files: [TestFile]
    if let type = helper.owner, file.declares(type) {
      // Many classes have a method of one name, and only a subclass or an extension can call this one.
      files = tests.files(inheritingFrom: type) + tests.files(withType: type)
    } else {
      files = tests.files(calling: helper.name)
    }
    return files.flatMap(\.functions).filter { test in
      // A test with no folder may reach the helper through another.
      test.function.isTest && (test.function.calls(helper.name) || !hasFolder(test.path))
    }
  }
}

extension SourceFile {
  fileprivate var testsWritingAnywhere: [Test] { testFile?.functions.filter(\.function.mayWriteAnywhere) ?? [] }
}

extension TestFunction {
  fileprivate var mayWriteAnywhere: Bool { isTest && !isUnitTest && (callsHelpers || !writesToItsOwnFolder) }

  /// It calls the library, and lets that choose the folder by this function's file.
  fileprivate var writesToItsOwnFolder: Bool { libraryCalls.contains { !$0.choosesFile && !$0.choosesFolder } }
}
