import Basics
import SourceModel

/// Finds the strings in storyboards, xibs and Swift that would fail at run time.
package struct StoryboardChecker {
  private let index: StoryboardIndex
  private let names: NameChecker
  private let connections: ConnectionChecker

  /// - Parameters:
  ///   - objectiveCNames: The names of the Objective-C files, each of which may hold the namesake of a Swift class.
  ///   - categoryMayHave: Whether a category of Objective-C may add this member.
  ///   - existsElsewhere: Whether a storyboard of this name lies where the index does not look, as in a dependency.
  ///   - hasUnreadSources: Whether some Swift in this folder was not read. An extension there may have any member.
  package init(
    _ index: StoryboardIndex, objectiveCNames: Set<String> = [],
    categoryMayHave: @escaping (ClassMember) -> Bool = { _ in false }, existsElsewhere: @escaping (String) -> Bool,
    hasUnreadSources: @escaping (WorkspacePath) -> Bool
  ) {
    self.index = index
    names = NameChecker(index: index, existsElsewhere: existsElsewhere)
    connections = ConnectionChecker(
      index, objectiveCNames: objectiveCNames, categoryMayHave: categoryMayHave, hasUnreadSources: hasUnreadSources)
  }

  package func findings(translations: [Translations]) -> [Finding] {
    var findings: [Finding] = []
    // With no storyboard at all, those that code names must come from elsewhere.
    for source in index.sources where !index.boards.isEmpty {
      findings += source.facts.uses.compactMap { names.finding(for: $0, in: source.path) }
    }
    findings += index.boards.indices.flatMap(self.findings(inBoard:))
    findings += index.xibs.flatMap(self.findings(inXib:))
    let boardsByPath = Dictionary(grouping: index.boards, by: \.pathWithoutLanguage)
    for table in translations {
      guard let path = Translations.storyboard(translatedAt: table.path) else { continue }
      findings += staleKeys(in: table, of: boardsByPath[path, default: []])
    }
    return findings
  }

  private func findings(inBoard number: Int) -> [Finding] {
    let board = index.boards[number]
    if let problem = board.problem { return [problem] }
    var findings: [Finding] = []
    for scene in board.scenes {
      findings += scene.segues.compactMap { connections.finding(for: $0, of: scene, in: board) }
      if let broken = names.finding(forReferenceOf: scene, in: number) { findings.append(broken) }
    }
    return findings + board.connections.compactMap { connections.finding(for: $0, in: board) }
  }

  private func findings(inXib xib: Storyboard) -> [Finding] {
    if let problem = xib.problem { return [problem] }
    return xib.connections.compactMap { connections.finding(for: $0, in: xib) }
  }

  /// There are several storyboards where a language has a whole copy.
  private func staleKeys(in translations: Translations, of boards: [Storyboard]) -> [Finding] {
    guard let board = boards.first, boards.allSatisfy(\.isValid) else { return [] }
    return translations.entries.compactMap { entry in
      if boards.contains(where: { $0.objects[entry.objectID] != nil }) { return nil }
      let message = "`\(entry.key)` names no object in \(board.path.fileName). Delete the entry."
      return Finding(.translationStale, path: translations.path, range: entry.range, message).about(entry.key)
    }
  }
}
