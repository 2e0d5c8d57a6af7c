import Basics
import Incremental
import SourceModel

/// The styles of a workspace, their index and their findings.
package final class StyleFeature {
  private let tables: FileTables
  private let chosenWildcards: Bool?
  private let unreadPaths: Set<WorkspacePath>
  private let leavesOutSources: Bool
  private let sources: StyleSources
  private let lockFiles: Table<FileFacts<LockFile>>
  private let assets: SingleMemo<StyleAssets>
  private let looseImages: SingleMemo<ImageTokens>
  private let linked: SingleMemo<StyleIndex?>
  private let checked: SingleMemo<[Finding]>

  /// `unreadPaths` are Swift files and folders. `leavesOutSources` says that a sparse checkout may hide more.
  package init(
    _ tables: FileTables, chosenWildcards: Bool?, functionPrefixes: [String], unreadPaths: Set<WorkspacePath>,
    leavesOutSources: Bool
  ) {
    self.tables = tables
    self.chosenWildcards = chosenWildcards
    self.unreadPaths = unreadPaths
    self.leavesOutSources = leavesOutSources
    sources = StyleSources(tables, functionPrefixes: functionPrefixes)
    lockFiles = tables.facts(of: tables[.pins]) { path, file in LockFile(file.bytes, at: path) }
    assets = SingleMemo(tables.tracker)
    looseImages = SingleMemo(tables.tracker)
    linked = SingleMemo(tables.tracker)
    checked = SingleMemo(tables.tracker)
  }

  /// Of several pinned versions, the one nearest to the root counts.
  package var rules: StyleRules {
    let pinning = lockFiles.all.filter { $0.value.pinnedMajor != nil }
    let nearest = pinning.min { $0.path.names.count < $1.path.names.count }
    return StyleRules(chosenWildcards: chosenWildcards, pinnedMajor: nearest?.value.pinnedMajor)
  }

  /// Nil in a project that does not use StylableSwiftUI. It reads every Swift file.
  package var index: StyleIndex? {
    linked.value {
      let assets = assets.value { StyleAssets(files: tables[.asset].all.map(\.path)) }
      return StyleIndex(sources: sources, rules: rules, assets: assets)
    }
  }

  package var findings: [Finding] {
    checked.value {
      guard let index else { return lockFileFindings }
      let checker = StyleChecker(index, isPartial: mayMissStyles(index), looseImages: namesOfLooseImages)
      return checker.findings() + lockFileFindings
    }
  }

  /// A damaged lock file matters only where nothing else tells the library's version.
  private var lockFileFindings: [Finding] {
    guard chosenWildcards == nil, lockFiles.all.allSatisfy({ $0.value.pinnedMajor == nil }) else { return [] }
    return lockFiles.all.compactMap { file in
      guard let problem = file.value.problem else { return nil }
      let advice = "StylableSwiftUI is taken to have wildcards. Fix the file, or set `styles.wildcards`."
      return Finding(.fileSkipped, path: file.path, "This file was not read: \(problem). \(advice)")
    }
  }

  /// A file beside the known styles that was not read may define more.
  private func mayMissStyles(_ index: StyleIndex) -> Bool {
    let folders = Set(index.styles.map(\.path.parentFolder))
    return leavesOutSources || unreadPaths.contains { !folders.isDisjoint(with: [$0] + $0.ancestors) }
  }

  private func namesOfLooseImages() -> ImageTokens {
    looseImages.value { ImageTokens(Set(tables[.image].all.map { splitScale($0.path.stem).name })) }
  }
}
