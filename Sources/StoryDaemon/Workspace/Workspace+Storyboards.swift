import Basics
import Platform
import SourceModel
import StoryIndex
import Storyboards

/// What is kept between questions about storyboards. Listing stories never pays for it.
struct StoryboardCache {
  fileprivate var boards = DerivedFacts<Storyboard>(of: .storyboard)
  fileprivate var sources = DerivedFacts<ControllerFacts>(of: .swift)
  fileprivate var translations = DerivedFacts<Translations>(of: .translations)
  fileprivate var index: StoryboardIndex?

  mutating func invalidate(_ path: String, _ kind: FileKind) {
    boards.invalidate(path, kind)
    sources.invalidate(path, kind)
    translations.invalidate(path, kind)
    // Which translations are read depends on the storyboards.
    if kind == .storyboard { translations = DerivedFacts(of: .translations) }
    if kind == .storyboard || kind == .swift { index = nil }
  }
}

extension Workspace {
  var storyboards: [Storyboard] {
    let boards = storyboardCache.boards.all(in: files) { [unit = files.unit] in
      Storyboard(path: $0, bytes: $1.bytes, unit: unit)
    }
    return boards.values.sorted { $0.path.precedes($1.path) }
  }

  var storyboardIndex: StoryboardIndex {
    if let index = storyboardCache.index { return index }
    let boards = storyboards
    // Many apps have nothing but a launch screen, and then no Swift needs reading.
    let isTied =
      boards.contains(where: \.isTiedToCode)
      || !boards.isEmpty && facts.sources.values.contains(where: \.mentionsStoryboards)
    let sources =
      isTied
      ? storyboardCache.sources.all(in: files) { _, file in file.outline.map { ControllerFacts($0, lines: file.lines) }
      } : [:]
    let types = isTied ? viewIndex.types : TypeTable([:])
    let index = StoryboardIndex(boards: boards, sources: sources, types: types)
    storyboardCache.index = index
    return index
  }

  func storyboardFindings() -> [Finding] {
    let index = storyboardIndex
    guard !index.boards.isEmpty else { return [] }
    let wanted = { (path: String) in index.boards.contains { Translations.path(path, belongsTo: $0) } }
    let translations = storyboardCache.translations.all(in: files, where: wanted) { [unit = files.unit] in
      Translations(path: $0, bytes: $1.bytes, unit: unit)
    }
    var hidden: Set<String>?
    let checker = StoryboardChecker(
      index,
      existsElsewhere: { [self] name in
        hidden = hidden ?? unindexedStoryboardNames()
        return hidden?.contains(name) == true
      }, hasUnreadSources: { [facts] folder in facts.unreadPaths.contains { $0.isInside(folder) } })
    return checker.findings(translations: Array(translations.values))
  }

  /// Objective-C, and the Swift and storyboards that the settings leave out.
  func unindexedSources() -> [String] {
    let beside = scope.folders.keys.flatMap { folder in
      ((try? FileSystem.entries(of: files.absolute(folder))) ?? []).map { folder.appendingPath($0.name) }
    }
    let isObjectiveC = { (path: String) in path.hasSuffix(".m") || path.hasSuffix(".mm") }
    let excluded = filesBelow(Array(scope.excluded)).filter {
      isObjectiveC($0) || $0.hasSuffix(".swift") || $0.hasSuffix(".storyboard")
    }
    return (beside.filter(isObjectiveC) + excluded).sorted()
  }

  /// A dependency or an excluded folder can put a storyboard in the app's bundle too.
  private func unindexedStoryboardNames() -> Set<String> {
    let paths = files.paths(of: .storyboard) + filesBelow(scope.excluded + scope.dependencyFolders)
    return Set(paths.filter { $0.hasSuffix(".storyboard") }.map(\.stem))
  }

  private func filesBelow(_ paths: [String]) -> [String] {
    var (found, pending) = (paths, paths.filter { !$0.hasSuffix(".swift") && !scope.passedOver.contains($0) })
    while let folder = pending.popLast() {
      for entry in (try? FileSystem.entries(of: files.absolute(folder))) ?? [] where !entry.name.hasPrefix(".") {
        if entry.type == .folder {
          pending.append(folder.appendingPath(entry.name))
        } else {
          found.append(folder.appendingPath(entry.name))
        }
      }
    }
    return found
  }
}
