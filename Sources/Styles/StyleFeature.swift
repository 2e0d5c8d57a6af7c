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
  private let chosenWildcards: Bool?
  private let functionPrefixes: [String]
  private var sources = DerivedFacts<StyleFacts>(of: .swift)
  private var lockFiles = DerivedFacts<LockFile>(of: .pins)
  private var linked: StyleIndex?
  private var isLinked = false

  /// Both come from the settings, so new settings need a new feature.
  package init(chosenWildcards: Bool?, functionPrefixes: [String]) {
    self.chosenWildcards = chosenWildcards
    self.functionPrefixes = functionPrefixes
  }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    sources.invalidate(path, kind)
    lockFiles.invalidate(path, kind)
    if kind == .swift || kind == .pins || kind == .asset { isLinked = false }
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
    if isLinked { return linked }
    let files = workspace.files
    let facts = sources.all(in: files) { [functionPrefixes] _, file in
      file.outline.map { StyleFacts($0, lines: file.lines, functionPrefixes: functionPrefixes) }
    }
    linked = StyleIndex(sources: facts, rules: rules(in: files), assetFiles: files.paths(of: .asset))
    isLinked = true
    return linked
  }

  package func findings(in workspace: some StyleSurroundings) -> [Finding] {
    guard let index = index(in: workspace) else { return [] }
    // A file beside the known styles that was not read may define more.
    let styleFolders = Set(index.styles.map(\.path.parentFolder))
    let hasUnreadNeighbour = workspace.unreadPaths.contains { unread in styleFolders.contains { unread.isInside($0) } }
    let isPartial = hasUnreadNeighbour || workspace.leavesOutSources
    return StyleChecker(index, images: workspace.imagePaths, isPartial: isPartial).findings()
  }
}
