import Basics

/// The variants that a story has no image of, though the settings or its siblings call for them.
struct LackingVariants {
  let story: Story
  let variants: [String]
  /// Who calls for them, in words that follow "which".
  let reason: String

  private init?(of story: Story, having own: Set<String>, needing wanted: [String], _ reason: String) {
    variants = wanted.filter { !own.contains($0) }
    guard !variants.isEmpty else { return nil }
    self.story = story
    self.reason = reason
  }

  static func all(in claim: Claim) -> [LackingVariants] {
    var groups: [VariantGroup: [Story: Set<String>]] = [:]
    for link in claim.links {
      guard let group = link.group, let story = link.owner.story, !story.isDynamic else { continue }
      groups[group, default: [:]][story, default: []].insert(link.variant)
    }
    return groups.flatMap { group, variants in
      guard !claim.requiredVariants.isEmpty else { return amongSiblings(variants, of: group, in: claim) }
      return variants.compactMap { Self(of: $0, having: $1, needing: claim.requiredVariants, "the settings ask for") }
    }
  }

  private static func amongSiblings(_ variants: [Story: Set<String>], of group: VariantGroup, in claim: Claim)
    -> [LackingVariants]
  {
    var users: [String: Int] = [:]
    for variant in variants.values.joined() { users[variant, default: 0] += 1 }
    let ofAllButOne = Variants.sorted(users.filter { $0.value == variants.count - 1 }.keys)
    guard !ofAllButOne.isEmpty else { return [] }
    var folder = claim.folder
    if case .folder(let path) = group { folder = path }
    return variants.compactMap { story, own in
      // A story with a variant of its own is recorded in another way than its siblings.
      guard own.allSatisfy({ users[$0, default: 0] > 1 }) else { return nil }
      return Self(of: story, having: own, needing: ofAllButOne, "the other stories in \(folder) have")
    }
  }
}
