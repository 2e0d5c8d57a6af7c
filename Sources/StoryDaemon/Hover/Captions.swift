import Basics

/// Shortens the labels of pictures that are shown together, and keeps the words that tell them apart.
struct Captions {
  private static let gap = "…"
  /// Each step spells the label anew, so an absurd one is only cut.
  private static let mostWords = 64

  /// How many labels have each word.
  private let counts: [String: Int]

  init(_ labels: [String]) {
    counts = labels.flatMap { Self.words(of: $0).map(\.trimmed).uniqued() }.occurrences
  }

  /// The commonest words go first, and of equally common ones the earlier.
  func shortened(_ label: String, to limit: Int) -> String {
    var words = Self.words(of: label)
    let shared = words.indices.filter { words.count <= Self.mostWords && counts[words[$0].trimmed, default: 0] > 1 }
    var text = label
    for index in shared.sorted(by: { counts[words[$0].trimmed, default: 0] > counts[words[$1].trimmed, default: 0] }) {
      guard text.count > limit, words.count(where: { $0 != Self.gap }) > 1 else { break }
      words[index] = Self.gap
      text = words.indices.filter { words[$0] != Self.gap || words[safe: $0 - 1] != Self.gap }.map { words[$0] }
        .joined()
    }
    // What is left differs at either end.
    return text.count > limit ? "\(text.prefix(limit / 2))\(Self.gap)\(text.suffix(limit / 2))" : text
  }

  /// Each with the mark that ends it.
  private static func words(of label: String) -> [String] {
    var words = [""]
    for character in label {
      words[words.count - 1].append(character)
      if " /-_".contains(character) { words.append("") }
    }
    return words.filter { !$0.isEmpty }
  }
}
