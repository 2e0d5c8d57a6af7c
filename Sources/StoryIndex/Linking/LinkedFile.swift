import Basics
import Incremental

/// The stories of one file with their snapshots: those that it declares, and then its tests that own images.
final class LinkedFile: Located {
  let path: WorkspacePath
  private(set) var stories: [Story]
  /// Kept here, because a declared story outlives this and is then given other snapshots.
  private var snapshots: [(story: Story, own: [Snapshot])] = []

  private(set) lazy var storiesByImage: [WorkspacePath: [Story]] = {
    var table: [WorkspacePath: [Story]] = [:]
    for (story, own) in snapshots {
      for snapshot in own { table[snapshot.path, default: []].append(story) }
    }
    return table
  }()

  /// `claims` are those that link an image to anything in the file.
  init(at path: WorkspacePath, claims: [HomeClaim], _ lookups: Lookups) {
    self.path = path
    stories = Array(lookups.stories.stories(in: path))
    var links: [Owner: [Link]] = [:]
    for claim in claims.sorted(by: HomeClaim.precedes) {
      for link in claim.linksByFile[path] ?? [] { links[link.owner, default: []].append(link) }
    }
    let withStale = claims.filter { !$0.claim.stale.isEmpty }
    for story in stories { give(links.removeValue(forKey: .story(story)) ?? [], to: story, stale: withStale) }
    guard !links.isEmpty, let file = lookups.tests.file(at: path) else { return }
    var namer = StoryNamer(idPrefix: lookups.environment.idPrefix + path.text, taken: Set(stories.map(\.id)))
    let owners = links.keys.sorted { $0.order < $1.order }.compactMap { TestOwner($0, in: file) }
    for (owner, name) in zip(owners, Self.shortened(owners.map(\.readableName))) {
      let story = owner.story(named: name, in: path, namer: &namer)
      stories.append(story)
      give(links[owner.owner] ?? [], to: story, stale: withStale)
    }
  }

  /// A large folder is linked again whole, and leaves most of its files as they were.
  func isEquivalent(to new: LinkedFile) -> Bool {
    stories.elementsEqual(new.stories, by: Self.isSame)
      && snapshots.elementsEqual(new.snapshots) { $0.story.id == $1.story.id && $0.own == $1.own }
  }

  /// Without their boilerplate, where that is not all that tells two apart.
  private static func shortened(_ names: [String]) -> [String] {
    let short = names.map(\.withoutTestBoilerplate)
    guard short != names else { return names }
    let sharing = Dictionary(zip(short, names).map { ($0, Set([$1])) }) { $0.union($1) }
    return zip(short, names).map { sharing[$0]?.count == 1 ? $0 : $1 }
  }

  private static func isSame(_ old: Story, _ new: Story) -> Bool {
    guard old.kind == .test else { return old === new }
    return old.id == new.id && old.origin == new.origin && old.candidate == new.candidate
  }

  private func give(_ links: [Link], to story: Story, stale claims: [HomeClaim]) {
    guard !links.isEmpty else {
      story.snapshots = []
      return
    }
    let own = zip(links, labels(for: links)).map { link, label in
      let isStale = claims.contains { $0.staleImages.contains(link.image.path) }
      return Snapshot(path: link.image.path, variant: link.variant, label: label, isStale: isStale)
    }
    story.snapshots = claims.isEmpty ? own : own.filter { !$0.isStale } + own.filter(\.isStale)
    snapshots.append((story, own))
  }
}

extension Owner {
  /// A type starts before its functions.
  fileprivate var order: (Int, Int, Int) {
    switch self {
    case .story: (0, 0, 0)
    case .testType(_, let slot): (0, slot, 0)
    case .test(let test): (1, test.slot, 0)
    case .dynamicTest(let test): (1, test.slot, 1)
    }
  }
}

/// A test or a type of tests that owns images, and so is a story.
private struct TestOwner {
  let owner: Owner
  /// Nil for a type.
  private let test: Test?
  private let container: String?
  private let isDynamic: Bool

  init?(_ owner: Owner, in file: TestFile) {
    self.owner = owner
    switch owner {
    case .story:
      return nil
    case .test(let test), .dynamicTest(let test):
      self.test = test
      container = test.function.owner
      isDynamic = owner != .test(test)
    case .testType(_, let slot):
      test = nil
      container = file.facts.types[safe: slot]?.name
      isDynamic = true
    }
  }

  var readableName: String { test.map { $0.function.displayName ?? $0.function.name.readableTestName } ?? "Snapshots" }

  func story(named ownName: String, in path: WorkspacePath, namer: inout StoryNamer) -> Story {
    let typeName = container ?? path.stem
    var name = ownName
    // A suite inside another is a state of the outer one's component.
    let component = (test?.function.outerOwner ?? typeName).testedName
    if test?.function.outerOwner != nil { name = typeName.testedName.readableTestName + ": " + name }
    var candidate = StoryCandidate(kind: .test, component: component, name: .literal(name))
    candidate.owner = container
    candidate.isRepeated = isDynamic
    // The id goes by the names in the code, so that it stays when other tests gain or lose their images.
    let story = Story(
      id: namer.id(for: typeName + "/" + (test?.function.name ?? "*")), path: path, component: component, name: name,
      origin: owner.origin, candidate: candidate)
    story.testName = test?.function.name
    return story
  }
}
