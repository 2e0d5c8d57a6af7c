import Basics
import Incremental
import SourceModel

/// A scheme from the settings.
struct PatternConvention: Convention {
  private typealias Fields = [SnapshotPattern.Field: String]

  private struct Match {
    let stories: [Story]
    let variant: String
  }

  private let pattern: SnapshotPattern
  private let lookups: Lookups
  /// The pattern's fields that name a story, and those of them that name only its component or file.
  private let storyFields: [SnapshotPattern.Field]
  private let scopeFields: [SnapshotPattern.Field]
  private let named: Lookup<String, Story>
  private let dynamic: Lookup<String, Story>

  init(_ pattern: SnapshotPattern, _ lookups: Lookups) {
    self.pattern = pattern
    self.lookups = lookups
    storyFields = [.component, .file, .story, .index].filter(pattern.has)
    scopeFields = [.component, .file].filter(pattern.has)
    named = lookups.stories.table.lookup { [storyFields] in
      $0.isDynamic ? [] : [Self.key(Self.values(of: $0), storyFields)]
    }
    dynamic = lookups.stories.table.lookup { [scopeFields] in
      $0.isDynamic ? [Self.key(Self.values(of: $0), scopeFields)] : []
    }
  }

  /// What each field stands for.
  private static func values(of story: Story) -> Fields {
    [
      .component: story.component, .story: story.name, .file: story.path.stem,
      .index: String(story.positionInComponent),
    ]
  }

  func home(of folder: ImageFolder) -> WorkspacePath? { folder.path.isInside(pattern.folder) ? pattern.folder : nil }

  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    guard let story = owner.story else { return [] }
    return PatternSpeller(pattern, learningFrom: example?.source.claim.links ?? []).spellings(
      of: Self.values(of: story))
  }

  func claim(_ home: ImageHome) -> Claim? {
    var claim = Claim(.pattern, folder: home.path)
    claim.requiredVariants = pattern.variants
    let fitting = home.images.map { (image: $0, captures: pattern.captures(in: $0.path)) }.filter {
      !$0.captures.isEmpty
    }
    let matches = fitting.map { bestMatch(among: $0.captures) }
    let learnt = Variants(
      matches.compactMap { $0 }.map { Variants.Sighting(variant: Self.dashed($0.variant), story: $0.stories[0]) }
    )
    for ((image, captures), match) in zip(fitting, matches) {
      if let match,
        captures.count == 1 || pattern.variants.contains(match.variant) || learnt.contains(Self.dashed(match.variant))
      {
        claim.link(image, to: match.stories, variant: match.variant, group: .folder(home.path))
      } else if !linkToDynamicStory(image, captures: captures, in: &claim) {
        claim.addOrphan(image, because: "it fits the pattern `\(pattern.text)`, but no story has this name")
      }
    }
    expectSiblings(in: &claim)
    if pattern.has(.story) || pattern.has(.index) { findCollisions(in: &claim) }
    claim.findStaleScales()
    return claim
  }

  /// The sanitiser of a team's scheme is not known, so names compare by their letters and digits.
  private static func key(_ values: Fields, _ fields: [SnapshotPattern.Field]) -> String {
    fields.map { values[$0] ?? "" }.map { Sanitizer.folded($0).nonEmpty ?? $0 }.joined(separator: "/")
  }

  private static func dashed(_ variant: String) -> String {
    Sanitizer.snapshotTesting(variant.replacingAll("_", with: "-"))
  }

  /// The reading that leaves the shortest variant.
  private func bestMatch(among captures: [Fields]) -> Match? {
    let matches = captures.compactMap { capture -> Match? in
      let owners = named[Self.key(capture, storyFields)]
      guard !owners.isEmpty else { return nil }
      let exact = owners.filter { owner in storyFields.allSatisfy { Self.values(of: owner)[$0] == capture[$0] } }
      // With nothing between two fields, the separator is in the file's name but no part of the variant.
      let variant = (capture[.variant] ?? "").drop { pattern.joinsVariantDirectly && "-_. ".contains($0) }
      return Match(stories: exact.isEmpty ? owners : exact, variant: String(variant))
    }
    return matches.min { $0.variant.count < $1.variant.count }
  }

  private func linkToDynamicStory(_ image: Image, captures: [Fields], in claim: inout Claim) -> Bool {
    for capture in captures {
      guard let story = dynamic[Self.key(capture, scopeFields)].first else { continue }
      let hints = LabelHints(suppliedName: capture[.story] ?? capture[.index])
      claim.link(image, to: [story], variant: capture[.variant] ?? "", hints: hints)
      return true
    }
    return false
  }

  /// The pattern covers the kinds of story, in the modules, that it has images of.
  private func expectSiblings(in claim: inout Claim) {
    let family = { (story: Story) in [story.kind.rawValue, module(of: story.path, seenFrom: pattern.folder).text] }
    let covered = Set(claim.linkedStories.map(family))
    for story in lookups.stories.table.all where !story.isDynamic && covered.contains(family(story)) {
      var path = pattern.text.replacingAll("{variant}", with: "*")
      let values = Self.values(of: story)
      for field in storyFields { path = path.replacingAll("{\(field.rawValue)}", with: values[field] ?? "") }
      claim.expect(story, fileName: WorkspacePath(path).relative(to: pattern.folder)?.text)
    }
  }

  /// Stories that share images are told once, by the first of them.
  private func findCollisions(in claim: inout Claim) {
    var firstImages: [[Story]: WorkspacePath] = [:]
    for (path, links) in Dictionary(grouping: claim.links, by: \.image.path) where links.count > 1 {
      let stories = links.compactMap(\.owner.story)
      firstImages[stories] = min(path, firstImages[stories] ?? path)
    }
    for (stories, path) in firstImages {
      claim.addCollision(of: stories, fileName: path.fileName)
    }
  }
}
