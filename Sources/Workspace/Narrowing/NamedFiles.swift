import Basics
import Platform
import SourceModel
import StoryIndex

/// The files and folders that a check is asked about. They may have been deleted.
package struct NamedFiles: Sendable {
  private var paths: Set<WorkspacePath> = []
  private var absent: [AbsolutePath] = []

  /// Paths that lie outside the workspace count for nothing, but must exist too.
  package init(_ named: [AbsolutePath], in workspace: Analysis) {
    guard let folder = workspace.folder else {
      paths = Set(named.map { WorkspacePath($0.text) })
      return
    }
    var disk = DiskSpelling(folder)
    for location in named {
      let path = folder.root.isInside(location) ? .root : folder.path(of: location)
      let spelt = path.flatMap { disk.spelling(of: $0) }
      let target = FileSystem.realPath(location)?.relative(to: folder.realRoot)
      paths.formUnion([path, spelt, target].compactMap { $0 })
      let isOpen = path.flatMap(workspace.openDocument) != nil
      if spelt == nil, !isOpen, FileSystem.stamp(of: location) == nil { absent.append(location) }
    }
  }

  private init(_ path: WorkspacePath) { paths = [path] }

  /// A finding about a file that is gone, such as one on the images that it left, shows that it existed.
  func absentFiles(unexplainedBy findings: [Finding], in workspace: Analysis) -> [AbsolutePath] {
    absent.filter { location in
      guard let path = workspace.folder?.path(of: location) else { return true }
      return NamedFiles(path).findings(among: findings, in: workspace.index).isEmpty
    }
  }

  package func include(_ path: WorkspacePath) -> Bool {
    paths.contains(path) || path.ancestors.contains(where: paths.contains)
  }

  /// The places in `findings` of those that are about these files, as far as today's index tells.
  func findings(among findings: [Finding], in index: StoryIndex) -> Set<Int> {
    let imageFolders = Set(findings.filter(\.isOnUnownedImage).map(\.path.parentFolder))
    let ownFolders = imageFolders.filter { index.sources(ofImagesIn: $0).contains(where: include) }
    let concerned = findings.indices.filter { number in
      let finding = findings[number]
      if include(finding.path) || finding.related.map(\.path).contains(where: include) { return true }
      return finding.isOnUnownedImage && ownFolders.contains(finding.path.parentFolder)
    }
    return Set(concerned)
  }

  /// Those that a change to these files has caused: images whose owner was here, and owners whose image was.
  func consequences(among findings: [Finding], since earlier: Analysis, images: Set<WorkspacePath>) -> Set<Int> {
    let lostImages = earlier.index.linkedImages.filter { !images.contains($0) && include($0) }
    let sourcesWithLoss = Set(lostImages.flatMap(earlier.sources(ofImage:)))
    let caused = findings.indices.filter { number in
      let finding = findings[number]
      if finding.code == .snapshotMissing { return sourcesWithLoss.contains(finding.path) }
      return finding.isOnUnownedImage && earlier.sources(ofImage: finding.path).contains(where: include)
    }
    return Set(caused)
  }
}

extension Finding {
  var isOnUnownedImage: Bool { code == .snapshotOrphan || code == .snapshotDisabled }
}

extension Analysis {
  /// The files of its stories and of its test.
  fileprivate func sources(ofImage image: WorkspacePath) -> [WorkspacePath] {
    let stories = index.stories(showing: image).map(\.path)
    guard let test = index.recorder(of: image) else { return stories }
    return stories + [test.path]
  }
}
