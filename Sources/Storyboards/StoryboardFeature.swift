import Basics
import Incremental
import SourceModel

/// The files that lie outside the index. Each answer takes a walk, and nothing reports a change to them.
package protocol UnindexedFiles {
  /// The files of dependencies and of excluded folders.
  func unindexedFiles() -> [WorkspacePath]
  /// The Xcode projects, and all code but the indexed Swift, also in dependencies and in what Git ignores.
  func unindexedCode() -> [WorkspacePath]
  /// Of any file, indexed or not. Nil if it cannot be read.
  func bytes(ofFile path: WorkspacePath) -> [UInt8]?
  /// Nil for a file that is not indexed.
  func kind(ofFile path: WorkspacePath) -> FileKind?
}

/// The storyboards and xibs of a workspace, their index and their findings.
package final class StoryboardFeature {
  private struct Check: Hashable {
    let readsCode: Bool
    /// The storyboards that were found outside the index.
    var elsewhere: Set<String> = []
  }

  private struct Checked {
    let findings: [Finding]
    /// The storyboards that were asked for, and are not in the index.
    let absent: Set<String>
  }

  private let tables: FileTables
  private let unreadPaths: Set<WorkspacePath>
  private let leavesOutSources: Bool
  private let boards: Table<FileFacts<Storyboard>>
  private let xibs: Table<FileFacts<Storyboard>>
  private let translations: Table<FileFacts<Translations>>
  private let classes: ClassTable
  private let noClasses: ClassTable
  private let isTiedToCode: SingleMemo<Bool>
  private let indexes: Memo<Bool, StoryboardIndex>
  private let checks: Memo<Check, Checked>
  private let categories: SingleMemo<CategoryMembers>
  private let missingClasses: Memo<Set<ClassChecker.Suspect>, Set<ClassChecker.Suspect>>

  /// `unreadPaths` are Swift files and folders. `leavesOutSources` says that a sparse checkout may hide more.
  package init(_ tables: FileTables, types: TypeTable, unreadPaths: Set<WorkspacePath>, leavesOutSources: Bool) {
    self.tables = tables
    self.unreadPaths = unreadPaths
    self.leavesOutSources = leavesOutSources
    let unit = tables.unit
    boards = tables.facts(of: tables[.storyboard]) { Storyboard(path: $0, bytes: $1.bytes, unit: unit) }
    xibs = tables.facts(of: tables[.xib]) { Storyboard(path: $0, bytes: $1.bytes, unit: unit) }
    let boardsByPath = boards.lookup { [$0.value.pathWithoutLanguage] }
    let translating = tables[.translations].filter {
      Translations.storyboard(translatedAt: $0.path).map(boardsByPath.contains) == true
    }
    translations = tables.facts(of: translating) { Translations(path: $0, bytes: $1.bytes, unit: unit) }
    classes = ClassTable(of: tables[.swift], in: tables, types: types)
    noClasses = ClassTable(withoutCodeIn: tables)
    isTiedToCode = SingleMemo(tables.tracker)
    indexes = Memo(tables.tracker)
    checks = Memo(tables.tracker)
    categories = SingleMemo(tables.tracker)
    missingClasses = Memo(tables.tracker)
  }

  /// In the order of their paths.
  package var storyboards: [Storyboard] { boards.all.map(\.value) }

  /// `isMentioned` says whether any Swift file mentions a storyboard.
  package func index(isMentioned: Bool) -> StoryboardIndex { index(readsCode: needsCode(isMentioned: isMentioned)) }

  package func findings(isMentioned: Bool, outside: some UnindexedFiles) -> [Finding] {
    guard !boards.isEmpty || !xibs.isEmpty else { return [] }
    var check = Check(readsCode: needsCode(isMentioned: isMentioned))
    let absent = result(of: check, outside: outside).absent
    // A dependency or an excluded folder can put a storyboard in the app's bundle too.
    let others = absent.isEmpty ? [] : outside.unindexedFiles().filter { $0.fileExtension == "storyboard" }
    check.elsewhere = absent.intersection(others.map(\.stem))
    return result(of: check, outside: outside).findings
  }

  /// Many apps have nothing but a launch screen, and then no Swift needs reading.
  private func needsCode(isMentioned: Bool) -> Bool {
    if isMentioned, !boards.isEmpty { return true }
    return isTiedToCode.value { (boards.all + xibs.all).contains { $0.value.isTiedToCode } }
  }

  private func index(readsCode: Bool) -> StoryboardIndex {
    indexes.value(for: readsCode) {
      StoryboardIndex(boards: storyboards, xibs: xibs.all.map(\.value), classes: readsCode ? classes : noClasses)
    }
  }

  private func result(of check: Check, outside: some UnindexedFiles) -> Checked {
    checks.value(for: check) {
      let index = index(readsCode: check.readsCode)
      // One that could not be read exists all the same.
      let existing = check.elsewhere.union(tables[.storyboard].all.map(\.path.stem))
      var absent: Set<String> = []
      let checker = StoryboardChecker(
        index, objectiveCNames: Set(tables[.otherSource].all.map(\.path.stem)),
        categoryMayHave: { [self] in categories(outside).mayHave($0) },
        existsElsewhere: { [leavesOutSources] name in
          if leavesOutSources || existing.contains(name) { return true }
          absent.insert(name)
          return false
        },
        hasUnreadSources: { [unreadPaths] folder in unreadPaths.contains { $0.isInside(folder) } })
      var findings = checker.findings(translations: translations.all.map(\.value))
      // Swift that was not read may declare any class.
      if unreadPaths.isEmpty { findings += ClassChecker.findings(in: index) { missing(among: $0, outside) } }
      return Checked(findings: findings, absent: absent)
    }
  }

  private func categories(_ outside: some UnindexedFiles) -> CategoryMembers {
    categories.value {
      dependOnSignsOfOutsideChanges()
      return CategoryMembers(outside)
    }
  }

  private func missing(among suspects: Set<ClassChecker.Suspect>, _ outside: some UnindexedFiles)
    -> Set<ClassChecker.Suspect>
  {
    missingClasses.value(for: suspects) {
      dependOnSignsOfOutsideChanges()
      return UnindexedClassSearch(outside).missing(among: suspects)
    }
  }

  /// A search outside the index is too slow for each edit. It is repeated when one of these files changes.
  private func dependOnSignsOfOutsideChanges() {
    for kind in [FileKind.storyboard, .xib, .otherSource, .pins] { _ = tables[kind].all }
  }
}
