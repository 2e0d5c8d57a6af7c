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
  /// As in `17.0`. A run's number or a year is longer.
  private static let majorVersionDigits = 2
  /// Further out lie the folders of another machine.
  private static let nearestLevels = 4
  private static let languages = Set(
    "ar bg ca cs cy da de el en es fi fr he hi hr hu it ja ko ms nb nl pl pt ro ru sk sv th tr uk vi zh".pieces(" "))
  /// Their versions are not those of the system under test.
  private static let tools = ["xcode", "macos", "swift"]
  /// Folders of downloaded results have such names, whatever a workspace calls its own.
  private static let genericNames: Set = [
    "screenshots", "images", "failures", "failurediffs", "artifacts", "downloads", "results", "output", "build", "tmp",
  ]

  /// Innermost first.
  private let names: [String]

  package init(_ names: [String]) { self.names = names.reversed() }

  /// A level that speaks against a reference or a test at these paths. `known` has the workspace's own levels.
  package func conflict(with paths: [WorkspacePath], known: KnownLevels) -> String? {
    let own = paths.flatMap(\.parentFolder.names)
    let ownLevels = paths.flatMap(Self.levels(inRootOf:))
    let foreign = names.filter { name in !own.contains { $0.diskKey == name.diskKey } }
    let variant = foreign.first { name in
      Self.isRenumbered(name, among: own) || Self.isOtherDevice(name, than: ownLevels)
    }
    return variant ?? alternative(to: ownLevels) ?? otherModule(than: own, ownLevels: ownLevels, known: known)
  }

  /// The nearest level that names a module or a variant decides.
  private func otherModule(than own: [String], ownLevels: [String], known: KnownLevels) -> String? {
    for name in names.prefix(Self.nearestLevels) {
      let whole = Sanitizer.folded(name)
      let module = Self.module(name)
      let isNeutral = module.utf8.allSatisfy(\.isDigit) || SnapshotRoot.isLibraryName(name)
      if isNeutral || Self.genericNames.contains(whole) || ownLevels.contains(where: { Sanitizer.folded($0) == whole })
      {
        continue
      }
      if own.contains(where: { Sanitizer.folded($0) == whole || Self.module($0) == whole }) { return nil }
      if known.names.contains(whole) { return name }
      if known.modules.contains(module) { return own.map(Self.module).contains(module) ? nil : name }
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

  /// `18.0` against `17.0` or `iOS17`. A bare number may be a run's, so it counts only against another bare number.
  private static func isRenumbered(_ name: String, among others: [String]) -> Bool {
    let numbers = digitRuns(in: name)
    guard let first = numbers.first, !letters(of: name).isEmpty || first.count <= majorVersionDigits else {
      return false
    }
    let isBare = name.asNumber != nil
    let alike = others.filter { letters(of: $0) == letters(of: name) && (!isBare || $0.asNumber != nil) }
    let versions = alike.map(digitRuns).filter { !$0.isEmpty }
    return !versions.isEmpty && !versions.contains { $0.starts(with: numbers) || numbers.starts(with: $0) }
  }

  /// `iPhone 16 Pro` against `iPhone 15`. A name may add a system's version to the device's.
  private static func isOtherDevice(_ name: String, than levels: [String]) -> Bool {
    let own = levels.compactMap(model)
    guard let said = model(in: name), !own.isEmpty else { return false }
    return !own.contains(said)
  }

  /// `iphone`, `16`, `pro` for `iPhone-16-Pro-18.0`. Nil if it names no model.
  private static func model(in name: String) -> [Substring]? {
    let spaced = name.diskKey.replacingAll("iphone", with: " iphone ").replacingAll("ipad", with: " ipad ")
    let words = spaced.split { !$0.isLetter && !$0.isNumber && $0 != "." }.drop { $0 != "iphone" && $0 != "ipad" }
    let sizes: Set<Substring> = ["pro", "max", "plus", "mini", "air", "se"]
    let rest = words.dropFirst().prefix { sizes.contains($0) || $0.allSatisfy(\.isNumber) }
    return rest.isEmpty ? nil : Array(words.prefix(1) + rest)
  }

  /// A level that excludes the reference's, unless another level agrees with it.
  private func alternative(to levels: [String]) -> String? {
    let own = levels.map(Self.traits)
    let said = names.map(Self.traits)
    for sort in (own.first ?? []).indices {
      let ownOfSort = Set(own.flatMap { $0[sort] })
      guard !ownOfSort.isEmpty, ownOfSort.isDisjoint(with: said.flatMap { $0[sort] }) else { continue }
      if let level = said.firstIndex(where: { !$0[sort].isEmpty }) { return names[level] }
    }
    return nil
  }

  /// The words that a name has from each row of `alternatives`, then its versions, and then its language.
  private static func traits(of name: String) -> [[String]] {
    let words = name.diskKey.split { !$0.isLetter }.map(String.init)
    let isOfTool = tools.contains(where: words.contains) && name.utf8.contains(where: \.isDigit)
    let versions = name.split { !$0.isNumber && $0 != "." }.map { String($0).pieces(".") }.filter { parts in
      parts.count > 1 && parts[0].count <= majorVersionDigits && parts[1].count == 1
    }
    let isLocale = words.count <= 2 && words.first.map(languages.contains) == true && name.utf8.count <= "zh-Hans".count
    let found = alternatives.map { $0.filter(words.contains) } + [versions.map { $0[0] + "." + $0[1] }]
    return found.map { isOfTool ? [] : $0 } + [isLocale ? [words[0]] : []]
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

  /// The `unseen` files are not on the disk, but name modules too.
  package init(_ index: StoryIndex, unseen: [WorkspacePath]) {
    let tests = index.lookups.tests.files.all.map(\.path) + unseen.filter { $0.stem.hasSuffix("Tests") }
    let ofTests = Set(tests.map(\.parentFolder)).flatMap(\.names)
    let images = index.linkedImages + unseen.filter { isImageName($0.fileName) }
    let imageByFolder = Dictionary(images.map { ($0.parentFolder, $0) }) { first, _ in first }
    // Prefire's tests are generated, so only their images show their folder.
    let besideImages = imageByFolder.keys.compactMap { SnapshotRoot(of: $0)?.parent.fileName }.filter(
      \.isNamedLikeTests)
    let all = Set(ofTests + besideImages + imageByFolder.values.flatMap(FolderLevels.levels(inRootOf:)))
    names = Set(all.map(Sanitizer.folded))
    modules = Set(all.map(FolderLevels.module))
  }
}
