import Basics
import Platform
import SourceModel
import StoryIndex

/// The name of the file that marks a catalog's output, which is never indexed.
package let catalogMarker = ".stories-catalog"

/// Decides which paths belong to a workspace, and finds them.
struct Scope {
  enum Verdict {
    case taken
    case ignored
    /// Left out by the settings, though it may hold stories.
    case excluded
  }

  /// A folder that is walked, with the rules in force in it.
  struct Folder {
    var gitignore: IgnoreRules?
    /// It was entered only on the way to a snapshot folder.
    var isIgnored = false
    var isInAssetCatalog = false
    /// It is, or lies in, a hidden folder of snapshots. Only images count there.
    var isHiddenRoot = false
  }

  private static let vendorFolders: Set = ["Pods", "Carthage", "DerivedData", "node_modules"]

  private let root: String
  private let include: IgnoreRules?
  private let exclude: IgnoreRules
  private let snapshotFolders: [String]
  /// Workspace folders inside this one, which own their files.
  private let nestedRoots: Set<String>
  private let readsAssets: Bool

  private(set) var folders: [String: Folder] = [:]
  /// Catalogs and symbolic links, which no rule names.
  private(set) var passedOver: Set<String> = []
  private(set) var excluded: Set<String> = []
  /// The folders that hold an Xcode project.
  private(set) var projectFolders: Set<String> = []
  /// Generated code among the tests, which Git ignores.
  private(set) var ignoredTestCode: Set<String> = []
  private(set) var dependencyFolders: [String] = []
  private(set) var unlistable: [String: SystemError] = [:]

  init(root: String, settings: Settings, nestedRoots: Set<String> = [], readsAssets: Bool = false) {
    (self.root, self.nestedRoots, self.readsAssets) = (root, nestedRoots, readsAssets)
    include = settings.include == [Glob("**")] ? nil : IgnoreRules(settings.include.map(\.text))
    // Dropping `/**` prunes the folder itself instead of each thing in it.
    exclude = IgnoreRules(
      settings.exclude.map { glob in
        glob.text.withoutSuffix("/**").map { $0.includes("/") ? $0 : "/" + $0 } ?? glob.text
      })
    snapshotFolders = settings.snapshotFolders.uniqued()
  }

  /// Lists every file in scope. `willList` is called first for each folder, so that a file made in between is seen by
  /// its watch.
  mutating func walk(willList: (String) -> Void, didFind: ([(path: String, kind: FileKind)]) -> Void) {
    var pending = [(path: "", folder: Folder())]
    while let (path, inherited) = pending.popLast() {
      willList(root.appendingPath(path))
      didFind(list(path, inherited, pending: &pending))
    }
  }

  /// Returns the files of one folder, and adds to `pending` its folders that are to be walked.
  private mutating func list(_ path: String, _ inherited: Folder, pending: inout [(path: String, folder: Folder)])
    -> [(path: String, kind: FileKind)]
  {
    let absolute = root.appendingPath(path)
    var (folder, entries) = (inherited, [FileSystem.Entry]())
    do { entries = try FileSystem.entries(of: absolute) } catch {
      if path.isEmpty || !error.isAbsence { unlistable[path] = error }
    }
    let hidden = entries.lazy.map(\.name).filter { $0.utf8.first == 46 }
    if !path.isEmpty, hidden.contains(catalogMarker) {
      passedOver.insert(path)
      return []
    }
    if hidden.contains(".gitignore"),
      let file = try? FileSystem.read(absolute.appendingPath(".gitignore"), limit: 1 << 20)
    {
      folder.gitignore = IgnoreRules(gitignore: file.bytes, folder: path, outer: folder.gitignore)
    }
    folders[path] = folder
    var files: [(path: String, kind: FileKind)] = []
    for entry in entries {
      if entry.type == .link {
        passOverLink(path.appendingPath(entry.name), in: folder)
      } else if entry.type == .folder {
        let child = path.appendingPath(entry.name)
        let (verdict, inner) = judge(folder: child, in: folder)
        if entry.name.hasSuffix(".xcodeproj") { projectFolders.insert(path) }
        if verdict == .ignored, Self.isGeneratedTestCode(child) { ignoredTestCode.insert(child) }
        if entry.name == "Pods" { dependencyFolders.append(child) }
        if verdict == .taken { pending.append((child, inner)) } else if verdict == .excluded { excluded.insert(child) }
      } else if let named = folder.isInAssetCatalog ? .asset : FileKind(name: entry.name, folder: path) {
        let child = path.appendingPath(entry.name)
        let (verdict, kind) = classify(file: child, name: entry.name, named, in: folder)
        if kind != named, Self.isGeneratedTestCode(child) { ignoredTestCode.insert(child) }
        if verdict == .taken { files.append((child, kind)) } else if verdict == .excluded { excluded.insert(child) }
      }
    }
    if files.contains(where: { $0.kind == .sidecar }) {
      let images = Set(files.filter { $0.kind == .image }.map(\.path))
      files.removeAll { $0.kind == .sidecar && !images.contains(imagePath(ofSidecar: $0.path)) }
    }
    return files
  }

  private static func isGeneratedTestCode(_ path: String) -> Bool {
    let name = path.fileName
    return path.parentFolder.includes("Tests") && (name.diskKey.includes("generated") || name.includes("Tests+"))
  }

  /// Links are never followed: they can loop, and lead out of the workspace. Sources behind one count as excluded.
  private mutating func passOverLink(_ path: String, in folder: Folder) {
    guard judge(folder: path, in: folder).0 == .taken else { return }
    passedOver.insert(path)
    guard let target = FileSystem.realPath(root.appendingPath(path)),
      target.relative(to: FileSystem.realPath(root) ?? root) == nil,
      path.hasSuffix(".swift") || FileSystem.stamp(of: target)?.type == .folder
    else { return }
    excluded.insert(path)
  }

  /// Whether a walk would enter this folder, if it exists.
  func admits(folder path: String) -> Bool { rules(of: path) != nil }

  /// What a walk would make of this file, if it exists.
  func judge(file path: String) -> (verdict: Verdict, kind: FileKind)? {
    guard let folder = rules(of: path.parentFolder),
      let kind = folder.isInAssetCatalog ? .asset : FileKind(name: path.fileName, folder: path.parentFolder)
    else { return nil }
    return classify(file: path, name: path.fileName, kind, in: folder)
  }

  /// Swift that Git ignores is not read, but is noted: it may be a generated test that owns images.
  private func classify(file path: String, name: String, _ kind: FileKind, in folder: Folder) -> (Verdict, FileKind) {
    let verdict = judge(file: path, name: name, kind, in: folder)
    let isIgnoredSource = verdict == .ignored && kind == .swift && !folder.isIgnored && !folder.isHiddenRoot
    return isIgnoredSource ? (.taken, .otherSource) : (verdict, kind)
  }

  private func rules(of path: String) -> Folder? {
    if let known = folders[path] { return known }
    let unknown = ([path] + path.ancestors).prefix { folders[$0] == nil }
    var folder = unknown.last.flatMap { folders[$0.parentFolder] }
    for step in unknown.reversed() {
      guard let outer = folder, !passedOver.contains(step) else { return nil }
      let (verdict, inner) = judge(folder: step, in: outer)
      folder = verdict == .taken ? inner : nil
    }
    return folder
  }

  private func judge(folder path: String, in outer: Folder) -> (Verdict, Folder) {
    let name = path.fileName
    var inner = outer
    inner.isInAssetCatalog = outer.isInAssetCatalog || name.hasSuffix(".xcassets")
    let isHiddenRoot = SnapshotRoot.isHiddenRoot(name)
    inner.isHiddenRoot = outer.isHiddenRoot || isHiddenRoot
    inner.isIgnored =
      outer.isIgnored || name.hasPrefix(".") && !isHiddenRoot || Self.vendorFolders.contains(name)
      || inner.isInAssetCatalog && !readsAssets || outer.gitignore?.matches(path, name: name, isFolder: true) == true
    if inner.isIgnored, !snapshotFolders.contains(where: { $0.isInside(path) || path.isInside($0) }) {
      return (.ignored, inner)
    }
    return (nestedRoots.contains(path) || exclude.matches(path, name: name, isFolder: true) ? .excluded : .taken, inner)
  }

  private func judge(file path: String, name: String, _ kind: FileKind, in folder: Folder) -> Verdict {
    if name.hasPrefix("."), kind != .prefire { return .ignored }
    if folder.isHiddenRoot, kind != .image { return .ignored }
    // A lock file is often ignored, and still says which version is built.
    if folder.isIgnored || kind != .pins && folder.gitignore?.matches(path, name: name, isFolder: false) == true {
      guard kind == .image || kind == .sidecar, snapshotFolders.contains(where: path.isInside) else { return .ignored }
    }
    let isSource = kind == .swift || kind == .storyboard
    if exclude.matches(path, name: name, isFolder: false) { return isSource ? .excluded : .ignored }
    guard isSource, let include else { return .taken }
    let isIncluded = ([path] + path.ancestors.dropLast()).contains {
      include.matches($0, name: $0.fileName, isFolder: $0 != path)
    }
    return isIncluded ? .taken : .excluded
  }
}

func imagePath(ofSidecar path: String) -> String { (path.withoutSuffix(".json") ?? path) + ".png" }
