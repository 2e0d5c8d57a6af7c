import Basics
import SourceModel

/// Finds stories of one name in one catalog. Files and types of other modules may share names freely.
struct DuplicateStories {
  /// Stories with equal keys would stand in the same place.
  private struct Key: Hashable {
    let kind: StoryKind
    /// The file, or the module for stories that several files can add to.
    let scope: WorkspacePath
    let owner: String?
    let title: String
    let members: [String]

    init(_ story: Story) {
      // These libraries merge equal categories across types and files.
      let isMerged = (story.kind == .scenario || story.kind == .storybook) && !story.isNamedAfterItsFile
      let isInType = story.kind == .function && story.owner != nil
      kind = story.kind
      scope = isMerged || isInType ? module(of: story.path, seenFrom: .root) : story.path
      owner = isMerged ? nil : story.owner
      title = story.title
      members = story.kind == .configuration ? story.candidate.members : []
    }
  }

  private static let mostCompared = 16

  private let stories: [Story]
  private let reporter: StoryReporter
  private let colliding: Set<StoryID>

  init(_ index: StoryIndex, _ reporter: StoryReporter) {
    stories = index.lookups.stories.all
    self.reporter = reporter
    colliding = Set(index.claims.flatMap(\.collisions).flatMap(\.stories))
  }

  func findings() -> [Finding] {
    let named = stories.filter { story in
      // A scenario made in a helper may go into any category.
      let hasPlace = story.kind != .scenario || !story.isNamedAfterItsFile
      return story.candidate.name.literal != nil && !story.isDynamic && hasPlace
    }
    let groups = Dictionary(grouping: named, by: Key.init).values.filter { $0.count > 1 }
    return groups.flatMap { group in group.compactMap { finding(on: $0, among: group) } }
  }

  private func finding(on story: Story, among group: [Story]) -> Finding? {
    let others = group.prefix(Self.mostCompared).filter { $0 != story && canMeet(story, $0) }
    guard let first = others.first else { return nil }
    // Prefire numbers the repeats within a provider, and each then has an image of its own.
    let paths = story.snapshots.map(\.path)
    let hasOwnImages = !paths.isEmpty && others.allSatisfy { $0.snapshots.map(\.path) != paths }
    guard !hasOwnImages || colliding.contains(story.number) else { return nil }
    let message = "is also declared at \(reporter.place(of: first)). Rename one of them."
    return reporter.finding(.storyDuplicate, on: story, message, others: others)
  }

  private func canMeet(_ one: Story, _ other: Story) -> Bool {
    let areConditional = one.candidate.view?.isConditional == true || other.candidate.view?.isConditional == true
    // One type cannot declare a function twice, so in two folders these are two types.
    let areOfNamesakeTypes =
      one.function != nil && one.function?.name == other.function?.name
      && one.path.parentFolder != other.path.parentFolder
    return one.coexists(with: other) && !areConditional && !areOfNamesakeTypes
  }
}
