import Basics
import StoryProtocol
import Testing

@Suite struct ImageLogTests {
  private let workspace: Fixture
  private let folder = "Tests/__Snapshots__/TagTests"

  init() throws {
    workspace = try recordedTags("Old", "Other")
    try workspace.record("Old", Drawing().png())
    try workspace.commit()
    try workspace.record("Old", Drawing(height: 14).png())
    try workspace.commit()
    try workspace.writeTagTests(["New", "Other"])
    try workspace.move("\(folder)/testOld.1.png", to: "\(folder)/testNew.1.png")
    try workspace.commit()
    try workspace.record("New", Drawing(height: 14).png(.rgb))
    try workspace.commit()
    try workspace.record("New", Drawing().png())
    try workspace.shell("git commit -qam 'Undo <b>it</b>'")
  }

  private func summaries(_ request: HistoryRequest) throws -> [[String]] {
    try workspace.ask(request).versions.map { $0.groups.map(\.summary) }
  }

  @Test func itFollowsARenameAndFoldsNoise() throws {
    let expected = [["4 px shorter"], [], ["renamed"], ["4 px taller"], ["added"]]
    #expect(try summaries(HistoryRequest(story: "New")) == expected)
    #expect(try summaries(HistoryRequest(image: "\(folder)/testNew.1.png")) == expected)
    #expect(try summaries(HistoryRequest(view: "Tag")).last == ["added", "added"])
    let text = workspace.command("history", "testNew.1.png", "--limit", "2")
    #expect(text.output.lines[0].hasSuffix("  Undo <b>it</b>  t"))
    #expect(text.output.includes("renamed, was \(folder)/testOld.1.png") && !text.output.includes("taller"))
    #expect(text.errors.includes("1 commit with no visible change") && text.errors.includes("raise `--limit`"))
  }

  @Test(arguments: ["", "Shop"]) func aMergeThatRecordedAgainIsAVersion(root: String) throws {
    if !root.isEmpty { try workspace.shell("mkdir Shop; git mv Tests Shop; git commit -qm move") }
    let image = (root.isEmpty ? "" : root + "/") + "\(folder)/testNew.1.png"
    try workspace.shell("git checkout -qb side")
    try workspace.write(Drawing(height: 11).png(), to: image)
    try workspace.shell("git commit -qam side; git checkout -q -")
    try workspace.write(Drawing(height: 12).png(), to: image)
    try workspace.shell("git commit -qam main; git merge -q side || true")
    try workspace.write(Drawing(height: 17).png(), to: image)
    try workspace.shell("git commit -qam merged")
    let lines = workspace.command("history", "New", "--root", workspace.root + "/" + root).output.lines
    #expect(lines.first?.includes("merged") == true && lines[1].includes("5 px taller"))
  }

  @Test func theHistoryOfAViewNamesItsStories() throws {
    #expect(workspace.command("history", "Tag").output.lines[1].includes("4 px shorter  Tag/New"))
  }

  @Test func aFolderThatMovedWhileItWasRecordedAgainIsFollowed() throws {
    try workspace.record("New", Drawing(width: 15).png())
    try workspace.shell("mkdir Shop; mv Tests Shop")
    try workspace.commit()
    #expect(try summaries(HistoryRequest(story: "New")).prefix(2) == [["3 px wider"], ["4 px shorter"]])
  }

  @Test func aReportHasEachVersionUnderItsOwnName() throws {
    #expect(workspace.command("history", "Tag", "--out", "out").status == 0)
    #expect(try workspace.everything().keys.count { $0.hasPrefix("out/images/") && $0.includes(".after.") } == 6)
    #expect(!(try workspace.read("out/assets/changes.js").includes(workspace.root)))
  }

  @Test func whatHasNoHistoryGetsAReason() throws {
    #expect(workspace.command("history", "Nwe").errors.includes("Tag/New"))
    #expect(workspace.command("history", "New", "--limit", "0").status == 2)
    #expect(workspace.error("stories/history")?.message.includes("Give one of") == true)
    try workspace.shell("git clone -q --depth 1 file://$PWD .shallow")
    #expect(workspace.command("history", "New", "--root", ".shallow").errors.includes("--unshallow"))
    try workspace.remove(".git")
    #expect(workspace.command("history", "New").errors.includes("in no git repository"))
  }
}
