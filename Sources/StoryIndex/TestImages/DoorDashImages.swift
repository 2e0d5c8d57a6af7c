import Basics

/// PreviewSnapshots: `<test>.[<named>-]<configuration>[-<key>].png`.
struct DoorDashImages {
  private struct Match {
    let stories: [Story]
    let before: String
    let after: String

    /// `Variants` looks at the ends of names, so the words before the configuration are read backwards.
    var reversedBefore: String { before.pieces("-").reversed().joined(separator: "-") }
  }

  private let configurations: [Story]
  private let names: NameTable<Story>
  private let test: Test
  private let testName: String
  private let folder: TestFolder

  init(_ configurations: [Story], test: Test, testName: String, folder: TestFolder) {
    self.configurations = configurations
    self.test = test
    self.testName = testName
    self.folder = folder
    names = NameTable(configurations.filter { !$0.isDynamic }) { Sanitizer.snapshotTesting($0.name) }
  }

  /// `ownsAll` says that nothing else writes under the test's name.
  func link(_ recordings: [Recording], ownsAll: Bool, to claim: inout Claim) {
    // A test with no images at all may be for a platform that was never recorded.
    guard !recordings.isEmpty else { return }
    if claim.links.isEmpty { claim.convention = .doorDash }
    let matches = recordings.map { match($0.identifier) }
    let found = matches.compactMap { $0 }
    let words = Set(folder.files.flatMap(\.words))
    let suffixes = Variants(
      found.map { Variants.Sighting(variant: $0.after, story: $0.stories[0]) }, hints: words)
    let prefixes = Variants(
      found.map { Variants.Sighting(variant: $0.reversedBefore, story: $0.stories[0]) }, hints: words)
    let hints = LabelHints(test: test)
    for (recording, match) in zip(recordings, matches) {
      let qualifier = Variants.joined(folder.qualifier, recording.decoration)
      if let match, suffixes.contains(match.after), prefixes.contains(match.reversedBefore) {
        let variant = Variants.joined(qualifier, match.before, match.after)
        claim.link(
          recording.image, to: match.stories, variant: variant, group: .test(test, assertion: 0), hints: hints)
      } else if let dynamic = configurations.first(where: \.isDynamic) {
        claim.link(
          recording.image, to: [dynamic], variant: Variants.joined(qualifier, recording.identifier), hints: hints)
      } else if ownsAll {
        let component = configurations[0].component
        claim.addOrphan(recording.image, because: "\(component) has no configuration that this name comes from")
      }
    }
    for rivals in names.entries.values {
      let fileName = "\(testName).\(Sanitizer.snapshotTesting(rivals[0].name)).png"
      for story in rivals { claim.expect(story, fileName: fileName) }
      claim.addCollision(of: rivals, fileName: fileName)
    }
  }

  /// The configuration's name may stand anywhere, so each start is tried and the longest name wins.
  private func match(_ identifier: String) -> Match? {
    let starts = [(before: "", after: identifier)] + identifier.dashSplits.dropFirst().reversed()
    let matches = starts.compactMap { start in
      names.longestStart(of: start.after).map { Match(stories: $0.values, before: start.before, after: $0.rest) }
    }
    return matches.min { $0.before.count + $0.after.count < $1.before.count + $1.after.count }
  }
}
