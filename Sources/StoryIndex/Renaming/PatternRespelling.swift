import Basics

/// The name of an image in a team's own scheme after its story is renamed. The team's sanitiser is learnt from its images.
struct PatternRespelling {
  private typealias Rule = @Sendable (String) -> String

  private static let rules: [Rule] = [
    { $0.replacingAll("/", with: "-") }, Sanitizer.snapshotTesting, Sanitizer.snapshotTestCase, Sanitizer.playbook,
    Sanitizer.identifier, Sanitizer.words, { Sanitizer.words($0).replacingAll("-", with: "_") }, Sanitizer.folded,
    { Sanitizer.snapshotTesting($0).pieces("-").map(\.firstUppercased).joined() },
  ]
  /// So many neighbours are enough to tell the rules apart.
  private static let mostWitnesses = 64

  private let patterns: [SnapshotPattern]
  private let witnesses: [(name: String, path: String)]

  init(_ claim: Claim, _ lookups: Lookups) {
    patterns = lookups.facts.settings.patterns
    let named = claim.links.compactMap { link in
      link.owner.story.map { (name: $0.name, path: link.image.path.text) }
    }
    // A name of one word looks the same under most rules.
    let telling = named.lazy.filter { Sanitizer.identifier($0.name) != $0.name }.prefix(Self.mostWitnesses)
    witnesses = Array(telling) + named.prefix(Self.mostWitnesses)
  }

  /// For a story that has no image to go by.
  func spelling(of name: String) -> String { likeliest(among: Self.rules)(name) }

  func path(of image: Image, from story: Story, to renamed: Story) -> WorkspacePath? {
    for pattern in patterns {
      for var fields in pattern.captures(in: image.path) {
        guard let spelling = fields[.story], Sanitizer.folded(spelling) == Sanitizer.folded(story.name) else {
          continue
        }
        let newSpelling = likeliest(among: Self.rules.filter { $0(story.name) == spelling })(renamed.name)
        fields[.story] = newSpelling
        // The same word may also be the component's.
        let paths = image.path.text.replacingEach(spelling, with: newSpelling).map { WorkspacePath($0) }
        if let path = paths.last(where: { pattern.captures(in: $0).contains(fields) }) { return path }
      }
    }
    return nil
  }

  /// The first that explains the most images.
  private func likeliest(among fitting: [Rule]) -> Rule {
    let scores = fitting.map { rule in witnesses.count { $0.path.includes(rule($0.name)) } }
    guard let best = scores.max().flatMap(scores.firstIndex) else { return Sanitizer.snapshotTesting }
    return fitting[best]
  }
}

extension String {
  /// One text for each occurrence of `part`, in which that alone is replaced.
  fileprivate func replacingEach(_ part: String, with replacement: String) -> [String] {
    let bytes = Array(utf8)
    return bytes.indices.filter { bytes[$0...].starts(with: part.utf8) }.map { start in
      String(utf8: bytes[..<start]) + replacement + String(utf8: bytes[(start + part.utf8.count)...])
    }
  }
}
