import Basics

/// More than the themes, text sizes and devices of any project. Beyond it, names say what is drawn rather than how.
private let mostSharedVariants = 16

/// The variants that at least half of the stories with a choice have. Each story is given as its variants.
///
/// A mere number is left out: the second picture of one story has nothing in common with that of another.
func variantsShared(by stories: [[String]]) -> [String] {
  let named = stories.map { variants in variants.filter { $0.asNumber == nil }.uniqued() }
  let choices = named.filter { $0.count > 1 }
  let tallies = VariantTally.all(in: choices).filter { $0.stories > 1 }
  var shared = tallies.filter { $0.stories * 2 >= choices.count }
  // `dark` needs a counterpart, even where some stories call that `light` and others `default`.
  if let lone = shared.only {
    let others = tallies.filter { $0.variant != lone.variant }
    guard let commonest = others.max(by: { $0.stories < $1.stories }) else { return [] }
    shared.append(commonest)
  }
  guard shared.count <= mostSharedVariants else { return [] }
  return shared.sorted { $0.usualPosition < $1.usualPosition }.map(\.variant)
}

/// How many stories have a variant, and where among their others.
private struct VariantTally {
  let variant: String
  var stories = 0
  var positionSum = 0

  /// Stories list their plain variant first, and so should the switch.
  var usualPosition: Double { Double(positionSum) / Double(stories) }

  /// In the order in which they first occur.
  static func all(in stories: [[String]]) -> [VariantTally] {
    var tallies: [String: VariantTally] = [:]
    for (position, variant) in stories.flatMap({ $0.enumerated() }) {
      var tally = tallies[variant] ?? VariantTally(variant: variant)
      tally.stories += 1
      tally.positionSum += position
      tallies[variant] = tally
    }
    return stories.joined().uniqued().compactMap { tallies[$0] }
  }
}
