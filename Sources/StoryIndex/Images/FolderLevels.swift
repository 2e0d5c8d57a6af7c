import Basics

/// The folders above that of a failed test's image. Teams sort such images by module, system or device there, but also
/// add names that mean nothing, such as `run-1`. So a level counts against a reference only where it names another of
/// the same sort.
package struct FolderLevels {
  /// Each word excludes the others of its row.
  private static let alternatives = [
    ["iphone", "ipad"], ["ios", "macos", "tvos", "watchos", "visionos"], ["light", "dark"],
  ]
  /// What the names of targets add to those of their modules.
  private static let targetSuffixes = ["tests", "test", "specs", "snapshots", "snapshot", "unit", "ui", "sources"]
  /// As in `17.0`. A run's number or a year has another length.
  private static let majorVersionDigits = 2

  /// Innermost first.
  private let names: [String]

  package init(_ names: [String]) { self.names = names.reversed() }

  /// A level that speaks against a reference or a test at these paths. `known` has the workspace's own levels.
  package func conflict(with paths: [WorkspacePath], known: KnownLevels) -> String? {
    let own = paths.flatMap(\.parentFolder.names)
    let ownLevels = paths.flatMap(Self.levels(inRootOf:))
    let foreign = names.filter { name in !own.contains { $0.diskKey == name.diskKey } }
    let variant = foreign.first { name in
      Self.isRenumbered(name, among: own) || Self.isAlternative(name, to: ownLevels)
    }
    return variant ?? otherModule(than: own, ownLevels: ownLevels, known: known)
  }

  /// Only the nearest level that names anything is asked. Further out lie the folders of another machine.
  private func otherModule(than own: [String], ownLevels: [String], known: KnownLevels) -> String? {
    for name in names {
      let whole = Sanitizer.folded(name)
      let module = Self.module(name)
      let isNeutral = module.utf8.allSatisfy(\.isDigit) || SnapshotRoot.isLibraryName(name)
      if isNeutral || ownLevels.contains(where: { Sanitizer.folded($0) == whole }) { continue }
      if own.contains(where: { Sanitizer.folded($0) == whole || Self.module($0) == whole }) { return nil }
      if known.names.contains(whole) { return name }
      return known.modules.contains(module) && !own.map(Self.module).contains(module) ? name : nil
    }
    return nil
  }

  /// `shop` for `ShopSnapshotTests`, and nothing for `Tests`.
  fileprivate static func module(_ name: String) -> String {
    targetSuffixes.reduce(Sanitizer.folded(name)) { $0.withoutSuffix($1) ?? $0 }
  }

  /// The names from a snapshot root down to the folder above the test's own.
  fileprivate static func levels(inRootOf image: WorkspacePath) -> [String] {
    guard let root = SnapshotRoot(of: image.parentFolder) else { return [] }
    return [root.path.fileName] + root.levels.dropLast()
  }

  /// `18.0` against `17.0` or `iOS17`, and `iPhone 16` against `iPhone 15`.
  private static func isRenumbered(_ name: String, among others: [String]) -> Bool {
    let numbers = digitRuns(in: name)
    guard let first = numbers.first, !letters(of: name).isEmpty || first.count == majorVersionDigits else {
      return false
    }
    let alike = others.filter { letters(of: $0) == letters(of: name) }.map(digitRuns).filter { !$0.isEmpty }
    return !alike.isEmpty && !alike.contains { $0.starts(with: numbers) || numbers.starts(with: $0) }
  }

  private static func isAlternative(_ name: String, to levels: [String]) -> Bool {
    let said = traits(of: name)
    let own = levels.map(traits)
    return said.indices.contains { sort in
      let ownOfSort = Set(own.flatMap { $0[sort] })
      return !said[sort].isEmpty && !ownOfSort.isEmpty && ownOfSort.isDisjoint(with: said[sort])
    }
  }

  /// The words that a name has from each row of `alternatives`, and then its versions.
  private static func traits(of name: String) -> [[String]] {
    let words = Set(name.diskKey.split { !$0.isLetter }.map(String.init))
    let versions = name.split { !$0.isNumber && $0 != "." }.map { String($0).pieces(".") }.filter { parts in
      parts.count > 1 && parts[0].count == majorVersionDigits
    }
    return alternatives.map { $0.filter(words.contains) } + [versions.map { $0[0] + "." + $0[1] }]
  }

  private static func letters(of name: String) -> String {
    let letters = name.diskKey.filter(\.isLetter)
    return letters == "ios" ? "" : letters
  }

  private static func digitRuns(in name: String) -> [Substring] { name.split { !$0.isNumber } }
}

/// The names that tell a workspace's tests and snapshots apart: the folders of its tests, and levels such as a locale.
package struct KnownLevels {
  fileprivate let names: Set<String>
  fileprivate let modules: Set<String>

  package init(_ index: StoryIndex) {
    let ofTests = Set(index.lookups.tests.files.all.map(\.path.parentFolder)).flatMap(\.names)
    let imageByFolder = Dictionary(index.linkedImages.map { ($0.parentFolder, $0) }) { first, _ in first }
    let all = Set(ofTests + imageByFolder.values.flatMap(FolderLevels.levels(inRootOf:)))
    names = Set(all.map(Sanitizer.folded))
    modules = Set(all.map(FolderLevels.module))
  }
}
