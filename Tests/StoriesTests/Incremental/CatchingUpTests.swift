import Basics
import Platform
import StoryProtocol
import Testing

/// Changes that are easily missed by a server which keeps what it knows.
@Suite struct CatchingUpTests {
  private let tag = "//- App/Tag.swift\nstruct Tag: View {}\n" + tagTests(plainTest("testTag"))

  private func report(_ path: String, in workspace: Fixture) throws {
    try workspace.notify(
      "workspace/didChangeWatchedFiles", ["changes": [["uri": workspace.uri(path).json, "type": 1]]])
  }

  @Test func anUndoneRenameLeavesAStoryboardsClassFound() throws {
    let scene = #"<viewController id="a" customClass="Ho‸me" customModule="App" sceneMemberID="viewController"/>"#
    let workspace = try Fixture(
      """
      //- App/Main.storyboard
      <document type="com.apple.InterfaceBuilder3.CocoaTouch.Storyboard.XIB" initialViewController="a">
      <scenes><scene sceneID="s"><objects>\(scene)</objects></scene></scenes></document>
      //- App/Home.swift
      class Home: UIViewController {}
      #Preview { Home() }
      """)
    try workspace.open("App/Home.swift")
    #expect(try workspace.jumps() == [["App/Home.swift:1"]])
    try workspace.edit("App/Home.swift", (0, 10), (0, 10), "x")
    try workspace.request("stories/views")
    try workspace.edit("App/Home.swift", (0, 10), (0, 11), "")
    #expect(try workspace.jumps() == [["App/Home.swift:1"]])
  }

  @Test func aDeadImagesDiagnosticFollowsSilencesSettingsAndItsFolder() throws {
    let workspace = try Fixture(tag + "\(tagSnapshots)/{testTag,testOld}.1.png")
    /// The severities that each image was sent.
    func sent(after files: String) throws -> [String] {
      workspace.received = []
      try workspace.write(files)
      try workspace.request("stories/sync")
      return workspace.sent("textDocument/publishDiagnostics").filter { $0["uri"].text.hasSuffix(".png") }.map {
        "\($0["uri"].text.fileName) \($0["diagnostics"].elements.compactMap { $0["severity"].int })"
      }
    }
    #expect(try sent(after: "") == ["testOld.1.png [2]"])
    #expect(try sent(after: "//- App/More.swift\n#Preview { Tag() }") == [])
    #expect(
      try sent(after: "//- App/More.swift\n// stories-lsp:ignore snapshot-orphan *Old*.png") == ["testOld.1.png []"])
    #expect(try sent(after: "//- App/More.swift\n") == ["testOld.1.png [2]"])
    #expect(try sent(after: "//- .stories.yaml\nchecks: {snapshot-orphan: error}") == ["testOld.1.png [1]"])
    // With an image missing beside it, the same finding comes by the other way.
    #expect(
      try sent(after: tagTests(plainTest("testTag") + "\n" + plainTest("testA") + "\n" + plainTest("testB"))) == [])
    #expect(try sent(after: tagTests(plainTest("testTag"))) == [])
    let removed: JSON = [["uri": workspace.uri("").json, "name": ""]]
    try workspace.notify("workspace/didChangeWorkspaceFolders", ["event": ["added": [], "removed": removed]])
    #expect(try sent(after: "") == ["testOld.1.png []"])
  }

  @Test func settingsInANewFolderAreRead() throws {
    let workspace = try Fixture("//- A.swift\nfunc demo_One() -> some View { A() }")
    try workspace.start(options: ["watch": "off", "config": "tools/stories.yaml"])
    try workspace.request("stories/sync")
    try workspace.write("//- tools/stories.yaml\nchecks: {story-duplicate: off}")
    try report("tools", in: workspace)
    #expect(try workspace.findings() == [])
  }

  @Test func anImageThatComesBackIsNotCorrupt() throws {
    let image = "Tests/__Snapshots__/TagTests/testTag.1.png"
    let workspace = try Fixture(tag + "//- \(image)")
    #expect(try workspace.links() == ["Tag/Tag: default"])
    try workspace.remove(image)
    _ = try workspace.check()
    try workspace.write("//- \(image)")
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == [])
  }

  @Test func aNewFolderThatCompletesALinkPutsOrphansInDoubt() throws {
    let workspace = try Fixture(tag + "\(tagSnapshots)/{testTag,testOld}.1.png")
    try workspace.link("Tests/Kit", to: "../Shared/node_modules/kit")
    #expect(try workspace.findings() == ["snapshot-orphan testOld.1.png"])
    try workspace.write("//- Shared/node_modules/kit/More.swift\nlet a = 1")
    try report("Shared", in: workspace)
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [("App/Caf\u{E9}.swift", "App/Cafe\u{301}.swift", ""), ("Caf\u{E9}", "Cafe\u{301}", "/A.swift")])
  func aPathInAnotherUnicodeFormKeepsItsStory(old: String, new: String, rest: String) throws {
    let workspace = try Fixture("//- \(old)\(rest)\nstruct Tag: View {}\n#Preview { Tag() }")
    try workspace.request("stories/views")
    try workspace.move(old, to: new)
    try workspace.request("stories/sync")
    #expect(try workspace.stories().map { Array($0.path.utf8) } == [Array((new + rest).utf8)])
    #expect(try workspace.request("stories/views")["views"].elements.map { $0["stories"].elements.count } == [1])
  }
}
