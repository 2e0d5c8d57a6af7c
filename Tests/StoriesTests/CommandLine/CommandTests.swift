import Basics
import SourceModel
import StoryProtocol
import Testing

@testable import stories_lsp

@Suite struct CommandTests {
  @Test func queriesPrintWhatPipesWell() throws {
    let workspace = try Fixture(tagProject + "//- .git/HEAD\n")
    #expect(
      workspace.command("list").output == """
        Tag/SoldOut  function  2 snapshots  UI/TagStories.swift:3:21
        Tag/New      function  2 snapshots  UI/TagStories.swift:4:21

        """)
    #expect(workspace.command("locate", "New", in: "Ref").output == "../UI/TagStories.swift:4:21\n")
    #expect(
      workspace.command("locate", "test_New__dark@3x.png", in: tagFolder).output
        == "../../../UI/TagStories.swift:4:21\n")
    #expect(workspace.command("snapshots", "New", "--variant=dark").output == "\(tagFolder)/test_New__dark@3x.png\n")
    #expect(workspace.command("show", "SoldOut").output.includes("None left.\n\n    Tag(count: 0)\n"))
    #expect(workspace.command("status").output.includes("ios-snapshot-test-case  4 linked  \(tagFolder)"))
    #expect(
      workspace.command("call", "stories/show", #"{"story":"New"}"#).output
        == workspace.command("show", "New", "--json").output)
  }

  @Test func anEmptyResultSaysWhatWasSearched() throws {
    let empty = try Fixture("//- A.swift\nlet a = 1")
    let full = try Fixture(tagProject)
    let result = empty.command("list")
    #expect(result.status == 0)
    #expect(result.output == "")
    #expect(result.errors == empty.command("list").errors)
    #expect(result.errors.includes("Searched 1 Swift file for `story_` functions, `#Preview`"))
    #expect(full.command("list", "zebra").errors.includes("of 2 stories"))
    #expect(full.command("snapshots", "New", "--variant", "xs").errors.includes("it has default, dark"))
  }

  @Test func exitStatusesTellNoFromMisuse() throws {
    let workspace = try Fixture(tagProject + "//- \(tagFolder)/test_Gone__dark@3x.png")
    #expect(workspace.command("check").status == 0)
    #expect(workspace.command("show", "--help").status == 0)
    #expect(workspace.command("--version").status == 0)
    #expect(workspace.command("show", "Nope").status == 1)
    #expect(workspace.command("check", "--strict").status == 1)
    let misuses = [
      (workspace.command("lst"), "did you mean `list`?"),
      (workspace.command("list", "--jsn"), "did you mean `--json`?"),
      (workspace.command("show"), "needs STORY"),
      (workspace.command("show", "Sold", "out"), "in quotes"),
      (workspace.command("check", "--format", "xml"), "use text, xcode"),
      (workspace.command("list", "--root"), "needs a value"),
      (workspace.command("list", "--root", "none"), "not a folder"),
      (workspace.command("call", "a", "{"), "not JSON"),
      (workspace.command("--strict", "list"), "does not go with"),
      (workspace.command("call", "stories/lst"), "stories/list"),
    ]
    for (result, advice) in misuses {
      #expect(result.status == 2, "\(result)")
      #expect(result.errors.includes(advice), "\(result)")
    }
  }

  @Test func namesCannotSteerATerminal() throws {
    let workspace = try Fixture("//- A.swift\n" + #"#Preview("a\n\u{1B}[2Jb") { A() }"#)
    #expect(workspace.command("list").output.hasPrefix(#"A/a\n\u{1b}[2Jb  "#))
  }

  @Test func eachFormatEscapesByItsOwnRules() throws {
    let preview = #"#Preview("5%\n::error::[{x}]") { A() }"#
    let workspace = try Fixture()
    try workspace.write(Array("/*é*/\(preview)\n\(preview)".utf8), to: "a,b: c.swift")
    let output = { (format: String) in workspace.command("check", "--format", format).output }
    #expect(output("text").hasPrefix(#"a,b: c.swift:1:6: warning: a,b: c/5%\n::error::"#))
    #expect(
      output("xcode").lines.map { $0.withoutPrefix(workspace.root)?.cut(atFirst: ": a,b")?.before.prefix(26) }.first
        == "/a,b: c.swift:1:7: warning")
    #expect(output("xcode").lines.count == 5)
    #expect(
      output("github").hasPrefix(
        "::warning file=a%2Cb%3A c.swift,line=1,col=6,title=story-duplicate::a,b: c/5%25%0A::error::"))
    let result = try #require(
      try JSON(parsing: Array(output("sarif").utf8))["runs"].elements.only?["results"].elements.first)
    #expect(result["message"]["text"].text.includes(#"\[{{x}}\]"#))
    #expect(result["locations"].elements.only?["physicalLocation"]["artifactLocation"]["uri"] == "a%2Cb%3A%20c.swift")
  }

  @Test func everySARIFRuleIsDescribed() throws {
    #expect(Finding.Code.allCases.filter { RuleText.all[$0.rawValue] == nil } == [])
    let workspace = try Fixture(tagProject + "//- \(tagFolder)/test_Gone__dark@3x.png")
    let log = try JSON(parsing: Array(workspace.command("check", "--format", "sarif").output.utf8))
    let run = try #require(log["runs"].elements.only)
    let rule = try #require(run["tool"]["driver"]["rules"].elements.only)
    #expect(rule["shortDescription"]["text"] == "Snapshot without an owner")
    #expect(rule["fullDescription"]["text"].text.includes("is gone"))
    #expect(rule["help"]["text"].text.includes("Delete the image"))
  }

  @Test func anOptionMayComeBeforeItsCommand() throws {
    let workspace = try Fixture(board("Main", scene("a", class: "A")))
    #expect(workspace.command("--format", "dot", "storyboard", "graph").output.hasPrefix("digraph"))
    #expect(workspace.command("--format", "sarif", "storyboard", "graph").errors.includes("cannot be `sarif`"))
    #expect(workspace.command("--format", "dot", "check").status == 2)
  }

  @Test func theRealBinaryPrintsNoColourIntoAPipe() throws {
    let workspace = try Fixture(tagProject)
    let result = try Child("list", "--root", workspace.root).finish()
    #expect(result.status == 0)
    #expect(result.output.lines.count == 3)
    #expect(!result.output.includes("\u{1B}"))
    #expect(result.output.includes(workspace.absolute("UI/TagStories.swift:3:21")))
  }
}
