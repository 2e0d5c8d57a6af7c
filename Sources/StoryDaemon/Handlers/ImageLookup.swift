import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// An image with a story that it belongs to.
struct OwnedImage {
  let owner: WorkspaceStory
  let snapshot: Snapshot

  /// Nil for an image that no story owns.
  init?(_ file: WorkspaceFile) {
    guard let story = file.workspace.index.stories(showing: file.path).first else { return nil }
    guard let snapshot = story.snapshots.first(where: { $0.path == file.path }) else { return nil }
    owner = WorkspaceStory(workspace: file.workspace, story: story)
    self.snapshot = snapshot
  }
}

// From an image to its story, or to an error that says what became of it.
extension Handlers {
  /// `name` is a URI, a path, or a file name alone.
  func ownedImage(named name: String) throws -> OwnedImage {
    let exact = folders.compactMap { folder -> WorkspaceFile? in
      guard let path = folder.path(meantBy: name), folder.facts.images.paths.contains(path) else { return nil }
      return WorkspaceFile(workspace: folder, path: path)
    }
    if let image = exact.compactMap(OwnedImage.init).first { return image }
    let path = WorkspacePath(URI.path(of: name) ?? name).normalizedPath
    // A test's copy of an image lies anywhere. Any other image that is indexed is not its namesake.
    let isCopy = originalName(ofCopy: path.fileName) != nil
    if !isCopy, let original = exact.only.flatMap(original(ofArtifact:)) { return original }
    let candidates = exact.isEmpty || isCopy ? try references(forCopyAt: path) : exact
    let owned = Self.onePerStory(candidates)
    if let only = owned.only { return only }
    guard owned.isEmpty else {
      throw ambiguity(among: owned.map(\.owner), "\(owned.count) stories have an image of that name.")
    }
    guard let unowned = candidates.first else {
      throw Self.failure(.absent, "There is no image `\(name)` in the workspace.")
    }
    throw Self.explanation(ofUnowned: unowned)
  }

  /// swift-snapshot-testing's copy has the name of its reference, and of the reference's folder.
  private func original(ofArtifact file: WorkspaceFile) -> OwnedImage? {
    guard !file.workspace.snapshotPaths.contains(file.path) else { return nil }
    let index = file.workspace.index
    let others = index.images(named: file.path.fileName).filter { $0 != file.path }
    let namesakes = others.map { WorkspaceFile(workspace: file.workspace, path: $0) }
    let copy = file.workspace.absolute(file.path)
    let choice = try? referenceFinder().choose(among: namesakes, for: copy, mayBeLoose: false)
    return Self.onePerStory(choice?.fitting ?? []).only
  }

  private func referenceFinder() throws -> ReferenceFinder {
    do throws(ChangeRefusal) {
      var workspaces: [(Analysis, UnseenFiles)] = []
      for folder in folders { workspaces.append((folder, try UnseenFiles(in: folder))) }
      return ReferenceFinder(workspaces: workspaces)
    } catch {
      throw ResponseError.failed(error.message)
    }
  }

  /// A file name alone fits all of its namesakes. With folders, it is paired as `accept` would pair it.
  private func references(forCopyAt path: WorkspacePath) throws -> [WorkspaceFile] {
    let namesakes = images(named: path.fileName)
    guard !path.parentFolder.isRoot, !namesakes.isEmpty else { return namesakes }
    let choice = try referenceFinder().choose(
      among: namesakes, for: primary.absolute(path), mayBeLoose: true)
    guard choice.fitting.isEmpty else { return choice.fitting }
    throw Self.failure(.absent, "`\(path)` has no reference in the workspace: \(choice.objection).")
  }

  func stories(showingImageLike path: WorkspacePath) -> [WorkspaceStory] {
    Self.onePerStory(images(named: path.fileName).withFoldersEndingLike(path.parentFolder.names)).map(\.owner)
  }

  private func images(named fileName: String) -> [WorkspaceFile] {
    folders.flatMap { folder in folder.index.images(named: fileName).map { WorkspaceFile(workspace: folder, path: $0) }
    }
  }

  private static func onePerStory(_ images: [WorkspaceFile]) -> [OwnedImage] {
    return images.compactMap(OwnedImage.init).uniqued(by: \.owner.story.id)
  }

  private static func explanation(ofUnowned image: WorkspaceFile) -> ResponseError {
    let path = image.path
    if let reason = image.workspace.index.orphanReason(of: path) {
      return failure(.orphan, "No story owns `\(path)`: \(reason).")
    }
    if let reason = image.workspace.index.disabledReason(of: path) {
      return failure(.disabled, "The test of `\(path)` is switched off: \(reason).")
    }
    let problem = "`\(path)` exists, but its owner is unknown: it fits no test and no convention."
    return failure(.unknown, "\(problem) `snapshots` in the settings adds a convention.")
  }

  private static func failure(_ status: LookupFailure.ImageStatus, _ message: String) -> ResponseError {
    .failed(message, data: LookupFailure(image: status).json)
  }
}

extension [WorkspaceFile] {
  /// Those whose innermost folders share the most names with `folders`.
  func withFoldersEndingLike(_ folders: [String]) -> [WorkspaceFile] {
    let wanted = folders.reversed().map(\.diskKey)
    let scores = map { sharedPrefixCount($0.path.parentFolder.names.reversed().map(\.diskKey), wanted) }
    let best = scores.max()
    return zip(self, scores).filter { _, score in score == best }.map { file, _ in file }
  }
}
