import Basics

/// The images of one test target, matched against one version's names.
struct PrefireReading {
  typealias Entry = PrefireNames.Entry

  struct Match {
    let entries: [Entry]
    let variant: String
    /// The name is one that only Prefire 2 writes.
    var isLegacy = false
  }

  /// Where more previews share a name, they are of many targets, and only the closest can be meant.
  private static let mostNamesakes = 16

  let names: PrefireNames
  private let isSplit: Bool
  /// Whether a source is another target's, and not this one's.
  private let isForeign: (WorkspacePath) -> Bool
  /// By the path of each image.
  private(set) var matches: [WorkspacePath: Match] = [:]

  init(
    _ folders: [PrefireFolder], names: PrefireNames, setup: PrefireSetup, isForeign: @escaping (WorkspacePath) -> Bool
  ) {
    self.isForeign = isForeign
    self.names = names
    isSplit = setup.configuration.splitsFolders
    for folder in folders {
      for image in folder.images {
        guard let (name, identifier) = image.stem.cut(atLast: ".") else { continue }
        var match =
          currentMatch(name, counter: identifier.asNumber, in: folder) ?? legacyMatch(name, identifier, in: folder)
        if match == nil, setup.configuration.hasOwnTemplate, identifier.asNumber == nil {
          // A team's template may pass `named:`, which takes the counter's place.
          match = currentMatch(name, counter: 1, in: folder).map {
            Match(entries: $0.entries, variant: Variants.joined($0.variant, identifier))
          }
        }
        matches[image.path] = match
      }
    }
    let learnt = Variants(
      matches.values.map { Variants.Sighting(variant: $0.variant, story: $0.entries[0].story) })
    let devices = setup.configuration.devices.map { Sanitizer.snapshotTesting($0).diskKey }
    matches = matches.filter { _, match in
      // `#Preview(arguments:)` adds each argument's number and its description.
      if match.entries[0].takesArguments, match.variant.pieces("-").first?.asNumber != nil { return true }
      let device = match.variant == "accessibility" ? "" : match.variant.dropping("-accessibility")
      if device.isEmpty || devices.contains(device.diskKey) || Variants.isDevice(device) { return true }
      return setup.configuration.hasOwnTemplate && learnt.contains(match.variant)
    }
  }

  private func currentMatch(_ name: String, counter: Int?, in folder: PrefireFolder) -> Match? {
    guard let counter, let found = names.longestStart(of: name) else { return nil }
    let named = near(folder, found.values)
    let counted = named.filter { $0.counter == counter || !$0.isCertain && named.count == 1 }
    guard !counted.isEmpty else { return nil }
    let ofThisFile = counted.filter { $0.path.stem == folder.sourceStem }
    if isSplit, folder.sourceStem != nil, ofThisFile.isEmpty, counted.allSatisfy(\.isMacro) { return nil }
    return Match(entries: ofThisFile.isEmpty ? counted : ofThisFile, variant: found.rest)
  }

  private func legacyMatch(_ name: String, _ identifier: String, in folder: PrefireFolder) -> Match? {
    guard name.hasDiskPrefix("test_") else { return nil }
    var readings = [(test: name, device: "")]
    for model in ["iPhone", "iPad"] {
      if let parts = name.cut(atLast: model) { readings.append((parts.before.dropping("-"), model + parts.after)) }
    }
    for (test, device) in readings {
      let entries = near(folder, names.entries(ofLegacyTest: test)).filter {
        $0.isMacro || $0.legacyIdentifier?.diskKey == identifier.diskKey
      }
      guard let first = entries.first else { continue }
      // An unnamed view of a provider has the same name in every version.
      return Match(entries: entries, variant: device, isLegacy: first.name != first.legacyTest)
    }
    return nil
  }

  private func near(_ folder: PrefireFolder, _ namesakes: [Entry]) -> [Entry] {
    let areMany = namesakes.count > Self.mostNamesakes
    let nearest = areMany ? Array(namesakes.nearest(to: folder.path, pathOf: \.path)) : namesakes
    return nearest.filter { !isForeign($0.path) }
  }
}
