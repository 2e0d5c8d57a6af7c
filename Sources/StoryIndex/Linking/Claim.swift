import Basics

/// What an image can belong to.
enum Owner: Hashable {
  case story(Story)
  /// A test that renders no story, and so is one.
  case test(Test)
  /// A test whose images have computed names.
  case dynamicTest(Test)
  /// A type several of whose tests compute their names.
  case testType(WorkspacePath, slot: Int)

  var story: Story? {
    guard case .story(let story) = self else { return nil }
    return story
  }

  var test: Test? {
    switch self {
    case .test(let test), .dynamicTest(let test): test
    case .story, .testType: nil
    }
  }

  /// Which of its file's facts it is.
  var origin: Story.Origin {
    switch self {
    case .story(let story): story.origin
    case .test(let test), .dynamicTest(let test): .testFunction(test.slot)
    case .testType(_, let slot): .testType(slot)
    }
  }

  /// A test is the same whether it computes an image's name or not.
  func isSame(as other: Owner) -> Bool { path == other.path && origin == other.origin }

  /// The file that it stands in.
  var path: WorkspacePath {
    switch self {
    case .story(let story): story.path
    case .test(let test), .dynamicTest(let test): test.path
    case .testType(let path, _): path
    }
  }
}

/// Stories of one group are recorded alike, so each should have the variants that the others have.
enum VariantGroup: Hashable {
  case folder(WorkspacePath)
  case test(Test, assertion: Int)
}

/// A class, since it is large and is sorted into several lists.
final class Link {
  let image: Image
  let owner: Owner
  let variant: String
  /// Nil where the story's variants say nothing of its neighbours'.
  var group: VariantGroup?
  let hints: LabelHints

  init(_ image: Image, to owner: Owner, variant: String, group: VariantGroup? = nil, hints: LabelHints = LabelHints()) {
    self.image = image
    self.owner = owner
    self.variant = variant.nonEmpty ?? Variants.plain
    self.group = group
    self.hints = hints
  }
}

/// An image that should exist.
struct Expectation {
  let owner: Owner
  /// The file that a test will look for, with `*` for what is not known.
  var fileName: String?
  /// If set, this test looks for that very file. Otherwise any image of the owner will do.
  var test: Test?

  /// The test that should write it, if that is known.
  var writer: Test? {
    guard case .test(let own) = owner else { return test }
    return own
  }
}

/// What one convention makes of one folder. An image that it neither links nor judges is left to the next convention.
struct Claim {
  /// Something provable about an image, with the reason in words.
  struct ImageNote {
    let image: Image
    let reason: String
  }

  struct Collision {
    var stories: [Story] = []
    var tests: [Test] = []
    /// What happens, in words that follow their names.
    let problem: String

    static func overwriting(_ fileName: String) -> String { "both write `\(fileName)`, so one overwrites the other" }
  }

  /// A story that the convention's tool passes over.
  struct Skip {
    let story: Story
    let reason: String
  }

  var convention: ConventionName
  /// The folder that messages name.
  var folder: WorkspacePath
  var links: [Link] = []
  var orphans: [ImageNote] = []
  /// Images that are linked, but that today's tests can no longer write.
  var stale: [ImageNote] = []
  /// Images whose test is switched off.
  var disabled: [ImageNote] = []
  var expected: [Expectation] = []
  var collisions: [Collision] = []
  var skipped: [Skip] = []
  /// Adds those three to an empty claim, when a check asks. Finding them may take every story of a target, and linking
  /// would then be done again at each keystroke in a name.
  var findStoryProblems: ((inout Claim) -> Void)?
  /// The variants that every story must have, in display order.
  var requiredVariants: [String] = []
  /// Which stories this folder should hold is partly a guess, so one that is recorded elsewhere is no problem here.
  var yieldsToOtherFolders = false
  /// So is which stories its tool reads, and one that is recorded elsewhere neither collides nor is skipped here.
  var guessesItsSources = false
  /// The name of the tool's own settings file. While one cannot be read, no image is proved dead.
  var configurationName: String?
  /// The owners of its images lie beside them, so a module that is left out cannot hold one.
  var liesBesideItsOwners = false

  /// More rivals than this for one file say nothing new.
  private static let mostRivals = 64

  init(_ convention: ConventionName, folder: WorkspacePath) {
    self.convention = convention
    self.folder = folder
  }

  /// The images that no later convention may take.
  var images: [Image] { links.map(\.image) + orphans.map(\.image) + disabled.map(\.image) }

  var linkedStories: Set<Story> { Set(links.compactMap(\.owner.story)) }

  mutating func link(
    _ image: Image, to stories: [Story], variant: String, group: VariantGroup? = nil, hints: LabelHints = LabelHints()
  ) {
    for story in stories {
      links.append(Link(image, to: .story(story), variant: variant, group: group, hints: hints))
    }
  }

  mutating func addOrphan(_ image: Image, because reason: String) {
    orphans.append(ImageNote(image: image, reason: reason))
  }

  mutating func expect(_ story: Story, fileName: String?) {
    expected.append(Expectation(owner: .story(story), fileName: fileName))
  }

  /// Notes the stories that write one file, if one build can hold them together.
  mutating func addCollision(of writers: [Story], fileName: @autoclosure () -> String) {
    addCollision(of: writers, problem: Collision.overwriting(fileName()))
  }

  mutating func addCollision(of writers: [Story], problem: @autoclosure () -> String) {
    guard writers.count > 1 else { return }
    let rivals = writers.prefix(Self.mostRivals).uniqued()
    let meeting = rivals.filter { one in rivals.contains { $0 !== one && $0.coexists(with: one) } }
    if !meeting.isEmpty { collisions.append(Collision(stories: meeting, problem: problem())) }
  }

  /// Where stories share one scale, the images that a few have in another are left from an earlier device.
  mutating func findStaleScales() {
    let byScale = Dictionary(grouping: links.filter { $0.owner.story != nil }) { scale(ofImage: $0.image.path) }
    guard byScale.count == 2, let usual = byScale.max(by: { $0.value.count < $1.value.count }),
      let odd = byScale.first(where: { $0.key != usual.key })?.value, odd.count < usual.value.count
    else { return }
    let oddOwners = Set(odd.map(\.owner))
    let usualNames = Set(usual.value.map(\.image.name))
    let isAmongOthers = usual.value.contains { !oddOwners.contains($0.owner) }
    // Several stories may have been recorded on a second device on purpose, unless each is on the first too.
    let isReplaced = oddOwners.count == 1 || odd.allSatisfy { usualNames.contains($0.image.name) }
    guard isAmongOthers, isReplaced else { return }
    stale += odd.map { link in
      let own = scale(ofImage: link.image.path)
      return ImageNote(
        image: link.image,
        reason: "This image is @\(own)x, and the other stories here have only @\(usual.key)x. "
          + "Delete it, or record it again on their device.")
    }
  }
}
