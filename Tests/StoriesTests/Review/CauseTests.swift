import Basics
import StoryProtocol
import Testing

@testable import stories_lsp

private func image(_ name: String) -> String { "Tests/ShopTests/__Snapshots__/\(name)Tests/testLook.1.png" }

@Suite struct CauseTests {
  private let workspace: Fixture

  init() throws {
    workspace = try Fixture(
      """
      //- Sources/Shop/Badge.swift
      struct Badge: View {
        var body: some View {
          Text("new")
            .padding(4)
        }
      }
      //- Sources/Shop/Cart.swift
      struct Cart: View { var body: some View { Badge().padding(1) } }
      struct Plain: View { var body: some View { Text("") } }
      """, drawing: ["Badge": "Badge()", "Cart": "Cart()", "Plain": "Plain()"])
    for name in ["Badge", "Cart", "Plain"] { try workspace.write(Drawing().png(), to: image(name)) }
    try workspace.commit()
    try workspace.change("Sources/Shop/Badge.swift", "padding(4)", to: "padding(8)")
    for (name, x) in [("Badge", 1), ("Cart", 5)] {
      try workspace.write(Drawing().painting(x..<x + 4, 2..<6).png(), to: image(name))
    }
    try workspace.write(Drawing().painting(1..<5, 2..<6).png(), to: image("Plain"))
  }

  @Test(arguments: [false, true]) func theUnexplainedComeFirstAndAreNeverGroupedWithTheExplained(isCommitted: Bool)
    throws
  {
    try workspace.change("Sources/Shop/Cart.swift", "padding(1)", to: "padding(2)")
    if isCommitted { try workspace.commit() }
    let result = try workspace.ask(DiffRequest(base: isCommitted ? "HEAD~.." : nil, details: true))
    #expect(result.groups.map(\.paths) == [[image("Plain")], [image("Badge"), image("Cart")]])
    #expect(result.changes.map(\.group) == [1, 2, 2])
    #expect(result.changes.map(\.isUnexplained) == [true, false, false])
    #expect(
      result.changes.map { $0.causes.map { "\($0.name):\($0.line ?? 0)" } } == [
        [], ["Badge.body:4"], ["Cart.body:1", "Badge.body:4"],
      ])
    #expect(result.edits[0].json["oldPieces"].elements.map { $0["text"].text }.joined().includes("padding(4)"))
  }

  @Test func anEditThatCannotBeTracedExplainsEverything() throws {
    try workspace.write("//- Package.resolved\n{}")
    let changes = try workspace.ask(DiffRequest()).changes
    #expect(changes.allSatisfy { !$0.isUnexplained && $0.causes.last?.path == "Package.resolved" })
  }

  @Test func theTextLeadsWithGroups() {
    #expect(
      workspace.command("diff").output == """
        1. unexplained: 4×4 px appeared  1 image
           Plain/Look  default  16 px (13.3%)

        2. 4×4 px appeared  2 images in 2 stories
           after Badge.body  Sources/Shop/Badge.swift:4
           Badge/Look  default  16 px (13.3%)
           Cart/Look   default  16 px (13.3%)

        """)
  }

  @Test func aCommentHasThePicturesOfEachGroup() throws {
    try workspace.commit()
    let commits = try workspace.shell("git rev-parse HEAD~ HEAD").lines
    let template = "https://example.com/{commit}/{path}?a=\"b\""
    let text = workspace.command("diff", "HEAD~..", "--root", "Tests", "--format", "markdown", "--image-url", template)
      .output
    for commit in commits.prefix(2) {
      #expect(text.includes("<img src=\"https://example.com/\(commit)/\(image("Badge"))?a=%22b%22\""))
    }
    #expect(
      workspace.command("diff", "HEAD~..", "--format", "markdown").output.includes(
        "- After the edit to `Badge.body`, `Badge.swift:4`"))
    #expect(workspace.command("diff", "--image-url", "https://example.com/").status == 2)
    let inActions = try Child(
      executable: "/usr/bin/env",
      [
        "GITHUB_SERVER_URL=https://example.com", "GITHUB_REPOSITORY=a/b", Child.executable, "diff", "HEAD~..",
        "--format", "markdown", "--root", workspace.root,
      ])
    #expect(inActions.finish().output.includes("https://example.com/a/b/blob/\(commits[1])/\(image("Plain"))?raw=true"))
  }

  @Test func aCommentKeepsNamesAsTextAndFitsItsLimit() throws {
    var result = DiffRequest.Result(base: "a", head: "b", changes: [], unpaired: [], notes: [])
    for number in 0..<3000 {
      let name = "@team | `x` <b>\n\(number)"
      let owner = ChangeOwner(story: name, component: "Tag", name: name, label: "dark", location: nil, details: nil)
      var change = ChangeInfo(
        path: "a.png", oldPath: nil, status: .changed, owner: owner, changedPixels: nil, box: nil, before: nil,
        after: nil,
        scale: nil, note: nil, sources: ChangeSources(before: nil, after: nil))
      change.group = number
      result.changes.append(change)
      result.groups.append(
        GroupInfo(
          id: number, summary: "#000001 became #000002, x", isUnexplained: false,
          committed: CommittedVersions(before: nil, after: nil)))
    }
    let text = ChangeMarkdown(result: result, list: ChangeList(result), urls: nil).text
    #expect(text.hasPrefix("### Snapshots: 3000 changed, in 3000 stories"))
    #expect(text.includes(#"- In `` Tag/@team | `x` <b>\n0 `` (`dark`)"#))
    #expect(text.includes("`#000001` became `#000002`, x"))
    #expect(text.utf8.count < 65_536)
    #expect(text.includes("more groups; `--out` shows them all"))
  }
}
