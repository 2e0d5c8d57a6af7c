import Basics

/// The Swift files that one commit changed, or that differ from the last one.
package struct SourceChange {
  package enum Successor {
    case found(CodeUnit)
    /// Several could be it, or one that may be another.
    case unclear
    case nobody
  }

  private let old: [WorkspacePath: SourceVersion]
  private let new: [WorkspacePath: SourceVersion]
  /// The stories and tests that were not there before.
  private let arrivals: [CodeUnit]
  private let formerOwnersOfDynamicStories: Set<String?>

  package init(old: [SourceVersion], new: [SourceVersion]) {
    let before = Dictionary(old.map { ($0.path, $0) }) { first, _ in first }
    self.old = before
    self.new = Dictionary(new.map { ($0.path, $0) }) { first, _ in first }
    formerOwnersOfDynamicStories = Set(old.flatMap(\.units).filter(\.isDynamic).map(\.owner))
    arrivals = new.flatMap { version in
      let continued = Set(before[version.path]?.units.compactMap(version.counterpart) ?? [])
      return version.units.filter { !continued.contains($0) }
    }
  }

  /// What became of a story or a test that this change took from its file.
  package func successor(of unit: CodeUnit) -> Successor {
    let candidates = arrivals.filter { $0.kind == unit.kind }
    if unit.owner != nil, let moved = candidates.filter(unit.hasName).only { return .found(moved) }
    let alike = candidates.filter { $0.code == unit.code }
    // The whole file is as it was, but for its names.
    let inSamePlace = alike.filter { $0.origin == unit.origin && new[$0.path]?.skeleton == old[unit.path]?.skeleton }
    if let twin = inSamePlace.first(where: { $0.path == unit.path }) ?? inSamePlace.only, isFree(twin, for: unit) {
      return .found(twin)
    }
    if let only = alike.filter({ $0.path == unit.path }).only ?? alike.only, unit.hasOwnCode, isFree(only, for: unit),
      drawsTheSame(only, as: unit)
    {
      return .found(only)
    }
    if !alike.isEmpty { return .unclear }
    if unit.kind == .type {
      // Which of its tests wrote an image is not known, so any that lives on may have.
      let tests = old[unit.path]?.units.filter { $0.kind == .test && $0.owner == unit.name } ?? []
      return tests.contains { test in arrivals.contains { $0.code == test.code || $0.name == test.name } }
        ? .unclear : .nobody
    }
    // A story with no name may have been edited, or replaced by another.
    if unit.name == nil { return candidates.contains { $0.path == unit.path } ? .unclear : .nobody }
    if candidates.contains(where: { mayHaveNameAtRunTime($0, of: unit) }) { return .unclear }
    // Its file or its type may have been renamed along with the view that it draws.
    let isReplaced = new[unit.path]?.units.contains { $0.kind == unit.kind && $0.owner == unit.owner } != true
    return isReplaced && candidates.contains { $0.name == unit.name } ? .unclear : .nobody
  }

  /// Whether it stands in a comment or a helper afterwards, in any of the files.
  package func switchesOff(_ unit: CodeUnit) -> Bool {
    new.values.contains {
      $0.keepsSwitchedOff(unit) && ($0.path == unit.path || old[$0.path]?.keepsSwitchedOff(unit) != true)
    }
  }

  /// A name that is no longer written out may be the same when the test runs. A story that was only edited is no heir.
  private func mayHaveNameAtRunTime(_ arrival: CodeUnit, of unit: CodeUnit) -> Bool {
    if arrival.isDynamic { return arrival.owner == unit.owner || !formerOwnersOfDynamicStories.contains(arrival.owner) }
    guard arrival.isUnnamedView, arrival.owner == unit.owner else { return false }
    func unnamedViews(in version: SourceVersion?) -> Int {
      version?.units.count { $0.isUnnamedView && $0.owner == unit.owner } ?? 0
    }
    let spellsName = unit.name.map { arrival.code.includes($0.swiftLiteral.withoutSpaces) } ?? false
    return spellsName || unnamedViews(in: new[arrival.path]) > unnamedViews(in: old[unit.path])
  }

  /// Two files with the same text may have gone, and only one come.
  private func isFree(_ arrival: CodeUnit, for unit: CodeUnit) -> Bool {
    arrival.path == unit.path
      || !old.values.contains { version in
        version.path != unit.path
          && version.units.contains { rival in
            rival.kind == unit.kind && rival.code == unit.code && new[version.path]?.counterpart(of: rival) == nil
              && (!unit.dependsOnSurroundings || version.skeleton == old[unit.path]?.skeleton)
          }
      }
  }

  private func drawsTheSame(_ arrival: CodeUnit, as unit: CodeUnit) -> Bool {
    guard unit.dependsOnSurroundings else { return true }
    guard !unit.isExample else { return false }
    if arrival.path == unit.path { return arrival.owner == unit.owner }
    let isFileRenamed = new[unit.path] == nil && old[arrival.path] == nil
    return isFileRenamed && arrival.name == unit.name && new[arrival.path]?.surroundings == old[unit.path]?.surroundings
  }
}
