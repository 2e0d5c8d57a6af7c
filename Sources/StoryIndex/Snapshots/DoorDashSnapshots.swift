import Basics

/// PreviewSnapshots: `<test>.[<named>-]<configuration>[-<key>].png`.
extension SnapshotLinker {
  func linkConfigurations(_ owners: [Int], _ images: [Image], test: String, isAlone: Bool, _ claim: inout Claim) {
    if claim.links.isEmpty, !images.isEmpty { claim.convention = .doorDash }
    let named = owners.filter { !stories[$0].isDynamic }
    let keys = Dictionary(grouping: named) { Sanitizer.snapshotTesting(stories[$0].name) }
    // The name may stand anywhere, so each start is tried and the longest name wins.
    let matches = images.map { image -> (stories: [Int], before: String, after: String)? in
      let starts = [("", image.identifier)] + image.identifier.dashSplits.dropFirst().reversed()
      return starts.compactMap { before, rest in rest.longestKey(in: keys).map { ($0.value, before, $0.rest) } }
        .min { $0.before.count + $0.after.count < $1.before.count + $1.after.count }
    }
    let found = matches.compactMap { $0 }
    let hints = Set(
      facts.sources[claim.folder.parentFolder.parentFolder.appendingPath(claim.folder.fileName + ".swift")]?.linkable
        .tests.words ?? [])
    let suffixes = Variants(sightings: found.map { ($0.after, $0.stories[0]) }, hints: hints)
    let prefixes = Variants(
      sightings: found.map { ($0.before.pieces("-").reversed().joined(separator: "-"), $0.stories[0]) }, hints: hints)
    let dynamic = owners.first { stories[$0].isDynamic }
    for (image, match) in zip(images, matches) {
      if let match, suffixes.contains(match.after),
        prefixes.contains(match.before.pieces("-").reversed().joined(separator: "-"))
      {
        let variant = [match.before, match.after].filter { !$0.isEmpty }.joined(separator: "-")
        claim.link(image, to: match.stories, variant: variant, group: test)
      } else if let dynamic {
        claim.link(image, to: [dynamic], variant: image.identifier, group: nil)
      } else if isAlone {
        claim.orphans.append(
          (image.path, "\(stories[owners[0]].component) has no configuration that this name comes from"))
      }
    }
    // A test with no images at all may be for a platform that was never recorded.
    guard !images.isEmpty else { return }
    claim.expected += named.map {
      Claim.Expectation(story: $0, example: "\(test).\(Sanitizer.snapshotTesting(stories[$0].name))")
    }
    claim.findCollisions(in: keys, stories: stories) { "\(test).\($0).png" }
  }
}
