import Basics
import Platform
import SourceModel
import StoryIndex

/// Something that keeps files of the workspace off the disk, or out of the index.
package struct Obstruction {
  enum Kind { case sparseCheckout, link, submodule, ignoreRule }

  let kind: Kind
  package let path: WorkspacePath

  /// What it is and the way out, to follow a colon.
  package var description: String {
    switch kind {
    case .sparseCheckout: "the sparse checkout leaves out \(path); add it with `git sparse-checkout add`"
    case .link: "\(path) is a symbolic link, which is not written through; put the real files there"
    case .submodule: "the submodule \(path) is not checked out; run `git submodule update --init`"
    case .ignoreRule: "git or the settings would ignore \(path); make an exception for it in those rules"
    }
  }

  /// Of a folder whose content is unknown, only the name can tell.
  package var mayHoldSnapshots: Bool {
    let endings = ["snapshots", "snapshotimages", "goldens", "baselines", "references", "tests"]
    return SnapshotRoot.contains(path) || endings.contains(where: path.fileName.diskKey.hasSuffix)
  }

  /// Whether the snapshots in it would belong with this test file or image.
  package func isNear(_ other: WorkspacePath) -> Bool { other.isInside(SnapshotRoot.parent(of: path)) }

  package var mayHoldTranslations: Bool {
    ["lproj", "xcodeproj", "locali", "translation", "l10n", "i18n", "strings"].contains(
      where: path.text.diskKey.includes)
  }
}

/// The files of a workspace that the index cannot have. A change that ignored them would strand or replace some.
package struct UnseenFiles {
  /// A link can lead to a whole disk. Past this many entries, its content counts as unknown.
  private static let mostEntriesBehindLink = 50_000

  /// Those whose names are known.
  package private(set) var files: [WorkspacePath: Obstruction] = [:]
  /// The folders whose content is unknown, in the order of their paths.
  package private(set) var folders: [Obstruction] = []

  private let scope: Scope

  package init(in workspace: Analysis) throws(ChangeRefusal) {
    scope = workspace.indexer.scope
    guard let disk = workspace.folder else { return }
    // A change must know this even where the index may not ask git.
    let checkouts =
      disk.isTrusted ? Array(scope.checkouts.own.values) : [DiskFolder(disk.root).checkout(at: .root)].compactMap { $0 }
    for checkout in checkouts { try look(into: checkout, disk) }
    for link in scope.passedOver where disk.stamp(of: link)?.type == .link { look(behind: link, in: workspace, disk) }
    folders.sort { $0.path < $1.path }
  }

  package var images: [WorkspacePath] { files.keys.filter { isImageName($0.fileName) }.sorted() }

  package var sources: [WorkspacePath] { files.keys.filter { $0.fileExtension == "swift" }.sorted() }

  /// Something that hides snapshots, or may.
  package var ofSnapshots: Obstruction? {
    first { isImageName($0.fileName) && SnapshotRoot.contains($0) }?.cause ?? folders.first(where: \.mayHoldSnapshots)
  }

  /// The first unseen file that passes.
  package func first(where passes: (WorkspacePath) -> Bool) -> (path: WorkspacePath, cause: Obstruction)? {
    files.filter { passes($0.key) }.min { $0.key < $1.key }.map { ($0.key, $0.value) }
  }

  /// What hides a file at the destination of a move, or one that is named after the same test, or would hide the moved one.
  func obstruction(of moves: [ChangeSet.Move]) -> Obstruction? {
    let destinations = Set(moves.map(\.to.text.diskKey))
    let renamedTests = Set(moves.filter { $0.from.testPath != $0.to.testPath }.map(\.from.testPath))
    if let hidden = first(where: { destinations.contains($0.text.diskKey) || renamedTests.contains($0.testPath) }) {
      return hidden.cause
    }
    return ignoredDestination(among: moves)
  }

  /// The next commit would drop what goes there.
  package func ignoredDestination(among moves: [ChangeSet.Move]) -> Obstruction? {
    moves.first(where: scope.loses).map { Obstruction(kind: .ignoreRule, path: $0.to) }
  }

  private mutating func look(into checkout: Checkout, _ disk: DiskFolder) throws(ChangeRefusal) {
    for path in checkout.submodules.compactMap(checkout.path(fromTop:)) where scope.folders[path] != nil {
      if disk.readableEntries(of: path).isEmpty { folders.append(Obstruction(kind: .submodule, path: path)) }
    }
    guard checkout.isSparse else { return }
    for (pathFromTop, entry) in checkout.index.leftOut {
      guard let path = checkout.path(fromTop: pathFromTop), scope.admits(folder: path.parentFolder) else { continue }
      let cause = Obstruction(kind: .sparseCheckout, path: path)
      if entry == .submodule { folders.append(cause) } else { files[path] = cause }
    }
    guard let failure = checkout.index.failure else { return }
    throw ChangeRefusal("This is a sparse checkout, and only git can tell which files it leaves out: \(failure)")
  }

  /// Only names are listed. Nothing behind a link is read.
  private mutating func look(behind link: WorkspacePath, in workspace: Analysis, _ disk: DiskFolder) {
    let cause = Obstruction(kind: .link, path: link)
    let target = FileSystem.realPath(disk.absolute(link))
    // A link to the root or above it leads to nothing that is not reached without it.
    if let target, disk.realRoot.isInside(target) { return }
    guard let target, FileSystem.stamp(of: target)?.type == .folder else {
      files[link] = cause
      if target == nil { folders.append(cause) }
      return
    }
    guard let found = Self.files(below: target) else { return folders.append(cause) }
    let inside = target.relative(to: disk.realRoot)
    for path in found where inside.map({ workspace.isAccountedFor($0.appendingPath(path)) }) != true {
      files[link.appendingPath(path)] = cause
    }
  }

  /// Nil if there are too many, or a folder cannot be listed.
  private static func files(below top: AbsolutePath) -> [WorkspacePath]? {
    var found: [WorkspacePath] = []
    var pending = [WorkspacePath.root]
    var budget = mostEntriesBehindLink
    while let folder = pending.popLast() {
      guard let entries = try? FileSystem.entries(of: top.appendingPath(folder)), entries.count <= budget else {
        return nil
      }
      budget -= entries.count
      for entry in entries where !entry.name.hasPrefix(".") {
        let path = folder.appendingPath(entry.name)
        if entry.type == .folder { pending.append(path) } else { found.append(path) }
      }
    }
    return found
  }
}

extension Analysis {
  /// Whether a change finds this file under its real path, so that a link to it hides nothing.
  fileprivate func isAccountedFor(_ path: WorkspacePath) -> Bool {
    if isImageName(path.fileName) { return !index.stories(showing: path).isEmpty }
    return indexer.scope.folders[path.parentFolder] != nil
  }
}
