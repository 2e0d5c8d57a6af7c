import Basics

/// The tests that own images, as stories.
struct TestStories {
  /// By file, and then by position.
  private(set) var all: [Story] = []
  private var byOwner: [Owner: Story] = [:]

  init(for claims: [Claim], _ lookups: Lookups) {
    let owners = Set(claims.flatMap { $0.links.map(\.owner) }).compactMap(TestOwner.init).sorted { $0.order < $1.order }
    for (number, own) in Dictionary(grouping: owners, by: \.id.file).sorted(by: { $0.key < $1.key }) {
      let file = lookups.tests.files[number]
      let declaredIDs = Set(lookups.stories.stories(in: file.path).map(\.id))
      var namer = StoryNamer(idPrefix: lookups.facts.idPrefix + file.path.text, taken: declaredIDs)
      for owner in own {
        let number = StoryID(index: lookups.stories.all.count + all.count)
        let story = Self.story(for: owner, in: file, number: number, namer: &namer)
        all.append(story)
        byOwner[owner.owner] = story
      }
    }
  }

  subscript(owner: Owner) -> Story? { byOwner[owner] }

  private struct TestOwner {
    let owner: Owner
    let id: TestID
    let isType: Bool
    let isDynamic: Bool

    init?(_ owner: Owner) {
      self.owner = owner
      switch owner {
      case .story: return nil
      case .test(let test), .dynamicTest(let test), .testType(let test): id = test
      }
      isType = owner == .testType(id)
      isDynamic = owner != .test(id)
    }

    /// A type starts before its functions.
    var order: (Int, Int, Int, Int) { (id.file, isType ? 0 : 1, id.slot, isDynamic ? 1 : 0) }
  }

  private static func story(for owner: TestOwner, in file: TestFile, number: StoryID, namer: inout StoryNamer) -> Story
  {
    let function = owner.isType ? nil : file.facts.functions[owner.id.slot]
    let container = owner.isType ? file.facts.types[owner.id.slot].name : function?.owner
    let typeName = container ?? file.path.stem
    var name = function.map { $0.displayName ?? $0.name.readableTestName } ?? "Snapshots"
    // A suite inside another is a state of the outer one's component.
    let component = (function?.outerOwner ?? typeName).testedName
    if function?.outerOwner != nil { name = typeName.testedName.readableTestName + ": " + name }
    var candidate = StoryCandidate(kind: .test, component: component, name: .literal(name))
    candidate.owner = container
    candidate.isRepeated = owner.isDynamic
    // The id goes by the names in the code, so that it stays when other tests gain or lose their images.
    let story = Story(
      id: namer.id(for: typeName + "/" + (function?.name ?? "*")), number: number, path: file.path,
      component: component, name: name,
      origin: owner.isType ? .testType(owner.id.slot) : .testFunction(owner.id.slot), candidate: candidate)
    story.testName = function?.name
    return story
  }
}
