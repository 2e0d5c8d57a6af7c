import Basics
import Platform
import StoryProtocol
import StoryWorkspace
import SwiftScan
import Uses

/// The changes in one workspace folder, with all that can be learnt of them off the server's loop.
struct FolderDiff: Sendable {
  /// What the loop hands over.
  struct Input: Sendable {
    let revisions: Revisions
    /// Those of the work tree, if that is compared.
    var saved: ComparedImages?
    /// The sources that an editor has open, if the work tree is compared.
    var open: [WorkspacePath] = []
    /// Each reference with the image of its failed test. Nil where revisions are compared.
    var failures: [ImagePair]?
  }

  let root: AbsolutePath
  private(set) var baseName = "the references"
  private(set) var headName = "the failed tests"
  private(set) var changes: [ImageChange] = []
  /// What may have changed unseen, with the reason.
  private(set) var uncompared: [WorkspacePath: String] = [:]
  /// There was no pair of images to look at, changed or not.
  private(set) var isEmpty = false
  private var ownersAtBase: [WorkspacePath: ChangeOwner] = [:]
  /// Nil if the work tree's index has them.
  private var ownersAtHead: [WorkspacePath: ChangeOwner]?
  /// Nil for failed tests, which have no base to find edits by.
  private var edits: [FileEdit]?
  /// Nil if the work tree's index has to find them.
  private var causesAtHead: [WorkspacePath: [Cause]]?
  private var commits: (range: RevisionRange, folder: WorkspacePath)?

  init(_ input: Input, request: DiffRequest, task: BackgroundTask) throws {
    root = input.revisions.git.root
    if let failures = input.failures {
      changes = try ImageComparer(store: ImageStore(root: root), noise: request.noise).changes(of: failures, task: task)
      isEmpty = failures.isEmpty
      return
    }
    let comparison = try RevisionComparison(of: input.revisions, base: request.base, head: request.head)
    baseName = comparison.range.base.name
    headName = comparison.range.head?.name ?? "the work tree"
    changes = try comparison.changes(saved: input.saved, noise: request.noise, task: task) { pairs in
      let recorded = pairs.filter { $0.after != nil && $0.oldPath == nil }.map(\.path)
      guard !recorded.isEmpty else { return }
      let edits = try comparison.edits(open: input.open)
      self.edits = edits
      causesAtHead = try comparison.head()?.causes(of: recorded, among: edits)
      commits = (comparison.range, try comparison.folderInRepository())
    }
    uncompared = comparison.uncompared
    isEmpty = comparison.foundNoSnapshots
    let wantedAtBase = changes.map(\.pair).filter {
      $0.before != nil && (request.details || $0.after == nil || request.readsWorkTree && $0.after?.blob != nil)
    }
    if !wantedAtBase.isEmpty {
      let paths = wantedAtBase.map { $0.oldPath ?? $0.path }
      ownersAtBase = try comparison.base().owners(of: paths, withDetails: request.details, withLocations: false)
    }
    if !pathsAtHead.isEmpty {
      ownersAtHead = try comparison.head()?.owners(of: pathsAtHead, withDetails: request.details, withLocations: false)
    }
  }

  private var pathsAtHead: [WorkspacePath] { changes.map(\.pair).filter { $0.after != nil }.map(\.path) }

  /// Gives each change its story. This runs on the loop, and asks for the work tree only if it needs it.
  func named(withDetails: Bool, workTree: () -> Analysis?) -> [NamedChange] {
    var owners = ownersAtHead ?? [:]
    var causes = causesAtHead ?? [:]
    if ownersAtHead == nil, !pathsAtHead.isEmpty, let workTree = workTree() {
      owners = workTree.owners(of: pathsAtHead, withDetails: withDetails, withLocations: true)
      let recorded = changes.filter(\.hasCause).map(\.pair.path)
      causes = edits.map { workTree.causes(of: recorded, among: $0) } ?? [:]
    }
    return changes.map { change in
      let earlier = ownersAtBase[change.pair.oldPath ?? change.pair.path]
      // The work tree's index does not have an image that a sparse checkout leaves out.
      let isOnlyAtBase = change.pair.after == nil || ownersAtHead == nil && change.pair.after?.blob != nil
      let owner = isOnlyAtBase ? earlier : owners[change.pair.path]?.compared(with: earlier)
      return NamedChange(
        change: change, owner: owner, causes: change.hasCause ? causes[change.pair.path] : nil,
        committed: CommittedVersions(
          before: committed(change.pair.before, at: change.pair.oldPath ?? change.pair.path, in: commits?.range.base),
          after: committed(change.pair.after, at: change.pair.path, in: commits?.range.head)))
    }
  }

  /// Nil for what a submodule holds.
  private func committed(_ file: StoredFile?, at path: WorkspacePath, in revision: Revision?) -> CommittedFile? {
    guard file?.blob?.repository == root, let revision, let folder = commits?.folder else { return nil }
    return CommittedFile(commit: revision.id, path: folder.appendingPath(path).text)
  }
}

extension ImageChange {
  fileprivate var hasCause: Bool { status == .changed || status == .added }
}

extension ChangeOwner {
  fileprivate func compared(with earlier: ChangeOwner?) -> ChangeOwner {
    guard let old = earlier?.details?.snippet, old != details?.snippet else { return self }
    var owner = self
    owner.details?.oldSnippet = old
    owner.details?.oldPieces = codePieces(of: old)
    return owner
  }
}

extension Analysis {
  func owners(of images: [WorkspacePath], withDetails: Bool, withLocations: Bool)
    -> [WorkspacePath: ChangeOwner]
  {
    let wanted = Set(images)
    // By file, so that each is read once.
    let stories = images.compactMap { index.stories(showing: $0).first }.uniqued().sorted { $0.path < $1.path }
    var owners: [WorkspacePath: ChangeOwner] = [:]
    for found in own(stories) {
      let story = found.story
      let details = withDetails ? changeDetails(of: found) : nil
      for snapshot in story.snapshots where wanted.contains(snapshot.path) {
        guard index.stories(showing: snapshot.path).first == story else { continue }
        owners[snapshot.path] = ChangeOwner(
          story: story.id, component: story.component, name: story.name, label: snapshot.label,
          location: withLocations ? found.location : nil, details: details)
      }
    }
    return owners
  }

  private func changeDetails(of found: WorkspaceStory) -> ChangeDetails {
    var result = ChangeDetails(
      path: found.story.path.text, line: found.location.range.start.line + 1,
      views: viewIndex.types(shownBy: found.story).map(\.name), snippet: details(of: found.story)?.snippet ?? "",
      oldSnippet: nil)
    result.pieces = codePieces(of: result.snippet)
    return result
  }
}

func codePieces(of source: String) -> [CodePiece] {
  Highlight.pieces(of: source).map { CodePiece(kind: $0.kind?.rawValue, text: $0.text) }
}
