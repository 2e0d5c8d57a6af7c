import Basics
import SourceModel
import StoryIndex

/// Finds, after a walk, what Git tracks and has not put on the disk. Only a sparse checkout has its index read.
struct OmissionSearch {
  private let rules: ScopeRules
  private let folders: [WorkspacePath: ScopeRules.Folder]
  private let source: any FileSource
  private(set) var found = Omissions()
  /// The absent sources that the settings leave out in any case.
  private(set) var excluded: Set<WorkspacePath> = []

  /// `folders` are those that the walk listed.
  init(_ rules: ScopeRules, folders: [WorkspacePath: ScopeRules.Folder], in source: any FileSource) {
    self.rules = rules
    self.folders = folders
    self.source = source
  }

  mutating func search(_ checkout: Checkout) {
    for path in checkout.submodules.compactMap(checkout.path(fromTop:)) where folders[path] != nil {
      if source.readableEntries(of: path).isEmpty { found.submodules.insert(path) }
    }
    guard checkout.isSparse else { return }
    func leftOut(of kinds: Set<FileKind?>) -> [WorkspacePath] {
      let wanted = checkout.index.leftOut.filter { path, entry in
        entry == .submodule || kinds.contains(FileKind(name: path.fileName, folder: path.parentFolder))
      }
      return outermostAbsent(among: wanted.map(\.path), of: checkout)
    }

    for path in leftOut(of: [.swift, .otherSource, .storyboard, .prefire]) {
      switch decision(on: path) {
      case .taken: found.sources.insert(path)
      case .excluded: excluded.insert(path)
      case .ignored: break
      }
    }
    for path in leftOut(of: [.image]) where decision(on: path) == .taken {
      found.images.insert(path)
    }
  }

  private func outermostAbsent(among pathsFromTop: [WorkspacePath], of checkout: Checkout) -> [WorkspacePath] {
    var unlisted: [WorkspacePath] = []
    for path in pathsFromTop.compactMap(checkout.path(fromTop:)) {
      if let last = unlisted.last, path.isInside(last) { continue }
      unlisted.append(path.ancestors.prefix { folders[$0] == nil }.last ?? path)
    }
    return unlisted.filter { source.stamp(of: $0) == nil }
  }

  private func decision(on path: WorkspacePath) -> ScopeRules.Decision {
    guard let parent = folders[path.parentFolder] else { return .ignored }
    guard let kind = parent.kind(ofFile: path.fileName, in: path.parentFolder) else {
      return rules.judge(folder: path, in: parent).decision
    }
    return rules.judge(file: path, name: path.fileName, kind, in: parent).decision
  }
}
