import Basics
import StoryProtocol
import Testing

@testable import stories_lsp

private let failed = Drawing().painting(2..<6, 2..<6).png()

@Suite struct AcceptTests {
  private let workspace: Fixture
  private let artifact: Fixture

  init() throws {
    workspace = try recordedTags("One", "Two")
    try workspace.write(
      """
      //- Tests/CardTests.swift
      class CardTests: FBSnapshotTestCase { func testOpen() { FBSnapshotVerifyView(Card()) } }
      """)
    try workspace.write(Drawing().png(), to: "Tests/ReferenceImages_64/Shop.CardTests/testOpen@2x.png")
    artifact = try Fixture()
    for name in ["TagTests/testOne.1.png", "TagTests/testTwo.1.png", "run/Shop.CardTests/failed_testOpen@2x.png"] {
      try artifact.write(failed, to: name)
    }
    try artifact.write("//- run/Shop.CardTests/{reference,diff}_testOpen@2x.png\n")
  }

  private func acceptedNames() throws -> [String] {
    try workspace.everything().filter { $0.value == failed }.keys.map(\.fileName).sorted()
  }

  @Test func bothLibrariesImagesArePairedAndAccepted() throws {
    let result = try workspace.ask(DiffRequest(failures: artifact.root))
    #expect(result.changes.map(\.owner?.title) == ["Tag/One", "Tag/Two", "Card/Open"])
    #expect(result.unpaired == [])
    #expect(workspace.command("accept", artifact.root).errors.includes("would replace 3 references"))
    #expect(try acceptedNames() == [])
    workspace.command("accept", artifact.root, "Tag/Two", "--write")
    #expect(try acceptedNames() == ["testTwo.1.png"])
    #expect(
      workspace.command("accept", artifact.root, "Tag", "Card", "--write").errors.includes("Replaced 2 references"))
    #expect(workspace.command("accept", artifact.root, "--write").errors.includes("Nothing to accept"))
    #expect(workspace.command("diff", "--failures", artifact.root, "--exit-code").status == 0)
  }

  @Test func anImageThatFitsNoReferenceOrSeveralIsLeftAlone() throws {
    try workspace.write(Drawing().png(), to: "Tests/ReferenceImages_32/Shop.CardTests/testOpen@2x.png")
    try artifact.move("TagTests", to: "NewTests")
    try artifact.write(failed, to: "a/TagTests/testOne.1.png")
    try artifact.write(Drawing().png(), to: "b/TagTests/testOne.1.png")
    try artifact.write(Array(failed.dropLast(30)), to: "a/TagTests/testTwo.1.png")
    try artifact.write(failed, to: "a/TagTests/testThree.1.png")
    let before = try workspace.everything()
    let result = workspace.command("accept", artifact.root, "--write")
    #expect(result.status == 1)
    for reason in [
      "belongs to `NewTests`", "fits 2 snapshots", "2 different images", "cut off", "is called `testThree",
    ] {
      #expect(result.errors.includes(reason), "\(result.errors)")
    }
    #expect(try workspace.everything() == before)
  }

  @Test func anArtifactMayBeUnpackedInsideTheWorkspace() throws {
    try workspace.write(failed, to: "failures/TagTests/testOne.1.png")
    #expect(workspace.command("locate", "failures/TagTests/testOne.1.png").output.hasPrefix("Tests/TagTests.swift:2:"))
    try workspace.move("failures", to: "snapshots")
    #expect(workspace.command("accept", "snapshots", "--write").errors.includes("Replaced 1 reference"))
    #expect(workspace.command("accept", ".").status == 2)
  }

  @Test func aTerminalOffersEachGroup() throws {
    try artifact.write(Drawing().painting(0..<12, 2..<9).png(), to: "TagTests/testOne.1.png")
    var answers = ["y", "what?", "s", "a", "q"][...]
    var console = Console(workingFolder: workspace.location(""), writeOutput: { _ in }, writeError: { _ in })
    console.isInteractive = true
    console.readLine = { answers.popFirst() }
    #expect(run(["accept", artifact.root], console: console) == 0)
    #expect(try acceptedNames() == ["testTwo.1.png"])
  }

  @Test(arguments: [
    "-[ShopTests.TagTests testTwo]", "TagTests.testTwo()", "ShopTests/TagTests/testTwo()", "testTwo()",
    "Test Case '-[ShopTests.TagTests testTwo]' failed (0.1 seconds).",
    "Test case 'TagTests.testTwo()' failed on 'Clone 1'",
  ])
  func aTestIsLocatedAsXcodePrintsIt(name: String) throws {
    #expect(workspace.command("locate", name).output == "Tests/TagTests.swift:3:8\n")
  }

  @Test func aCopyIsLocatedFromAnywhere() throws {
    #expect(
      workspace.command("locate", artifact.absolute("TagTests/testTwo.1.png")).output == "Tests/TagTests.swift:3:8\n")
  }
}
