import Basics

/// Prefire's name for an image after its story is renamed.
final class PrefireRespelling {
  private typealias Entries = [Story?: [PrefireNames.Entry]]

  private let old: Lookups
  private let new: Lookups
  /// An unnamed macro's number depends on the rules, so the image shows which are in force.
  private lazy var entries: [(old: Entries, new: Entries)] = [true, false].flatMap { isEnabledByDefault in
    [true, false].map { searchesLines in
      let rules = PrefireNames.Rules(isEnabledByDefault: isEnabledByDefault, searchesLines: searchesLines)
      return (Self.entries(in: old, rules: rules), Self.entries(in: new, rules: rules))
    }
  }

  init(old: Lookups, new: Lookups) {
    self.old = old
    self.new = new
  }

  func stem(of image: Image, from story: Story, to renamed: Story) -> String? {
    guard let (name, identifier) = image.stem.cut(atLast: ".") else { return nil }
    for tables in entries {
      guard let before = tables.old[story]?.only, let after = tables.new[renamed]?.only else { continue }
      for start in [before.name, before.olderName].compactMap({ $0 }) where identifier.asNumber != nil {
        guard let device = name.withoutDiskPrefix(start), device.isEmpty || device.hasPrefix("-") else { continue }
        return "\(after.name)\(device).\(after.counter)"
      }
      if let device = name.withoutDiskPrefix(before.legacyTest) {
        return "\(after.legacyTest)\(device).\(after.legacyIdentifier ?? identifier)"
      }
    }
    return nil
  }

  private static func entries(in lookups: Lookups, rules: PrefireNames.Rules) -> Entries {
    lookups.prefireNames(by: rules).entries.all.grouped(by: \.story)
  }
}
