import Basics

/// `<component>.<story>-<variant>.png`, and `<component>.<variant>-<index>.png` for an unnamed view.
/// A team's own helper writes these, so the variants are learnt from the folder.
struct ComponentFamily {
  private struct Member {
    let stories: [Int]
    let key: String
    let images: [Image]
    let isExpected: Bool
    /// The stories that have a literal name, by its form in a file name.
    let names: [String: [Int]]
  }

  private let linker: SnapshotLinker
  private let hints: Set<String>
  private var members: [Member] = []
  private var variants = Variants(sightings: [])
  /// Providers found by their names alone, because no test names them.
  private var adopted: [Provider] = []
  private var hasTests = false
  private(set) var isEstablished = false

  init(_ linker: SnapshotLinker, hints: Set<String>) { (self.linker, self.hints) = (linker, hints) }

  mutating func add(_ stories: [Int], key: String, _ images: [Image], isExpected: Bool) {
    let names = Dictionary(grouping: stories.filter { story($0).name.literal != nil }) {
      Sanitizer.snapshotTesting(story($0).name.prefix)
    }
    members.append(Member(stories: stories, key: key, images: images, isExpected: isExpected, names: names))
  }

  /// Takes the images whose key is a provider's name, and returns the others.
  mutating func adopt(_ images: [String: [Image]], near path: String, hasTests: Bool) -> [String: [Image]] {
    guard !images.isEmpty else { return [:] }
    self.hasTests = hasTests
    let byKey = Dictionary(grouping: linker.list.providers.filter { !$0.stories.isEmpty }) {
      $0.shortName.firstLowercased
    }
    var others: [String: [Image]] = [:]
    for (key, own) in images.sorted(by: { $0.key.precedes($1.key) }) {
      guard let provider = closest(byKey[key] ?? [], to: path, pathOf: \.path).first else {
        others[key] = own
        continue
      }
      // A test under another name, such as `testTag`, may have announced the provider already.
      members.removeAll { $0.stories == provider.stories && $0.images.isEmpty }
      add(provider.stories, key: key, own, isExpected: true)
      adopted.append(provider)
    }
    return others
  }

  /// Whether an image is named like those of this folder.
  func fits(_ image: Image) -> Bool {
    isEstablished
      && (positional(image.identifier).map { variants.contains($0.variant) } == true
        || variants.split(image.identifier) != nil)
  }

  mutating func finish(_ claim: inout Claim) {
    let matches = members.map { member in member.images.map { match($0.identifier, in: member) } }
    // A number at the end of a name that a dynamic story made says nothing about variants.
    let sightings = matches.joined().compactMap { $0.map { (variant: $0.variant, story: $0.stories[0]) } }
    guard !sightings.isEmpty || members.contains(where: { !$0.images.isEmpty && hasTests }) else { return }
    variants = Variants(sightings: sightings, hints: hints)
    isEstablished =
      sightings.count * 2 >= members.filter { $0.stories.allSatisfy(isPlain) }.reduce(0) { $0 + $1.images.count }
      && !sightings.isEmpty
    if claim.links.isEmpty { claim.convention = .componentStoryVariant }
    claim.links.reserveCapacity(claim.links.count + members.reduce(0) { $0 + $1.images.count })
    for (member, matches) in zip(members, matches) { link(member, matches, &claim) }
    if isEstablished, !hasTests { expectMarkedProviders(&claim) }
  }

  private typealias Match = (stories: [Int], variant: String)

  private func story(_ index: Int) -> StoryCandidate { linker.stories[index].candidate }

  private func isPlain(_ index: Int) -> Bool { !story(index).isDynamic && story(index).view?.isOpaque != true }

  private func positional(_ identifier: String) -> (variant: String, index: Int)? {
    let (variant, last) = identifier.cut(atLast: "-") ?? ("", identifier)
    return last.asNumber.map { (variant, $0) }
  }

  private func match(_ identifier: String, in member: Member) -> Match? {
    if let (stories, rest) = identifier.longestKey(in: member.names) { return (stories, rest) }
    guard let (variant, number) = positional(identifier) else { return nil }
    // A bare number is the library's counter, which starts at 1, unless this test has a 0.
    let isCounter = variant.isEmpty && !member.images.contains { $0.identifier == "0" }
    let unnamed = member.stories.filter { story($0).name == .none && !story($0).isRepeated }
    let owners =
      isCounter ? unnamed[safe: number - 1].map { [$0] } ?? [] : unnamed.filter { story($0).view?.position == number }
    return owners.isEmpty ? nil : (owners, variant)
  }

  private func link(_ member: Member, _ matches: [Match?], _ claim: inout Claim) {
    var linked = Set<Int>()
    var leftovers: [Image] = []
    for (image, match) in zip(member.images, matches) {
      if let match, variants.contains(match.variant) {
        claim.link(image, to: match.stories, variant: match.variant)
        linked.formUnion(match.stories)
      } else if let (story, variant) = dynamicOwner(of: image.identifier, in: member) {
        claim.link(image, to: [story], variant: variant, group: nil)
      } else {
        leftovers.append(image)
      }
    }
    let unnamed = member.stories.filter { story($0).name == .none }
    // An unnamed view without images, beside images without a view, may get its name inside another type.
    let mayBeNamedInside =
      unnamed.contains { !linked.contains($0) } && leftovers.contains { positional($0.identifier) == nil }
    guard isEstablished, member.stories.allSatisfy(isPlain), !mayBeNamedInside else { return }
    let isShifting = member.stories.contains { story($0).view?.isConditional == true }
    let component = linker.stories[member.stories[0]].component
    for image in leftovers where fits(image) && !(isShifting && positional(image.identifier) != nil) {
      claim.orphans.append((image.path, "\(component) has no view that this name comes from"))
    }
    for index in member.stories where member.isExpected && story(index).view?.isConditional != true {
      let name = story(index).name.literal.map(Sanitizer.snapshotTesting)
      guard name != nil || !isShifting else { continue }
      let position = story(index).view?.position ?? 0
      claim.expected.append(
        Claim.Expectation(story: index, example: member.key + "." + (name.map { $0 + "-*" } ?? "*-\(position)")))
    }
    let certain = member.names.filter { $1.count > 1 }.mapValues { $0.filter { story($0).view?.isConditional != true } }
    claim.findCollisions(in: certain, stories: linker.stories) { "\(member.key).\($0)-*.png" }
  }

  /// The story whose run-time names can give this one: by the start of its name, else by its place.
  private func dynamicOwner(of identifier: String, in member: Member) -> (story: Int, variant: String)? {
    let dynamic = member.stories.filter {
      story($0).isDynamic || story($0).view?.position == nil && story($0).name == .none
    }
    guard !dynamic.isEmpty else { return nil }
    if let (variant, index) = positional(identifier), variants.contains(variant) {
      let unnamed = dynamic.filter { story($0).name == .none }
      let owner = unnamed.last { story($0).isRepeated && story($0).view?.position ?? .max <= index } ?? unnamed.first
      return (owner ?? dynamic[0], variant)
    }
    let prefixes = dynamic.map { (story: $0, prefix: Sanitizer.snapshotTesting(story($0).name.prefix)) }
    let owner = prefixes.filter { identifier.withoutPrefix($0.prefix) != nil }
      .max {
        ($0.prefix.count, story($0.story).isDynamic ? 1 : 0) < ($1.prefix.count, story($1.story).isDynamic ? 1 : 0)
      }
    return (owner?.story ?? dynamic[0], variants.split(identifier)?.variant ?? identifier)
  }

  /// With no tests to read, the marker that all recorded providers share says which others should have images.
  private func expectMarkedProviders(_ claim: inout Claim) {
    guard let first = adopted.first else { return }
    let marker = adopted.reduce(first.conformances) { $0.intersection($1.conformances) }.subtracting([
      "PreviewProvider", "View",
    ])
    guard !marker.isEmpty else { return }
    let modules = Set(adopted.map { linker.module(of: $0.path, seenFrom: claim.folder) })
    let recorded = Set(adopted.flatMap(\.stories))
    for provider in linker.list.providers where marker.isSubset(of: provider.conformances) {
      guard modules.contains(linker.module(of: provider.path, seenFrom: claim.folder)) else { continue }
      for index in provider.stories where !recorded.contains(index) && story(index).view?.isConditional != true {
        claim.expected.append(Claim.Expectation(story: index, example: provider.shortName.firstLowercased + ".*"))
      }
    }
  }
}
