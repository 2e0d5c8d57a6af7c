import Basics

/// The spellings in a team's own scheme. Its sanitiser is learnt from its images.
struct PatternSpeller {
  private typealias Rule = @Sendable (String) -> String

  private static let rules: [Rule] = [
    { $0.replacingAll("/", with: "-") }, Sanitizer.snapshotTesting, Sanitizer.snapshotTestCase, Sanitizer.playbook,
    Sanitizer.identifier, Sanitizer.words, { Sanitizer.words($0).replacingAll("-", with: "_") }, Sanitizer.folded,
    { Sanitizer.snapshotTesting($0).pieces("-").map(\.firstUppercased).joined() },
  ]
  /// So many neighbours are enough to tell the rules apart.
  private static let mostExamples = 64

  private let pattern: SnapshotPattern
  /// Places in `rules`, the one that explains the most images first.
  private let order: [Int]

  init(_ pattern: SnapshotPattern, learningFrom links: [Link]) {
    self.pattern = pattern
    let named = links.lazy.compactMap { link in link.owner.story.map { (name: $0.name, path: link.image.path.text) } }
    // A name of one word looks the same under most rules.
    let telling = named.filter { Sanitizer.identifier($0.name) != $0.name }.prefix(Self.mostExamples)
    let examples = Array(telling) + named.prefix(Self.mostExamples)
    let scores = Self.rules.map { rule in examples.count { $0.path.includes(rule($0.name)) } }
    order = Self.rules.indices.sorted { (scores[$1], $0) < (scores[$0], $1) }
  }

  func spellings(of values: [SnapshotPattern.Field: String]) -> [Spelling] {
    let parts: KeyValuePairs<SnapshotPattern.Field, Spelling.Part> = [
      .story: .name, .index: .name, .component: .container, .file: .folder,
    ]
    return parts.filter { pattern.has($0.key) }.flatMap { field, part in
      order.map { rule in
        Spelling(part, Self.rules[rule](values[field] ?? ""), at: .field(field, of: pattern), rule: "\(field) \(rule)")
      }
    }
  }
}
