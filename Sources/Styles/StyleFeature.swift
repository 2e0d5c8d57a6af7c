import Basics
import SourceModel

/// What style identifiers need to know of their workspace.
package protocol StyleSurroundings {
  var files: any WorkspaceFiles { get }
  /// Whether any Swift file mentions StylableSwiftUI.
  var usesStyles: Bool { get }
  /// Swift files and folders that were not read.
  var unreadPaths: Set<WorkspacePath> { get }
  /// Whether a sparse checkout may leave out code or storyboards.
  var leavesOutSources: Bool { get }
  var imagePaths: Set<WorkspacePath> { get }
}

/// Keeps the styles of a workspace between requests. Listing stories never pays for it.
package final class StyleFeature {
  private struct Checked {
    let isPartial: Bool
    let findings: [Finding]
  }

  private let chosenWildcards: Bool?
  private let functionPrefixes: [String]
  private let sources = StyleSources()
  private var staleSources = StaleSources()
  private var lockFiles = DerivedFacts<LockFile>(of: .pins)
  private var assets: StyleAssets?
  /// Nil until a finding depends on them.
  private var looseImages: ImageTokens?
  private var linked: StyleIndex?
  /// The folders of the files that define the linked styles.
  private var styleFolders: Set<WorkspacePath> = []
  private var checked: Checked?

  /// Both come from the settings, so new settings need a new feature.
  package init(chosenWildcards: Bool?, functionPrefixes: [String]) {
    self.chosenWildcards = chosenWildcards
    self.functionPrefixes = functionPrefixes
  }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    staleSources.invalidate(path, kind)
    lockFiles.invalidate(path, kind)
    if kind == .asset { assets = nil }
    if kind == .pins || kind == .asset { linked = nil }
    if kind == .image, looseImages != nil {
      looseImages = nil
      checked = nil
    }
  }

  /// Of several pinned versions, the one nearest to the root counts.
  package func rules(in files: any WorkspaceFiles) -> StyleRules {
    let versions = readLockFiles(in: files).compactMapValues(\.pinnedMajor)
    let nearest = versions.keys.sorted().min { $0.names.count < $1.names.count }
    return StyleRules(chosenWildcards: chosenWildcards, pinnedMajor: nearest.flatMap { versions[$0] })
  }

  /// A damaged lock file matters only where nothing else tells the library's version.
  package func lockFileFindings(in workspace: some StyleSurroundings) -> [Finding] {
    guard workspace.usesStyles, chosenWildcards == nil else { return [] }
    let all = readLockFiles(in: workspace.files)
    guard all.values.allSatisfy({ $0.pinnedMajor == nil }) else { return [] }
    return all.compactMap { path, file in
      guard let problem = file.problem else { return nil }
      let advice = "StylableSwiftUI is taken to have wildcards. Mend the file, or set `styles.wildcards`."
      return Finding(.fileSkipped, path: path, "This file was not read: \(problem). \(advice)")
    }
  }

  private func readLockFiles(in files: any WorkspaceFiles) -> [WorkspacePath: LockFile] {
    lockFiles.all(in: files) { path, file in LockFile(file.bytes, at: path) }
  }

  /// Nil in a project that does not use StylableSwiftUI.
  package func index(in workspace: some StyleSurroundings) -> StyleIndex? {
    guard workspace.usesStyles else { return nil }
    readStaleSources(in: workspace.files)
    if linked == nil { link(in: workspace.files) }
    return linked
  }

  /// They are kept for as long as nothing changes that the checks have read.
  package func findings(in workspace: some StyleSurroundings) -> [Finding] {
    guard let index = index(in: workspace) else { return [] }
    let isPartial = workspace.leavesOutSources || workspace.unreadPaths.contains(where: isBesideStyles)
    if let checked, checked.isPartial == isPartial { return checked.findings }
    let checker = StyleChecker(index, isPartial: isPartial) { self.readLooseImages(in: workspace) }
    let findings = checker.findings()
    checked = Checked(isPartial: isPartial, findings: findings)
    return findings
  }

  private func readStaleSources(in files: any WorkspaceFiles) {
    let changes = staleSources.read(in: files) { [functionPrefixes] file in
      file.outline.map { StyleFacts($0, lines: file.lines, functionPrefixes: functionPrefixes) }
    }
    for (path, facts) in changes {
      if linked?.isOutdated(byChangeFrom: sources[path], to: facts ?? StyleFacts()) == true { linked = nil }
      sources.replaceFacts(at: path, with: facts)
    }
  }

  private func link(in files: any WorkspaceFiles) {
    let assets = self.assets ?? StyleAssets(files: files.paths(of: .asset))
    self.assets = assets
    linked = StyleIndex(sources: sources, rules: rules(in: files), assets: assets)
    styleFolders = Set(linked?.styles.map(\.path.parentFolder) ?? [])
    checked = nil
  }

  /// A file beside the known styles that was not read may define more.
  private func isBesideStyles(_ path: WorkspacePath) -> Bool {
    styleFolders.contains(path) || path.ancestors.contains(where: styleFolders.contains)
  }

  private func readLooseImages(in workspace: some StyleSurroundings) -> ImageTokens {
    let names = looseImages ?? ImageTokens(Set(workspace.imagePaths.map { splitScale($0.stem).name }))
    looseImages = names
    return names
  }
}
