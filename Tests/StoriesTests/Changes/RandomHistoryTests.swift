import Basics
import StoryProtocol
import Testing

/// A story or a test. Its images hold its number, so a picture in the wrong place shows.
private struct Item {
  let number: Int
  var name: String
  var isOn = true
}

private struct TeamFile {
  var folder: String
  var name: String
  var items: [Item] = []
}

/// One tool, with the paths that it reads written out by its own rules.
struct HistoryConvention: Sendable, CustomTestStringConvertible {
  let testDescription: String
  fileprivate var extraFiles = ""
  fileprivate var isNumbered = false
  fileprivate let path: @Sendable (TeamFile) -> String
  fileprivate let frame: @Sendable (TeamFile, _ body: String) -> String
  fileprivate let line: @Sendable (Item) -> String
  /// `place` counts the items of the file that are switched on.
  fileprivate let images: @Sendable (TeamFile, Item, _ place: Int) -> [String]

  private static func tests(
    _ name: String, _ extraFiles: String = "", call: String, images: @escaping @Sendable (TeamFile, Item) -> [String]
  ) -> Self {
    Self(
      testDescription: name, extraFiles: extraFiles, path: { "Tests/\($0.folder)/\($0.name)Tests.swift" },
      frame: { "import SnapshotTesting\nclass \($0.name)Tests: XCTestCase {\n\($1)}" },
      line: { "func test\($0.name)() { \(call.replacingAll("VIEW", with: "Tag(\($0.number))")) }" },
      images: { source, item, _ in images(source, item) })
  }

  private static func previews(
    _ name: String, _ extraFiles: String = "", isNamed: Bool = true,
    images: @escaping @Sendable (TeamFile, Item, Int) -> [String]
  ) -> Self {
    Self(
      testDescription: name, extraFiles: extraFiles, isNumbered: !isNamed,
      path: { "App/\($0.folder)/\($0.name).swift" }, frame: { $1 },
      line: { "#Preview\(isNamed ? "(\"\($0.name)\")" : "") { Tag(\($0.number)) }" }, images: images)
  }

  private static let helper = """
    //- Tests/Shoot.swift
    import SnapshotTesting
    func assertLook(_ view: UIView, file: StaticString = #file, testName: String = #function) {
      assertSnapshot(of: view, as: .image, named: style, file: file, testName: testName)
    }
    """

  static let all: [Self] = [
    tests("swift-snapshot-testing", call: "assertSnapshot(of: VIEW, as: .image)") {
      ["Tests/\($0.folder)/__Snapshots__/\($0.name)Tests/test\($1.name).1.png"]
    },
    tests("a helper around it", helper, call: "assertLook(VIEW)") { source, item in
      ["light", "dark"].map { "Tests/\(source.folder)/__Snapshots__/\(source.name)Tests/test\(item.name).\($0).png" }
    },
    tests("iOSSnapshotTestCase", call: "FBSnapshotVerifyView(VIEW)") {
      ["Tests/ReferenceImages_64/Shop.\($0.name)Tests/test\($1.name)@2x.png"]
    },
    Self(
      testDescription: "Nimble-Snapshots", path: { "Tests/\($0.folder)/\($0.name)Spec.swift" },
      frame: {
        "import Quick\nclass \($0.name)Spec: QuickSpec {\noverride func spec() {\ndescribe(\"a tag\") {\n\($1)}\n}\n}"
      },
      line: { "it(\"is \($0.name)\") { expect(Tag(\($0.number))).to(haveValidSnapshot()) }" },
      images: { source, item, _ in ["Tests/ReferenceImages/\(source.name)Spec/a_tag__is_\(item.name)@2x.png"] }),
    previews("Prefire") { _, item, _ in ["Tests/__Snapshots__/PreviewTests.generated/\(item.name)-iPhone-15.1.png"] },
    previews("Prefire with no names", isNamed: false) {
      ["Tests/__Snapshots__/PreviewTests.generated/\($0.name)_\($2).1.png"]
    },
    previews("Emerge") { source, item, _ in ["Export/App_\(source.name).swift_\(item.name).png"] },
    previews("a pattern", "//- .stories.yaml\nsnapshots: [{pattern: \"Shots/{component}/{story}.png\"}]") {
      source, item, _ in
      ["Shots/\(source.name)/\(item.name).png"]
    },
    Self(
      testDescription: "NativeBook", path: { "App/\($0.folder)/\($0.name)Stories.swift" },
      frame: { "enum \($0.name)Stories {\n\($1)}" },
      line: { "static func story_\($0.name)() -> UIView { Tag(\($0.number)) }" },
      images: { source, item, _ in
        ["Tests/ReferenceImages_64/Shop.\(source.name)Tests/test_\(item.name)__default@3x.png"]
      }),
    Self(
      testDescription: "Playbook", path: { "App/\($0.folder)/\($0.name).swift" },
      frame: { "book.addScenarios(of: \"\($0.name)\") {\n\($1)}" },
      line: { "Scenario(\"\($0.name)\", layout: .fill) { Tag(\($0.number)) }" },
      images: { source, item, _ in ["Shots/iPhone_11_portrait/\(source.name)/\(item.name).png"] }),
  ]
}

/// A team at work in one repository.
private final class Team {
  let workspace: Fixture
  private let convention: HistoryConvention
  private var random: Seeded
  private var sources: [TeamFile] = []
  private var lastNumber = 0

  init(_ convention: HistoryConvention, seed: Int) throws {
    self.convention = convention
    random = Seeded(seed)
    workspace = try Fixture(convention.extraFiles)
    for _ in 0..<3 { sources.append(TeamFile(folder: "One", name: newName(), items: (0..<4).map { _ in newItem() })) }
    try save(replacing: [])
    try record()
    try workspace.commit()
  }

  /// The picture that each test expects at each path that it reads.
  var wanted: [String: [UInt8]] {
    var wanted: [String: [UInt8]] = [:]
    for source in sources {
      for (place, item) in source.items.filter(\.isOn).enumerated() {
        for path in convention.images(source, item, place) { wanted[path] = picture(of: item) }
      }
    }
    return wanted
  }

  /// The pictures of all that still stands in the sources.
  var livingPictures: Set<[UInt8]> { Set(sources.flatMap(\.items).map(picture)) }

  var images: [String: [UInt8]] {
    get throws { try workspace.everything().compactMapValues { $0 }.filter { $0.key.hasSuffix(".png") } }
  }

  func takeStep() throws {
    let before = sources
    let file = Int.random(in: sources.indices, using: &random)
    let slot = sources[file].items.indices.randomElement(using: &random)
    switch (Int.random(in: 0..<11, using: &random), slot) {
    case (0, _): try record()
    case (1, _), (2, _): try workspace.commit()
    case (3, _): sources[file].name = newName()
    case (4, _): sources[file].folder = newName()
    case (5, let slot?), (6, let slot?): sources[file].items[slot].name = newName()
    case (7, let slot?): sources[file].items[slot].isOn.toggle()
    case (8, let slot?): sources[file].items.remove(at: slot)
    case (9, let slot?):
      let item = sources[file].items.remove(at: slot)
      sources[(file + 1) % sources.count].items.append(item)
    default: sources[file].items.append(newItem())
    }
    try save(replacing: before)
  }

  private func record() throws {
    for (path, bytes) in wanted { try workspace.write(bytes, to: path) }
    try commitIfNumbered()
  }

  /// Only a commit can tell whose picture a number held.
  func commitIfNumbered() throws {
    if convention.isNumbered { try workspace.commit() }
  }

  private func save(replacing old: [TeamFile]) throws {
    for source in old { try workspace.remove(convention.path(source)) }
    for source in sources {
      let body = source.items.map { ($0.isOn ? "" : "// ") + convention.line($0) + "\n" }.joined()
      try workspace.write(Array(convention.frame(source, body).utf8), to: convention.path(source))
    }
  }

  private func picture(of item: Item) -> [UInt8] { png(width: item.number) }

  private func newName() -> String {
    lastNumber += 1
    return "N\(lastNumber)x"
  }

  private func newItem() -> Item {
    let name = newName()
    return Item(number: lastNumber, name: name)
  }
}

@Suite struct RandomHistoryTests {
  @Test(arguments: HistoryConvention.all)
  func fixNeverRemovesOrMisplacesAnImageThatIsRead(convention: HistoryConvention) throws {
    var moved = 0
    var removed = 0
    for seed in 0..<4 {
      let team = try Team(convention, seed: seed)
      for round in 0..<6 {
        for _ in 0..<4 { try team.takeStep() }
        let before = try team.images
        let result = team.workspace.command("fix", "--write")
        let after = try team.images
        let context: Comment = "seed \(seed), round \(round):\n\(result.output)\(result.errors)"
        let wanted = team.wanted
        for path in Set(before.keys).union(after.keys) where before[path] != after[path] {
          try #require(wanted[path] == nil || wanted[path] != before[path], context)
          try #require(after[path] == nil || after[path] == wanted[path], context)
        }
        // Nor may what is only renamed, moved or switched off lose its last picture.
        let lostCount = team.livingPictures.intersection(before.values).subtracting(after.values).count
        try #require(lostCount == 0, context)
        try team.commitIfNumbered()
        moved += result.output.lines.count { $0.hasPrefix("move") }
        removed += result.output.lines.count { $0.hasPrefix("remove") }
      }
    }
    #expect(moved > 0)
    #expect(removed > 0)
  }
}
