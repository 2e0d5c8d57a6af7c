import Basics
import Incremental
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

  private let byKey: Lookup<Key, Story>
  /// Those that share their key with another.
  private let repeated: Table<Story>

  init(among stories: Table<Story>) {
    byKey = stories.lookup { Self.hasFixedPlace($0) ? [Key($0)] : [] }
    repeated = stories.filter { [byKey] in Self.hasFixedPlace($0) && byKey[Key($0)].count > 1 }
  }

  /// `colliding` are the stories that write one file.
  func findings(by reporter: StoryReporter, colliding: Set<Story>) -> [Finding] {
    repeated.all.compactMap { finding(on: $0, by: reporter, isColliding: colliding.contains($0)) }
  }

  private static func hasFixedPlace(_ story: Story) -> Bool {
    // A scenario made in a helper may go into any category.
    let hasCategory = story.kind != .scenario || !story.isNamedAfterItsFile
    return story.candidate.name.literal != nil && !story.isDynamic && hasCategory
  }

  private func finding(on story: Story, by reporter: StoryReporter, isColliding: Bool) -> Finding? {
    let compared = byKey[Key(story)].prefix(Self.mostCompared)
    let others = compared.filter { $0 != story && canMeet(story, $0) }
    guard let first = others.first else { return nil }
    // Prefire numbers the repeats within a provider, and each then has an image of its own.
    let paths = story.snapshots.map(\.path)
    let hasOwnImages = !paths.isEmpty && others.allSatisfy { $0.snapshots.map(\.path) != paths }
    guard !hasOwnImages || isColliding else { return nil }
    let message = "is also declared at \(reporter.place(of: first)). Rename one of them."
    // Thousands of copies would each list the same few.
    return reporter.finding(.storyDuplicate, on: story, message, others: compared.contains(story) ? others : [first])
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
