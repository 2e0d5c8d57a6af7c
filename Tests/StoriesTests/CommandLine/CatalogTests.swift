import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform
@testable import Site
@testable import stories_lsp

extension Fixture {
  fileprivate func files(in folder: String) throws -> [String: [UInt8]] {
    let paths = try FileManager.default.subpathsOfDirectory(atPath: absolute(folder))
    return Dictionary(
      uniqueKeysWithValues: paths.compactMap { path in
        (try? FileSystem.read(location("\(folder)/\(path)"))).map { (path, $0.bytes) }
      })
  }

  fileprivate func catalogStories() throws -> [JSON] {
    try JSON(parsing: Array(read("site/index.json").utf8))["stories"].elements
  }
}

@Suite struct CatalogTests {
  @Test func theSameInputGivesTheSameBytesAndARerunWritesOnlyChanges() throws {
    let one = try Fixture(tagProject)
    let other = try Fixture(tagProject)
    #expect(one.command("catalog", "--out", "site").status == 0)
    #expect(other.command("catalog", "--out", "site").status == 0)
    #expect(try one.files(in: "site") == other.files(in: "site"))
    #expect(one.command("catalog", "--out", "site").errors.includes("0 files written, 0 removed"))
    try one.write(png(filler: 1), to: "\(tagFolder)/test_New__dark@3x.png")
    #expect(one.command("catalog", "--out", "site").errors.includes("1 file written, 0 removed"))
    #expect(try one.status()["counts"]["images"] == 4)
  }

  @Test func theIndexLeadsToPagesAnchorsAndImages() throws {
    let workspace = try Fixture(tagProject + "//- \(tagFolder)/test_SoldOut__dark@3x.png\n\(lfsPointer)")
    #expect(workspace.command("catalog", "--out", "site").errors.includes("git lfs pull"))
    let story = try workspace.catalogStories()[0]
    #expect(story["url"] == "components/tag.html#sold-out")
    #expect(story["snippet"] == "Tag(count: 0)")
    #expect(story["snapshots"].elements.map { $0["url"].string.map { workspace.exists("site/" + $0) } } == [true, nil])
    let page = try workspace.read("site/components/tag.html")
    #expect(page.includes(#"id="sold-out""#))
    #expect(page.includes(#"width="80" height="34""#))
    #expect(page.includes("not downloaded"))
  }

  @Test func onlyItsOwnFilesAreRemovedOrReplaced() throws {
    let workspace = try Fixture(tagProject + "//- docs/notes.md\nmine")
    #expect(workspace.command("catalog", "--out", "docs").status == 2)
    #expect(try workspace.files(in: "docs").count == 1)
    workspace.command("catalog", "--out", "site")
    try workspace.remove("UI")
    try workspace.write("//- site/{CNAME,components/card.html}\nmine\n//- Card.swift\n#Preview { Card() }")
    #expect(workspace.command("catalog", "--out", "site").errors.includes("card.html is in the way"))
    try workspace.move("site/components/card.html", to: "site/components/mine.html")
    #expect(workspace.command("catalog", "--out", "site").errors.includes("5 removed"))
    #expect(workspace.exists("site/CNAME"))
    #expect(workspace.exists("site/components/mine.html"))
    #expect(!workspace.exists("site/components/tag.html"))
    #expect(!workspace.exists("site/images"))
  }

  @Test func aLinkInsideOrANewerFormatIsRefused() throws {
    let workspace = try Fixture(tagProject + "//- keep/a.txt\nmine\n//- site/.stories-catalog\n{\"format\": 1}")
    try workspace.link("site/images", to: "../keep")
    #expect(workspace.command("catalog", "--out", "site").errors.includes("symbolic link"))
    #expect(try workspace.files(in: "keep").count == 1)
    try workspace.write("//- site/.stories-catalog\n{\"format\": 2}")
    #expect(workspace.command("catalog", "--out", "site").errors.includes("newer"))
  }

  @Test func aPartNamesNothingThatItLeavesOut() throws {
    let workspace = try Fixture(
      """
      //- Kit/Pot.swift
      struct Pot: View { var body: some View { Rim() } }
      struct Rim: View {}
      #Preview { Pot() }
      //- Unreleased/Merger.swift
      struct Merger: View { var body: some View { Pot() } }
      #Preview { Merger() }

      """ + board("Kit/Main", reference("r", to: "Merger")) + board("Unreleased/Merger", initial: "a", scene("a")))
    func namesMerger() throws -> Bool {
      try workspace.files(in: "site").contains { ($0.key + String(utf8: $0.value)).lowercased().includes("merger") }
    }
    workspace.command("catalog", "--out", "site")
    #expect(try namesMerger())
    workspace.command("catalog", "Kit", "--out", "site")
    #expect(try !namesMerger())
    #expect(try workspace.read("site/components/pot.html").includes("Rim"))
  }

  @Test func whatAKilledRunLeftIsCleared() throws {
    let draft = ".0123456789abcdef-\(Int32.max).tmp"
    let workspace = try Fixture(tagProject + "//- site/\(draft)\n{")
    #expect(workspace.command("catalog", "--out", "site").status == 0)
    let whole = try workspace.files(in: "site")
    #expect(whole[draft] == nil)
    try workspace.write("//- site/{images,components}/\(draft)\nhalf")
    #expect(workspace.command("catalog", "--out", "site").status == 0)
    #expect(try workspace.files(in: "site") == whole)
  }

  @Test func aSourceThatCannotBeReadIsNamedAndKeepsItsPages() throws {
    let workspace = try Fixture(
      tagProject + "//- .stories.yaml\nchecks: {file-skipped: off}\n" + board("Main", scene("a")))
    workspace.command("catalog", "--out", "site")
    let before = try workspace.files(in: "site")
    let source = try workspace.stories()[0].path
    try workspace.makeUnreadable(source)
    try workspace.makeUnreadable("Main.storyboard")
    let result = workspace.command("catalog", "--out", "site")
    #expect(result.errors.includes("\(source): warning: not read"))
    #expect(result.errors.includes("Main.storyboard: warning: not read"))
    let after = try workspace.files(in: "site")
    #expect(Set(after.keys) == Set(before.keys))
    #expect(after["components/tag.html"] == before["components/tag.html"])
    #expect(after["index.json"] == before["index.json"])
  }

  @Test func aFolderInFormatOneIsTakenOver() throws {
    let workspace = try Fixture(
      tagProject + """
        //- site/.stories-catalog
        {"format": 1, "files": ["index.html", "components/gone.html"]}
        //- site/{index,components/gone}.html
        <link rel="stylesheet" href="assets/catalog.css">
        """)
    #expect(workspace.command("catalog", "--out", "site").errors.includes("1 removed"))
  }

  @Test func namesStayTextAndNeverShareAFile() throws {
    let names = [
      "Tag", "tag", "TAG", "T ag", "../../x", "</script><b>", "売り切れ", "index", String(repeating: "x", count: 400),
    ]
    let source = names.map {
      "book.addScenarios(of: \"\($0)\") { Scenario(\"\($0)\", layout: .fill) { Text(\"\($0)\") } }"
    }
    let workspace = try Fixture("//- A.swift\n" + source.joined(separator: "\n"))
    workspace.command("catalog", "--out", "site")
    let pages = try workspace.files(in: "site/components")
    #expect(Set(pages.keys.map { $0.lowercased() }).count == names.count)
    #expect(pages.values.allSatisfy { !String(utf8: $0).includes("<b>") })
  }

  @Test func snippetsAreColouredByTokens() {
    #expect(
      HTML(highlighting: "let a = Tag(\"<\\(1)\").b // c & d").text
        == #"<span class="keyword">let</span> a = <span class="type">Tag</span>(<span class="string">&quot;&lt;\(</span>"#
        + #"<span class="number">1</span><span class="string">)&quot;</span>).<span class="member">b</span> "#
        + #"<span class="comment">// c &amp; d</span>"#)
  }

  @Test func watchingRebuildsTheSite() throws {
    let workspace = try Fixture(tagProject)
    let child = try Child("catalog", "--watch", "--root", workspace.root, "--out", workspace.absolute("site"))
    #expect(eventually { workspace.exists("site/components/tag.html") })
    try workspace.write("//- Card.swift\n#Preview { Card() }")
    #expect(eventually { workspace.exists("site/components/card.html") })
    withExtendedLifetime(child) {}
  }
}

@Suite struct DocCommentTests {
  @Test(arguments: [
    ("Use it:\n\n    let a = Tag()\n    a.show()", "<pre><code>let a = Tag()\na.show()\n</code></pre>"),
    ("- one\n- `two`", "<li><code>two</code></li>"), ("# Use", "<h3>Use</h3>"),
    ("An Array<Int>\nof <b>tags", "<p>An Array&lt;Int&gt; of &lt;b&gt;tags</p>"),
    ("<script>alert(1)</script>", "&lt;script&gt;"), ("[go](javascript:alert(1))", #"<a href="">go</a>"#),
    ("![logo](https://example.com/a.png)", #"<a href="https://example.com/a.png">logo</a>"#),
  ])
  func markdownIsRenderedAndTheRestStaysText(comment: String, expected: String) {
    #expect(HTML(documentation: comment).text.includes(expected))
  }
}
