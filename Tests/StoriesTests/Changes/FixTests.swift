import Basics
import StoryProtocol
import Testing

private let folder = "Tests/__Snapshots__/TagTests"
private let living =
  tagTests(plainTest("testOne") + "\n" + plainTest("testTwo")) + "//- \(folder)/test{One,Two}.1.png\n"

@Suite struct FixTests {
  @Test func onlyWhatIsReportedAndRestorableIsRemoved() throws {
    let workspace = try Fixture(
      tagTests(["One", "Two", "Gone", "Changed", "Silenced"].map { plainTest("test" + $0) }.joined(separator: "\n"))
        + """
        //- \(folder)/test{One,Two,Gone,Changed,Silenced}.1.png
        //- Tests/__Snapshots__/{OldTests/testOld.1,Unknown/picture}.png
        //- Tests/OldTests.swift
        class OldTests: XCTestCase { \(plainTest("testOld")) }
        //- Note.swift
        // stories-lsp:ignore snapshot-orphan testSilenced.1.png
        """)
    try workspace.commit()
    try workspace.write(living)
    try workspace.remove("Tests/OldTests.swift")
    try workspace.write("//- \(folder)/testNew.1.png")
    try workspace.write(png(filler: 1), to: "\(folder)/testChanged.1.png")
    let before = try workspace.everything()
    let plan = try workspace.ask(FixRequest())
    #expect(plan.removed.map(\.path.fileName) == ["testOld.1.png", "testGone.1.png"])
    #expect(plan.kept.map(\.path.fileName) == ["testChanged.1.png", "testNew.1.png"])
    #expect(plan.unknown == 1)
    #expect(try workspace.everything() == before)
    #expect(workspace.command("fix", "--write").status == 1)
    #expect(!workspace.exists("Tests/__Snapshots__/OldTests"))
    #expect(workspace.command("fix", "--write", "--force").status == 0)
    let left = try workspace.everything().keys.filter { $0.hasSuffix(".png") }.map(\.fileName).sorted()
    #expect(left == ["picture.png", "testOne.1.png", "testSilenced.1.png", "testTwo.1.png"])
  }

  @Test func anImageThatIsOnlyStagedIsKept() throws {
    let workspace = try Fixture(living)
    try workspace.commit()
    try workspace.write("//- \(folder)/testGone.1.png")
    try workspace.shell("git add -A")
    #expect(try workspace.ask(FixRequest()).kept.map(\.path.fileName) == ["testGone.1.png"])
  }

  @Test func nothingIsRemovedForAnUnsavedEdit() throws {
    let workspace = try Fixture(living)
    try workspace.commit()
    let saved = try workspace.read("Tests/TagTests.swift")
    let edited = saved.replacingAll(plainTest("testTwo"), with: "")
    try workspace.open("Tests/TagTests.swift", edited)
    #expect(try workspace.findings() == ["snapshot-orphan testTwo.1.png"])
    #expect(try workspace.ask(FixRequest(write: true, force: true)).notes.only?.includes("unsaved") == true)
    #expect(workspace.exists("\(folder)/testTwo.1.png"))
    try workspace.write(Array(edited.utf8), to: "Tests/TagTests.swift")
    #expect(try workspace.ask(FixRequest()).removed.map(\.path.fileName) == ["testTwo.1.png"])
  }

  @Test func aCheckThatIsOffIsNotFixed() throws {
    let workspace = try Fixture(living + "//- \(folder)/testGone.1.png")
    #expect(workspace.command("fix").errors.includes("is in no git repository"))
    #expect(workspace.command("fix", "--force").output == "remove  \(folder)/testGone.1.png\n")
    try workspace.write("//- .stories.yaml\nchecks: {snapshot-orphan: off}")
    #expect(workspace.command("fix", "--force", "--write").errors == "Nothing to do.\n")
  }

  @Test(arguments: RenameCase.all)
  func withoutHistoryNothingIsMoved(project: RenameCase) throws {
    let others = ["Plain", "Wide", "Tall", "Round", "Small"]
    let workspace = try Fixture(project.files(["Old"] + others))
    let renamed = try Fixture(project.files(["Fresh"] + others)).everything()
    for case (let path, let bytes?) in renamed where path.hasSuffix(".swift") { try workspace.write(bytes, to: path) }
    let before = try workspace.everything()
    #expect(workspace.command("fix", "--write").output.hasPrefix("keep "))
    #expect(try workspace.everything() == before)
  }

  @Test func aMergeConflictHidesNoOwner() throws {
    let marker = { (sign: String) in String(repeating: sign, count: 7) }
    let conflict = [marker("<") + " ours", plainTest("testTwo"), marker("="), marker(">") + " theirs"]
    let workspace = try Fixture(living)
    try workspace.write(tagTests(([plainTest("testOne")] + conflict).joined(separator: "\n")))
    let plan = try workspace.ask(FixRequest(force: true))
    #expect(plan.removed == [])
    #expect(plan.unknown == 1)
  }

  @Test func codeDecidesWhoseAnImageIs() throws {
    let images = "//- Tests/__Snapshots__/PreviewTests.generated"
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      #Preview("Small") { Tag(1) }
      #Preview("Medium") { Tag(2) }
      //- App/Card.swift
      #Preview { Card() }
      #Preview("Wide") { Card(1) }
      #Preview("Tall") { Card(2) }
      \(images)/{Small,Medium,Card_0,Wide,Tall}.1.png
      """)
    try workspace.commit()
    try workspace.write("//- App/Tag.swift\n#Preview(\"Medium\") { Tag(1) }\n#Preview(\"Large\") { Tag(2) }")
    let shifted = workspace.command("fix")
    #expect(shifted.output == "")
    #expect(shifted.errors.includes("Small.1.png is left"))
    try workspace.write(
      "//- App/Tag.swift\n#Preview(\"Medium\") { Tag(2) }\n//- App/Cart.swift\n#Preview(\"Empty\") { Cart() }")
    #expect(workspace.command("fix").output.hasPrefix("remove  "))
    try workspace.shell("git checkout -q .; rm App/Cart.swift; git mv App/Card.swift App/Chip.swift")
    #expect(workspace.command("fix").output.hasSuffix("/Card_0.1.png -> Chip_0.1.png\n"))
  }

  @Test func anEditorGetsTheMovesAsAnEdit() throws {
    let workspace = try Fixture(living)
    try workspace.commit()
    try workspace.write(tagTests(plainTest("testOne") + "\n" + plainTest("testThree")))
    try workspace.start(capabilities: ["workspace": ["workspaceEdit": ["resourceOperations": ["rename", "delete"]]]])
    func actions(onLine line: Int) throws -> [CodeAction] {
      let place = Position(line: line, character: 0)
      return try workspace.ask(
        CodeActionRequest(
          range: LSPRange(start: place, end: place), uri: workspace.uri("Tests/TagTests.swift"),
          context: .init(only: ["quickfix"])))
    }
    let edit = try #require(
      WorkspaceEdit(
        changes: [
          .move(from: workspace.uri("\(folder)/testTwo.1.png"), to: workspace.uri("\(folder)/testThree.1.png"))
        ], for: ClientCapabilities(fileOperations: ["rename"])))
    #expect(
      try actions(onLine: 3) == [
        .edit(title: "Move 1 snapshot from testTwo to TagTests/testThree", kind: .quickFix, edit)
      ])
    #expect(try actions(onLine: 2) == [])
  }
}
