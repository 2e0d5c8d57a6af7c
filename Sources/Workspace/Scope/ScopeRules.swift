import Basics
import SourceModel
import StoryIndex

/// Decides which paths belong to a workspace. It goes by names, and by what Git tracks.
struct ScopeRules {
  enum Decision {
    case taken
    case ignored
    /// Left out by the settings, though it may hold stories.
    case excluded
  }

  /// What is in force in one folder.
  struct Folder {
    var git = GitRules()
    /// It was entered only on the way to a snapshot folder.
    var isIgnored = false
    var isInAssetCatalog = false
    /// It is, or lies in, a hidden folder of snapshots. Only images count there.
    var isHiddenRoot = false

    /// Nil for a file that is of no interest.
    func kind(ofFile name: String, in path: WorkspacePath) -> FileKind? {
      isInAssetCatalog ? .asset : FileKind(name: name, folder: path)
    }
  }

  struct FileDecision {
    let decision: Decision
    let kind: FileKind
  }

  static let vendorFolders: Set = ["Pods", "Carthage", "DerivedData", "node_modules"]

  /// Nil where everything is included.
  private let include: IgnoreRules?
  private let exclude: IgnoreRules
  private let snapshotFolders: [WorkspacePath]
  /// Workspace folders inside this one, which own their files.
  private let nestedRoots: Set<WorkspacePath>
  private let readsAssets: Bool

  init(_ settings: Settings, nestedRoots: Set<WorkspacePath> = [], readsAssets: Bool = false) {
    self.nestedRoots = nestedRoots
    self.readsAssets = readsAssets
    include = settings.include == [Glob("**")] ? nil : IgnoreRules(settings.include.map(\.text))
    exclude = IgnoreRules(settings.exclude.map(Self.pruningPattern))
    snapshotFolders = settings.snapshotFolders.uniqued()
  }

  func judge(folder path: WorkspacePath, in outer: Folder) -> (decision: Decision, inner: Folder) {
    let name = path.fileName
    var inner = outer
    if name.hasSuffix(".xcassets") { inner.isInAssetCatalog = true }
    if SnapshotRoot.isHiddenRoot(name) { inner.isHiddenRoot = true }
    if !inner.isIgnored { inner.isIgnored = ignores(folderNamed: name, inner) }
    if !inner.isIgnored {
      // Git comes last, since a pattern that matches has its index read.
      let git = outer.git.entering(path, name: name)
      inner.git = git ?? outer.git
      inner.isIgnored = git == nil
    }
    if inner.isIgnored, !leadsToSnapshots(path) { return (.ignored, inner) }
    let isExcluded = nestedRoots.contains(path) || exclude.matches(path, name: name, isFolder: true)
    return (isExcluded ? .excluded : .taken, inner)
  }

  /// Swift that Git ignores is not read, but is noted: it may be a generated test that owns images.
  func judge(file path: WorkspacePath, name: String, _ kind: FileKind, in folder: Folder) -> FileDecision {
    let decision = decision(onFile: path, name: name, kind, in: folder)
    let isIgnoredSource = decision == .ignored && kind == .swift && !folder.isIgnored && !folder.isHiddenRoot
    return isIgnoredSource
      ? FileDecision(decision: .taken, kind: .otherSource) : FileDecision(decision: decision, kind: kind)
  }

  private func ignores(folderNamed name: String, _ rules: Folder) -> Bool {
    if name.hasPrefix("."), !SnapshotRoot.isHiddenRoot(name) { return true }
    if Self.vendorFolders.contains(name) { return true }
    return rules.isInAssetCatalog && !readsAssets
  }

  func leadsToSnapshots(_ folder: WorkspacePath) -> Bool {
    snapshotFolders.contains { $0.isInside(folder) || folder.isInside($0) }
  }

  private func decision(onFile path: WorkspacePath, name: String, _ kind: FileKind, in folder: Folder) -> Decision {
    if name.hasPrefix("."), kind != .prefire { return .ignored }
    if folder.isHiddenRoot, kind != .image { return .ignored }
    if ignores(file: path, name: name, kind, in: folder), !isNamedAsSnapshot(path, kind) { return .ignored }
    let isSource = kind == .swift || kind == .storyboard
    if exclude.matches(path, name: name, isFolder: false) { return isSource ? .excluded : .ignored }
    if isSource, !includes(path) { return .excluded }
    if kind == .xib, !includes(path) { return .ignored }
    return .taken
  }

  private func ignores(file path: WorkspacePath, name: String, _ kind: FileKind, in folder: Folder) -> Bool {
    if folder.isIgnored { return true }
    // A lock file is often ignored, and still says which version is built.
    if kind == .pins, !folder.git.isFolderMatched { return false }
    return folder.git.ignores(file: path, name: name)
  }

  /// The settings name the folder of this image, or of this image's description.
  private func isNamedAsSnapshot(_ path: WorkspacePath, _ kind: FileKind) -> Bool {
    guard kind == .image || kind == .sidecar else { return false }
    return snapshotFolders.contains { path.isInside($0) }
  }

  private func includes(_ path: WorkspacePath) -> Bool {
    guard let include else { return true }
    if include.matches(path, name: path.fileName, isFolder: false) { return true }
    return path.ancestors.contains { !$0.isRoot && include.matches($0, name: $0.fileName, isFolder: true) }
  }

  /// Dropping `/**` prunes the folder itself instead of each thing in it.
  private static func pruningPattern(_ glob: Glob) -> String {
    guard let folder = glob.text.withoutSuffix("/**") else { return glob.text }
    return folder.includes("/") ? folder : "/" + folder
  }
}
