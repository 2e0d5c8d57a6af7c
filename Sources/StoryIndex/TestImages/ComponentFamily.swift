import Basics
import SourceModel

/// `<component>.<story>-<variant>.png`, and `<component>.<variant>-<index>.png` for an unnamed view.
/// A team's own helper writes these, so the variants are learnt from the folder.
struct ComponentFamily {
  /// One provider with the images under its name.
  private struct Member {
    let stories: [Story]
    let key: String
    let images: [Image]
    let test: Test?
    let isExpected: Bool
    /// The stories that have a literal name.
    let names: NameTable<Story>

    /// Code that cannot be read here names none of its views.
    var isPlain: Bool { stories.allSatisfy { !$0.isDynamic && $0.candidate.view?.isOpaque != true } }
  }

  private struct Match {
    let stories: [Story]
    let variant: String
  }

  private let folder: TestFolder
  private let lookups: Lookups
  private let hasTests: Bool
  private var members: [Member] = []
  private var variants = Variants()
  /// Providers found by their names alone, because no test names them.
  private var adopted: [Provider] = []
  /// The rule explains enough of the folder to say what is dead or missing in it.
  private var isEstablished = false
  /// The number that the helper gives to a provider's first view.
  private var firstNumber = 0

  init(in folder: TestFolder, _ lookups: Lookups) {
    self.folder = folder
    self.lookups = lookups
    hasTests = folder.files.contains { $0.facts.functions.contains(where: \.isTest) }
  }

  mutating func add(_ stories: [Story], key: String, _ images: [Image], test: Test?, isExpected: Bool) {
    let named = stories.filter { $0.candidate.name.literal != nil }
    let names = NameTable(named) { Sanitizer.snapshotTesting($0.name) }
    members.append(Member(stories: stories, key: key, images: images, test: test, isExpected: isExpected, names: names))
  }

  /// Takes the images that are named after a provider, and returns the others.
  mutating func adopt(_ images: [Image]) -> [Image] {
    guard folder.root?.isLibraryDefault == true else { return images }
    var others: [Image] = []
    for (key, own) in images.grouped(by: \.testName).sorted(by: { $0.key.precedes($1.key) }) {
      let namesakes = own[0].identifier.isEmpty ? [] : providers(named: key)
      guard let provider = namesakes.nearest(to: folder.path, pathOf: \.path).first else {
        others += own
        continue
      }
      add(stories(of: provider), key: key, own, test: nil, isExpected: true)
      adopted.append(provider)
    }
    // A test under another name, such as `testTag`, may have announced a provider already.
    let adoptedStories = Set(adopted.map(stories(of:)))
    members.removeAll { $0.images.isEmpty && adoptedStories.contains($0.stories) }
    return others
  }

  private func providers(named key: String) -> [Provider] {
    lookups.stories.providers.byShortName[key.diskKey].filter { !stories(of: $0).isEmpty }
  }

  private func stories(of provider: Provider) -> [Story] { lookups.stories.stories(of: provider) }

  /// Whether an image is named like those of this folder.
  func fits(_ image: Image) -> Bool {
    guard isEstablished else { return false }
    if let numbered = Self.numbered(image.identifier), variants.contains(numbered.variant) { return true }
    // Any name at all ends in the empty variant, and a test beside these may have made it.
    return variants.split(image.identifier).map { !$0.variant.isEmpty || !hasTests } ?? false
  }

  mutating func finish(_ claim: inout Claim) {
    chooseFirstNumber()
    let matches = currentMatches
    let sightings = matches.joined().compactMap { match in
      match.map { Variants.Sighting(variant: $0.variant, story: $0.stories[0]) }
    }
    guard !sightings.isEmpty || hasTests && members.contains(where: { !$0.images.isEmpty }) else { return }
    variants = Variants(sightings, hints: Set(folder.files.flatMap(\.words)))
    let plainImages = members.filter(\.isPlain).reduce(0) { $0 + $1.images.count }
    isEstablished = MatchRate(matched: sightings.count, total: plainImages).isConvincing
    if claim.links.isEmpty { claim.convention = .componentStoryVariant }
    for (member, own) in zip(members, matches) { link(member, own, &claim) }
    if isEstablished, !hasTests { expectMarkedProviders(&claim) }
  }

  private var currentMatches: [[Match?]] {
    members.map { member in member.images.map { match($0.identifier, in: member) } }
  }

  /// A helper counts from 1 if no image has a 0, and that explains more of them.
  private mutating func chooseFirstNumber() {
    let numbers = members.flatMap(\.images).compactMap { Self.numbered($0.identifier)?.number }
    guard !numbers.isEmpty, !numbers.contains(0) else { return }
    let fromZero = currentMatches.joined().count { $0 != nil }
    firstNumber = 1
    if currentMatches.joined().count(where: { $0 != nil }) <= fromZero { firstNumber = 0 }
  }

  private static func numbered(_ identifier: String) -> (variant: String, number: Int)? {
    let parts = identifier.cut(atLast: "-")
    return (parts?.after ?? identifier).asNumber.map { (parts?.before ?? "", $0) }
  }

  private func match(_ identifier: String, in member: Member) -> Match? {
    if let named = member.names.longestStart(of: identifier) {
      return Match(stories: named.values, variant: named.rest)
    }
    guard let (variant, number) = Self.numbered(identifier) else { return nil }
    let unnamed = member.stories.filter { $0.candidate.name == .none && !$0.candidate.isRepeated }
    // A bare number is the library's counter, which starts at 1, unless this test has a 0.
    if variant.isEmpty, !member.images.contains(where: { $0.identifier == "0" }) {
      return unnamed[safe: number - 1].map { Match(stories: [$0], variant: variant) }
    }
    let owners = unnamed.filter { $0.candidate.view?.position == number - firstNumber }
    return owners.isEmpty ? nil : Match(stories: owners, variant: variant)
  }

  private func link(_ member: Member, _ matches: [Match?], _ claim: inout Claim) {
    let qualifier = folder.qualifier
    var linked: Set<Story> = []
    var leftovers: [Image] = []
    for (image, match) in zip(member.images, matches) {
      var hints = LabelHints(test: member.test)
      if let match, variants.contains(match.variant) {
        let variant = Variants.joined(qualifier, match.variant)
        claim.link(image, to: match.stories, variant: variant, group: .folder(folder.path), hints: hints)
        linked.formUnion(match.stories)
      } else if let owner = dynamicOwner(of: image.identifier, in: member) {
        hints.suppliedName = owner.suppliedName
        claim.link(image, to: [owner.story], variant: Variants.joined(qualifier, owner.variant), hints: hints)
      } else {
        leftovers.append(image)
      }
    }
    // An unnamed view without images, beside images without a view, may get its name inside another type.
    let hasBareView = member.stories.contains { $0.candidate.name == .none && !linked.contains($0) }
    let mayBeNamedInside = hasBareView && leftovers.contains { Self.numbered($0.identifier) == nil }
    if isEstablished, member.isPlain, !mayBeNamedInside { judge(member, leftovers: leftovers, &claim) }
  }

  private func judge(_ member: Member, leftovers: [Image], _ claim: inout Claim) {
    let isAlwaysThere = { (story: Story) in story.candidate.view?.isConditional != true }
    // A view that may be absent shifts the numbers of those after it.
    let numbersAreKnown = member.stories.allSatisfy(isAlwaysThere)
    for image in leftovers where fits(image) && (numbersAreKnown || Self.numbered(image.identifier) == nil) {
      claim.addOrphan(image, because: "\(member.stories[0].component) has no view that this name comes from")
    }
    for story in member.stories where member.isExpected && isAlwaysThere(story) {
      if let name = story.candidate.name.literal {
        claim.expect(story, fileName: "\(member.key).\(Sanitizer.snapshotTesting(name))-*.png")
      } else if numbersAreKnown {
        claim.expect(story, fileName: "\(member.key).*-\((story.candidate.view?.position ?? 0) + firstNumber).png")
      }
    }
    for rivals in member.names.entries.values {
      claim.addCollision(
        of: rivals.filter(isAlwaysThere), fileName: "\(member.key).\(Sanitizer.snapshotTesting(rivals[0].name))-*.png")
    }
  }

  /// The story whose run-time names can give this one: by its place, else by the start of its name.
  private func dynamicOwner(of identifier: String, in member: Member)
    -> (story: Story, variant: String, suppliedName: String?)?
  {
    let candidates = member.stories.filter { story in
      story.isDynamic || story.candidate.view?.position == nil && story.candidate.name == .none
    }
    guard let first = candidates.first else { return nil }
    if let (variant, number) = Self.numbered(identifier), variants.contains(variant) {
      let unnamed = candidates.filter { $0.candidate.name == .none }
      let list = unnamed.last { story in
        guard story.candidate.isRepeated, let start = story.candidate.view?.position else { return false }
        return start <= number
      }
      return (list ?? unnamed.first ?? first, variant, "#\(number)")
    }
    let start = { (story: Story) in Sanitizer.snapshotTesting(story.candidate.name.prefix) }
    let rank = { (story: Story) in (start(story).count, story.isDynamic ? 1 : 0) }
    let owner = candidates.filter { identifier.hasDiskPrefix(start($0)) }.max { rank($0) < rank($1) }
    let parts = variants.split(identifier)
    return (owner ?? first, parts?.variant ?? identifier, parts?.name)
  }

  /// With no tests to read, the marker that all recorded providers share says which others should have images.
  private func expectMarkedProviders(_ claim: inout Claim) {
    let providers = lookups.stories.providers
    let conformances = adopted.map(providers.conformances)
    let shared = conformances.reduce(conformances.first ?? []) { $0.intersection($1) }
    let marker = shared.subtracting(["PreviewProvider", "View"])
    guard !marker.isEmpty else { return }
    let recorded = Set(adopted)
    for name in Set(adopted.map { module(of: $0.path, seenFrom: folder.path) }) {
      for provider in providers.table.inside(name) {
        guard !recorded.contains(provider), marker.isSubset(of: providers.conformances(of: provider)),
          module(of: provider.path, seenFrom: folder.path) == name
        else { continue }
        for story in stories(of: provider) where story.candidate.view?.isConditional != true {
          claim.expect(story, fileName: provider.shortName.firstLowercased + ".*.png")
        }
      }
    }
  }
}
