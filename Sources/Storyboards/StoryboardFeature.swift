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
  private var boards = DerivedFacts<Storyboard>(of: .storyboard)
  private var xibs = DerivedFacts<Storyboard>(of: .xib)
  private var sources = DerivedFacts<ControllerFacts>(of: .swift)
  private var translations = DerivedFacts<Translations>(of: .translations)
  private var linked: StoryboardIndex?
  private var classChecker = ClassChecker()
  private var categories: CategoryMembers?

  package init() {}

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    boards.invalidate(path, kind)
    xibs.invalidate(path, kind)
    sources.invalidate(path, kind)
    translations.invalidate(path, kind)
    // Which translations are read depends on the storyboards.
    if kind == .storyboard { translations = DerivedFacts(of: .translations) }
    if [.storyboard, .xib, .swift].contains(kind) { linked = nil }
    if [.storyboard, .xib, .otherSource, .pins].contains(kind) {
      classChecker = ClassChecker()
      categories = nil
    }
  }

  /// In the order of their paths.
  package func storyboards(in files: any WorkspaceFiles) -> [Storyboard] { Self.read(&boards, in: files) }

  package func index(in workspace: some StoryboardSurroundings) -> StoryboardIndex {
    if let linked { return linked }
    let index = link(in: workspace)
    linked = index
    return index
  }

  package func findings(in workspace: some StoryboardSurroundings) -> [Finding] {
    let index = index(in: workspace)
    guard !index.boards.isEmpty || !index.xibs.isEmpty else { return [] }
    // Finding these takes a walk of its own, which only a missing storyboard is worth.
    lazy var allNames = Self.namesOfAllStoryboards(in: workspace)
    let checker = StoryboardChecker(
      index, objectiveCNames: Set(workspace.files.paths(of: .otherSource).map(\.stem)),
      categoryMayHave: { member in self.readCategories(in: workspace).mayHave(member) },
      existsElsewhere: { name in workspace.leavesOutSources || allNames.contains(name) },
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
    // Many apps have nothing but a launch screen, and then no Swift needs reading.
    let isTiedToCode = (boards + xibs).contains(where: \.isTiedToCode)
    guard isTiedToCode || (!boards.isEmpty && workspace.mentionsStoryboards) else {
      return StoryboardIndex(boards: boards, xibs: xibs, sources: [:], types: TypeTable([:]))
    }
    let controllers = sources.all(in: workspace.files) { _, file in
      file.outline.map { ControllerFacts($0, lines: file.lines) }
    }
    return StoryboardIndex(boards: boards, xibs: xibs, sources: controllers, types: workspace.types)
  }

  private func translations(of boards: [Storyboard], in files: any WorkspaceFiles) -> [Translations] {
    let isWanted = { (path: WorkspacePath) in boards.contains { Translations.path(path, belongsTo: $0) } }
    let byPath = translations.all(in: files, where: isWanted) { [unit = files.unit] path, file in
      Translations(path: path, bytes: file.bytes, unit: unit)
    }
    return Array(byPath.values)
  }

  /// A dependency or an excluded folder can put a storyboard in the app's bundle too.
  private static func namesOfAllStoryboards(in workspace: some StoryboardSurroundings) -> Set<String> {
    let paths = workspace.files.paths(of: .storyboard) + workspace.unindexedFiles()
    return Set(paths.filter { $0.fileExtension == "storyboard" }.map(\.stem))
  }
}
