import Basics
import StoryIndex
import StoryWorkspace

/// Chooses, among the references of one file name, the one that a failed test's image belongs to. `accept`, `diff` and
/// `locate` all ask it.
struct ReferenceFinder {
  struct Choice {
    var fitting: [WorkspaceFile] = []
    /// Why none fits.
    var objection = ""
  }

  private let known: [(workspace: Analysis, levels: KnownLevels, unseenSources: [WorkspacePath])]

  init(workspaces: [(workspace: Analysis, files: UnseenFiles)]) {
    known = workspaces.map { ($0, KnownLevels($0.index, unseen: $1.sources + $1.images), $1.sources) }
  }

  /// `mayBeLoose` says that the image's own folder need not be a test's.
  func choose(among namesakes: [WorkspaceFile], for image: AbsolutePath, mayBeLoose: Bool) -> Choice {
    let ofTest = ofSameTest(among: namesakes, as: image, mayBeLoose: mayBeLoose)
    guard let first = ofTest.first else {
      let name = namesakes.first?.path.fileName ?? image.fileName
      return Choice(objection: "no snapshot called `\(name)` belongs to `\(image.parentFolder.fileName)`")
    }
    let agreeing = ofTest.filter { conflict(of: image, with: $0.places, in: $0.workspace) == nil }
    if agreeing.isEmpty, let level = conflict(of: image, with: first.places, in: first.workspace) {
      return Choice(objection: "it lies under `\(level)`, but the snapshot of its name is \(first.path)")
    }
    let fitting = agreeing.withFoldersEndingLike(image.parentFolder.names)
    guard let only = fitting.only, let rival = unrecordedRival(of: only, among: ofTest, for: image) else {
      return Choice(fitting: fitting)
    }
    return Choice(
      objection: "it fits \(only.path), but \(rival) has the same test; put it in a folder named after its module")
  }

  /// Many tests have images of one name, so the folder must agree too. A new test's image replaces no other's.
  private func ofSameTest(among namesakes: [WorkspaceFile], as image: AbsolutePath, mayBeLoose: Bool) -> [WorkspaceFile]
  {
    let folder = image.parentFolder.fileName.diskKey
    let inLikeFolders = namesakes.filter { $0.path.parentFolder.fileName.diskKey == folder }
    guard inLikeFolders.isEmpty else { return inLikeFolders }
    // A test may keep its references in a folder of another name.
    let ofThatTest = namesakes.filter { $0.testFile?.stem.diskKey == folder }
    let isLoose = mayBeLoose && !["test", "tests", "spec"].contains(where: folder.hasSuffix)
    return ofThatTest.isEmpty && isLoose ? namesakes : ofThatTest
  }

  /// Another module's test of the same name, which has no reference yet and which no level rules out.
  private func unrecordedRival(of reference: WorkspaceFile, among namesakes: [WorkspaceFile], for image: AbsolutePath)
    -> WorkspacePath?
  {
    let recorded = Set(namesakes.compactMap(\.testFile))
    let sources = known.first { $0.workspace == reference.workspace }?.unseenSources ?? []
    let unseen = sources.filter { $0.fileName == reference.testFile?.fileName }
    return (reference.workspace.index.namesakes(ofRecorderOf: reference.path) + unseen).first { rival in
      !recorded.contains(rival) && conflict(of: image, with: [rival], in: reference.workspace) == nil
    }
  }

  private func conflict(of image: AbsolutePath, with paths: [WorkspacePath], in workspace: Analysis) -> String? {
    guard let levels = known.first(where: { $0.workspace == workspace })?.levels else { return nil }
    // What the image shares with the workspace's root says nothing about it.
    let names = image.parentFolder.names
    let shared = sharedPrefixCount(names, workspace.absolute(.root).names)
    let testFolders = paths.flatMap { [$0.parentFolder.fileName.diskKey, $0.stem.diskKey] }
    let isInTestFolder = testFolders.contains(image.parentFolder.fileName.diskKey)
    let above = names.dropFirst(shared).dropLast(isInTestFolder ? 1 : 0)
    return FolderLevels(Array(above)).conflict(with: paths, known: levels)
  }
}

extension WorkspaceFile {
  fileprivate var testFile: WorkspacePath? { workspace.index.recorder(of: path)?.path }

  /// The image, and the test that writes it.
  fileprivate var places: [WorkspacePath] { [path, testFile].compactMap { $0 } }
}
