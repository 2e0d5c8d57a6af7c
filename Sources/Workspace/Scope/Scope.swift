import Basics
import Platform
import SourceModel
import StoryIndex

struct FoundFile {
  let path: WorkspacePath
  let kind: FileKind
}

/// Walks a workspace by its rules, and remembers enough to judge single paths until the next walk.
struct Scope {
  private struct PendingFolder {
    let path: WorkspacePath
    let inherited: ScopeRules.Folder
  }

  struct LinkedPrefireFile {
    let target: WorkspacePath
    let configuration: PrefireConfiguration
  }

  private let rules: ScopeRules
  private var pending: [PendingFolder] = []

  /// The folders that were listed.
  private(set) var folders: [WorkspacePath: ScopeRules.Folder] = [:]
  /// Catalogs and symbolic links, which no rule names.
  private(set) var passedOver: Set<WorkspacePath> = []
  private(set) var linkedPrefireFiles: [WorkspacePath: LinkedPrefireFile] = [:]
  private(set) var excluded: Set<WorkspacePath> = []
  /// The folders that hold an Xcode project.
  private(set) var projectFolders: Set<WorkspacePath> = []
  /// Generated code among the tests, which Git ignores.
  private(set) var ignoredTestCode: Set<WorkspacePath> = []
  /// They are not walked, but may hold the owner of an image.
  private(set) var ignoredFolders: Set<WorkspacePath> = []
  private(set) var dependencyFolders: [WorkspacePath] = []
  private(set) var unlistable: [WorkspacePath: SystemError] = [:]
  private(set) var skipped: [WorkspacePath: SkippedEntry] = [:]
  private(set) var checkouts = Checkouts()
  /// What Git's patterns match where its index cannot be read, so that it may be tracked.
  private(set) var perhapsTracked: Set<WorkspacePath> = []
  private(set) var omissions = Omissions()
  /// The `.gitignore` files that could not be read.
  private(set) var unreadRules: [WorkspacePath: SystemError] = [:]

  /// `previous` saves reading again what has not changed.
  init(_ rules: ScopeRules, after previous: Scope? = nil) {
    self.rules = rules
    if let previous { checkouts = Checkouts(after: previous.checkouts) }
  }

  /// Lists every file in scope. `willList` is called first for each folder, so that a file made in between is seen by
  /// its watch.
  mutating func walk(_ source: any FileSource, willList: (WorkspacePath) -> Void, didFind: ([FoundFile]) -> Void) {
    pending = [PendingFolder(path: .root, inherited: ScopeRules.Folder())]
    while let next = pending.popLast() {
      willList(next.path)
      didFind(list(next, in: source))
    }
    excluded.formUnion(passedOver.filter { leadsToUnlistedSources($0, source) })
    var search = OmissionSearch(rules, folders: folders, in: source)
    for checkout in checkouts.own.values { search.search(checkout) }
    omissions = search.found
    excluded.formUnion(search.excluded)
  }

  /// Walks a new folder in one that was listed. Nil where that is not enough: it holds something that bears on the
  /// rest of the workspace, such as a link or a checkout, or it fills a gap that Git left.
  func walk(
    newFolder path: WorkspacePath, in source: any FileSource, willList: (WorkspacePath) -> Void
  ) -> (part: Scope, files: [FoundFile])? {
    guard let outer = folders[path.parentFolder], isOrdinary(path, in: source) else { return nil }
    var part = Scope(rules)
    var files: [FoundFile] = []
    part.visit(folder: path.fileName, at: path.parentFolder, in: outer)
    while let next = part.pending.popLast() {
      willList(next.path)
      files += part.list(next, in: source)
    }
    return part.hasOnlyFolders ? (part, files) : nil
  }

  mutating func addFolders(of part: Scope) {
    folders.merge(part.folders) { _, new in new }
    ignoredFolders.formUnion(part.ignoredFolders)
  }

  /// The outermost folder around a path that no walk has listed, or else the path itself.
  func outermostUnlisted(around path: WorkspacePath) -> WorkspacePath {
    path.ancestors.prefix { folders[$0] == nil }.last ?? path
  }

  private func isOrdinary(_ path: WorkspacePath, in source: any FileSource) -> Bool {
    guard !passedOver.contains(where: { source.insideTarget(ofLink: $0)?.isInside(path) == true }) else { return false }
    guard omissions == Omissions(), !OddNames.mayBeOdd(path.fileName) else { return false }
    guard !passedOver.contains(path), !excluded.contains(path), skipped[path] == nil else { return false }
    return !checkouts.own.values.contains { checkout in
      checkout.isSparse || checkout.submodules.contains { checkout.path(fromTop: $0)?.isInside(path) == true }
    }
  }

  private var hasOnlyFolders: Bool {
    let noted = [passedOver, excluded, projectFolders, ignoredTestCode, perhapsTracked, checkouts.foreign]
    return noted.allSatisfy(\.isEmpty) && dependencyFolders.isEmpty && unlistable.isEmpty && skipped.isEmpty
      && unreadRules.isEmpty && checkouts.own.isEmpty
  }

  /// Whether a walk would enter this folder, if it exists.
  func admits(folder path: WorkspacePath) -> Bool { rules(in: path) != nil }

  /// What a walk would make of this file, if it exists. Nil if it would not look at it.
  func judge(file path: WorkspacePath) -> ScopeRules.FileDecision? {
    guard let folder = rules(in: path.parentFolder) else { return nil }
    guard let kind = folder.kind(ofFile: path.fileName, in: path.parentFolder) else { return nil }
    return rules.judge(file: path, name: path.fileName, kind, in: folder)
  }

  /// Whether a file that git may track would get a path at which a commit or a walk passes over it.
  func loses(_ move: ChangeSet.Move) -> Bool {
    let checkout = rules(in: move.from.parentFolder)?.git.checkout
    let knowsWhatIsTracked = checkout != nil && checkout?.index.failure == nil
    return !keeps(file: move.to) && (keeps(file: move.from) || !knowsWhatIsTracked)
  }

  private func keeps(file path: WorkspacePath) -> Bool {
    guard let folder = rules(in: path.parentFolder), !folder.isIgnored else { return false }
    guard !folder.git.ignores(file: path, name: path.fileName) else { return false }
    return judge(file: path).map { $0.decision == .taken } ?? true
  }

  private func rules(in path: WorkspacePath) -> ScopeRules.Folder? {
    if let known = folders[path] { return known }
    let unlisted = ([path] + path.ancestors).prefix { folders[$0] == nil }
    guard let outermost = unlisted.last, var folder = folders[outermost.parentFolder] else { return nil }
    for step in unlisted.reversed() {
      let judged = rules.judge(folder: step, in: folder)
      guard judged.decision == .taken, !passedOver.contains(step), !checkouts.foreign.contains(step) else { return nil }
      folder = judged.inner
    }
    return folder
  }

  // MARK: One folder

  /// Returns its files, and queues its folders.
  private mutating func list(_ next: PendingFolder, in source: any FileSource) -> [FoundFile] {
    let path = next.path
    let names = OddNames(entries(of: path, in: source))
    let entries = names.usable
    let hiddenNames = entries.lazy.map(\.name).filter { $0.utf8.first == UInt8(ascii: ".") }
    if !path.isRoot, hiddenNames.contains(catalogMarker) {
      passedOver.insert(path)
      return []
    }
    var folder = next.inherited
    if path.isRoot || hiddenNames.contains(".git") {
      guard let inner = enterCheckout(at: path, from: folder, source) else { return [] }
      folder = inner
    }
    if hiddenNames.contains(".gitignore"), let bytes = readRules(at: path.appendingPath(".gitignore"), source) {
      folder.git.add(gitignore: bytes, in: path)
    }
    folders[path] = folder
    for oddity in names.oddities { skip(oddity, at: path, in: folder) }
    var files: [FoundFile] = []
    for entry in entries {
      switch entry.type {
      case .link: passOverLink(path.appendingPath(entry.name), in: folder, source)
      case .folder: visit(folder: entry.name, at: path, in: folder)
      case .file, .other: if let file = visit(file: entry.name, at: path, in: folder) { files.append(file) }
      }
    }
    return Self.withoutLoneSidecars(files)
  }

  private mutating func readRules(at path: WorkspacePath, _ source: any FileSource) -> [UInt8]? {
    do {
      return try source.read(path, limit: IgnoreRules.fileSizeLimit).bytes
    } catch {
      // Git reads no link or folder of that name either.
      if source.stamp(of: path)?.type == .file { unreadRules[path] = error }
      return nil
    }
  }

  /// Nil for a worktree or a clone, unless the settings name snapshots in it.
  private mutating func enterCheckout(at path: WorkspacePath, from outer: ScopeRules.Folder, _ source: any FileSource)
    -> ScopeRules.Folder?
  {
    var inner = outer
    if let git = checkouts.rules(in: path, outer: outer.git, source) {
      inner.git = git
      return inner
    }
    inner.isIgnored = true
    return rules.leadsToSnapshots(path) ? inner : nil
  }

  private mutating func entries(of path: WorkspacePath, in source: any FileSource) -> [FileSystem.Entry] {
    do {
      return try source.entries(of: path)
    } catch {
      // Any folder but the root may vanish during a walk.
      if path.isRoot || !error.isAbsence { unlistable[path] = error }
      return []
    }
  }

  private mutating func visit(folder name: String, at parent: WorkspacePath, in outer: ScopeRules.Folder) {
    let path = parent.appendingPath(name)
    if name.hasSuffix(".xcodeproj") { projectFolders.insert(parent) }
    if name == "Pods" { dependencyFolders.append(path) }
    let judged = rules.judge(folder: path, in: outer)
    if judged.inner.git.isFolderMatched, !outer.git.isFolderMatched { noteIfGeneratedTestCode(path) }
    if judged.decision == .ignored { noteIfPerhapsTracked(path, isFolder: true, in: outer) }
    switch judged.decision {
    case .taken: pending.append(PendingFolder(path: path, inherited: judged.inner))
    case .excluded: excluded.insert(path)
    case .ignored:
      noteIfGeneratedTestCode(path)
      if !name.hasSuffix(".xcassets") { ignoredFolders.insert(path) }
    }
  }

  private mutating func visit(file name: String, at parent: WorkspacePath, in folder: ScopeRules.Folder) -> FoundFile? {
    guard let kind = folder.kind(ofFile: name, in: parent) else { return nil }
    let path = parent.appendingPath(name)
    let judged = rules.judge(file: path, name: name, kind, in: folder)
    if kind == .swift, judged.kind == .otherSource {
      noteIfGeneratedTestCode(path)
      noteIfPerhapsTracked(path, isFolder: false, in: folder)
    }
    if judged.decision == .excluded { excluded.insert(path) }
    return judged.decision == .taken ? FoundFile(path: path, kind: judged.kind) : nil
  }

  private mutating func skip(_ oddity: OddNames.Oddity, at parent: WorkspacePath, in folder: ScopeRules.Folder) {
    let path = parent.appendingPath(oddity.entry.name)
    if oddity.entry.type == .folder {
      guard rules.judge(folder: path, in: folder).decision == .taken else { return }
      skipped[path] = SkippedEntry(kind: nil, reason: oddity.reason)
    } else if let file = visit(file: oddity.entry.name, at: parent, in: folder) {
      skipped[path] = SkippedEntry(kind: file.kind, reason: oddity.reason)
    }
  }

  private mutating func noteIfPerhapsTracked(_ path: WorkspacePath, isFolder: Bool, in folder: ScopeRules.Folder) {
    guard folder.git.matches(path, name: path.fileName, isFolder: isFolder) else { return }
    if folder.git.checkout?.index.failure != nil { perhapsTracked.insert(path) }
  }

  private mutating func noteIfGeneratedTestCode(_ path: WorkspacePath) {
    guard path.parentFolder.text.includes("Tests") else { return }
    let name = path.fileName
    if name.diskKey.includes("generated") || name.includes("Tests+") { ignoredTestCode.insert(path) }
  }

  /// A walk follows no link: it could loop, or lead out of the workspace. Sources behind one count as excluded.
  private mutating func passOverLink(_ path: WorkspacePath, in folder: ScopeRules.Folder, _ source: any FileSource) {
    if let judged = judge(file: path), judged.decision == .taken, judged.kind == .prefire {
      readLinkedPrefireFile(path, source)
      passedOver.insert(path)
    }
    let decision = rules.judge(folder: path, in: folder).decision
    // A link to snapshots on another disk is often ignored, and a write must still know of it.
    if decision == .ignored, SnapshotRoot.contains(path) { passedOver.insert(path) }
    guard decision == .taken else { return }
    passedOver.insert(path)
    guard let target = source.outsideTarget(ofLink: path) else { return }
    if target == .folder || path.fileExtension == "swift" { excluded.insert(path) }
    if judge(file: path)?.kind == .pins { skipped[path] = SkippedEntry(kind: .pins, reason: "it is a symbolic link") }
  }

  /// Modules share one such file through links, and each link's own folder is what the file is about.
  private mutating func readLinkedPrefireFile(_ path: WorkspacePath, _ source: any FileSource) {
    guard let target = source.insideTarget(ofLink: path) else {
      skipped[path] = SkippedEntry(kind: .prefire, reason: "it is a symbolic link to no file of the workspace")
      return
    }
    do {
      let text = try readableText(source.read(target, limit: Document.sizeLimit).bytes)
      linkedPrefireFiles[path] = LinkedPrefireFile(target: target, configuration: PrefireConfiguration(text))
    } catch {
      skipped[path] = SkippedEntry(kind: .prefire, reason: "it leads to \(target): \(error)")
    }
  }

  /// Whether this is a link into a folder of the workspace that the walk did not enter, such as `node_modules`.
  private func leadsToUnlistedSources(_ path: WorkspacePath, _ source: any FileSource) -> Bool {
    guard source.stamp(of: path)?.type == .link, let target = source.insideTarget(ofLink: path) else { return false }
    if source.stamp(of: target)?.type == .folder { return folders[target] == nil }
    return path.fileExtension == "swift" && folders[target.parentFolder] == nil
  }

  /// A JSON file counts only beside an image of its name.
  private static func withoutLoneSidecars(_ files: [FoundFile]) -> [FoundFile] {
    guard files.contains(where: { $0.kind == .sidecar }) else { return files }
    let images = Set(files.filter { $0.kind == .image }.map(\.path))
    return files.filter { $0.kind != .sidecar || images.contains($0.path.imageOfSidecar) }
  }
}

extension WorkspacePath {
  var imageOfSidecar: WorkspacePath { WorkspacePath((text.withoutSuffix(".json") ?? text) + ".png") }

  /// Nil for anything but a PNG.
  var sidecarOfImage: WorkspacePath? { text.withoutSuffix(".png").map { WorkspacePath($0 + ".json") } }
}
