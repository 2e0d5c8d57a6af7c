import Basics
import SourceModel

/// What storyboards need to know of their workspace. Each is asked for only when an answer depends on it.
package protocol StoryboardSurroundings {
  var files: any WorkspaceFiles { get }
  var types: TypeTable { get }
  /// Whether any Swift file mentions a storyboard.
  var mentionsStoryboards: Bool { get }
  /// Swift files and folders that were not read.
  var unreadPaths: Set<WorkspacePath> { get }
  /// Whether a sparse checkout may leave out code or storyboards.
  var leavesOutSources: Bool { get }
  /// The files of dependencies and of excluded folders.
  func unindexedFiles() -> [WorkspacePath]
  /// The Xcode projects, and all code but the indexed Swift, also in dependencies and in what Git ignores.
  func unindexedCode() -> [WorkspacePath]
  /// Of any file, indexed or not. Nil if it cannot be read.
  func bytes(ofFile path: WorkspacePath) -> [UInt8]?
}

/// Keeps the storyboards and xibs of a workspace between requests. Listing stories never pays for it.
package final class StoryboardFeature {
  /// What the checks are told of the Swift that is out of sight.
  private struct Gaps: Equatable {
    let unreadPaths: Set<WorkspacePath>
    let leavesOutSources: Bool
  }

  private var boards = DerivedFacts<Storyboard>(of: .storyboard)
  private var xibs = DerivedFacts<Storyboard>(of: .xib)
  private let code = ControllerSources()
  private var staleSources = StaleSources()
  private var translations = DerivedFacts<Translations>(of: .translations)
  private var linked: StoryboardIndex?
  /// Whether `linked` has a storyboard or a xib that needs Swift to be understood.
  private var isTiedToCode = false
  private var isLinkedWithCode = false
  private var hasSwiftChanged = false
  private var checked: (gaps: Gaps, findings: [Finding])?
  private var classChecker = ClassChecker()
  private var categories: CategoryMembers?
  /// The names of the files of a kind. Listing them takes a look at every file.
  private var fileNames: [FileKind: Set<String>] = [:]

  package init() {}

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    boards.invalidate(path, kind)
    xibs.invalidate(path, kind)
    staleSources.invalidate(path, kind)
    translations.invalidate(path, kind)
    // Which translations are read depends on the storyboards.
    if kind == .storyboard { translations = DerivedFacts(of: .translations) }
    fileNames[kind] = nil
    if kind == .swift { hasSwiftChanged = true }
    if kind == .storyboard || kind == .xib { linked = nil }
    if kind == .translations { checked = nil }
    if [.storyboard, .xib, .otherSource, .pins].contains(kind) {
      classChecker = ClassChecker()
      categories = nil
      checked = nil
    }
  }

  /// In the order of their paths.
  package func storyboards(in files: any WorkspaceFiles) -> [Storyboard] { Self.read(&boards, in: files) }

  package func index(in workspace: some StoryboardSurroundings) -> StoryboardIndex {
    if hasSwiftChanged { noteChangedSwift(in: workspace) }
    if let linked { return linked }
    let index = link(in: workspace)
    linked = index
    checked = nil
    return index
  }

  /// They are kept for as long as nothing changes that the checks have read.
  package func findings(in workspace: some StoryboardSurroundings) -> [Finding] {
    let index = index(in: workspace)
    guard !index.boards.isEmpty || !index.xibs.isEmpty else { return [] }
    let gaps = Gaps(unreadPaths: workspace.unreadPaths, leavesOutSources: workspace.leavesOutSources)
    if let checked, checked.gaps == gaps { return checked.findings }
    // Finding these takes a walk of its own, which only a missing storyboard is worth.
    var allNames: Set<String>?
    let findings = check(index, in: workspace) { name in
      let names = allNames ?? self.namesOfAllStoryboards(in: workspace)
      allNames = names
      return names.contains(name)
    }
    // Nothing tells of a storyboard that comes or goes outside the index.
    checked = allNames == nil ? (gaps, findings) : nil
    return findings
  }

  private func check(
    _ index: StoryboardIndex, in workspace: some StoryboardSurroundings, hasStoryboard: @escaping (String) -> Bool
  ) -> [Finding] {
    let checker = StoryboardChecker(
      index, objectiveCNames: names(of: .otherSource, in: workspace.files),
      categoryMayHave: { member in self.readCategories(in: workspace).mayHave(member) },
      existsElsewhere: { name in workspace.leavesOutSources || hasStoryboard(name) },
      hasUnreadSources: { folder in workspace.unreadPaths.contains { $0.isInside(folder) } })
    let findings = checker.findings(translations: translations(of: index.boards, in: workspace.files))
    return findings + classChecker.findings(in: index, of: workspace)
  }

  /// Takes a walk, which only a connection that seems broken is worth.
  private func readCategories(in workspace: some StoryboardSurroundings) -> CategoryMembers {
    let found = categories ?? CategoryMembers(workspace)
    categories = found
    return found
  }

  private static func read(_ cache: inout DerivedFacts<Storyboard>, in files: any WorkspaceFiles) -> [Storyboard] {
    let byPath = cache.all(in: files) { [unit = files.unit] path, file in
      Storyboard(path: path, bytes: file.bytes, unit: unit)
    }
    return byPath.values.sorted { $0.path < $1.path }
  }

  private func link(in workspace: some StoryboardSurroundings) -> StoryboardIndex {
    let boards = storyboards(in: workspace.files)
    let xibs = Self.read(&self.xibs, in: workspace.files)
    isTiedToCode = (boards + xibs).contains(where: \.isTiedToCode)
    isLinkedWithCode = needsCode(for: boards, in: workspace)
    guard isLinkedWithCode else {
      return StoryboardIndex(boards: boards, xibs: xibs, code: ControllerSources(), types: TypeTable([:]))
    }
    readStaleSources(in: workspace.files)
    return StoryboardIndex(boards: boards, xibs: xibs, code: code, types: workspace.types)
  }

  /// Many apps have nothing but a launch screen, and then no Swift needs reading.
  private func needsCode(for boards: [Storyboard], in workspace: some StoryboardSurroundings) -> Bool {
    isTiedToCode || (!boards.isEmpty && workspace.mentionsStoryboards)
  }

  /// Lets go of the index only if the changes matter to it.
  private func noteChangedSwift(in workspace: some StoryboardSurroundings) {
    hasSwiftChanged = false
    guard let boards = linked?.boards else { return }
    if needsCode(for: boards, in: workspace) != isLinkedWithCode {
      linked = nil
    } else if isLinkedWithCode {
      // Asking for the types also brings them up to date, after another feature saw an edit that has been undone.
      if workspace.types !== linked?.classes.types { linked = nil }
      readStaleSources(in: workspace.files)
    }
  }

  private func readStaleSources(in files: any WorkspaceFiles) {
    let changes = staleSources.read(in: files) { file in
      file.outline.map { ControllerFacts($0, lines: file.lines) }
    }
    for (path, facts) in changes {
      if linked?.isOutdated(byChangeFrom: code.files[path], to: facts) == true { linked = nil }
      code.replaceFacts(at: path, with: facts)
    }
  }

  private func translations(of boards: [Storyboard], in files: any WorkspaceFiles) -> [Translations] {
    let boardPaths = Set(boards.map(\.pathWithoutLanguage))
    let isWanted = { (path: WorkspacePath) in
      Translations.storyboard(translatedAt: path).map(boardPaths.contains) ?? false
    }
    let byPath = translations.all(in: files, where: isWanted) { [unit = files.unit] path, file in
      Translations(path: path, bytes: file.bytes, unit: unit)
    }
    return Array(byPath.values)
  }

  /// A dependency or an excluded folder can put a storyboard in the app's bundle too.
  private func namesOfAllStoryboards(in workspace: some StoryboardSurroundings) -> Set<String> {
    let unindexed = workspace.unindexedFiles().filter { $0.fileExtension == "storyboard" }
    return names(of: .storyboard, in: workspace.files).union(unindexed.map(\.stem))
  }

  private func names(of kind: FileKind, in files: any WorkspaceFiles) -> Set<String> {
    let names = fileNames[kind] ?? Set(files.paths(of: kind).map(\.stem))
    fileNames[kind] = names
    return names
  }
}
