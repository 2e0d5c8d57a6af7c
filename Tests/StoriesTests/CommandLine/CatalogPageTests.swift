import Basics
import StoryProtocol
import Testing

@testable import Platform
@testable import Site
@testable import stories_lsp

private let tagImage = "Tests/__Snapshots__/TagTests/testNew.1.png"
private let speck = Drawing(width: 200, height: 300).painting(90..<110, 140..<150)

extension Fixture {
  fileprivate func catalogIndex() throws -> JSON { try JSON(parsing: Array(read("site/index.json").utf8)) }

  fileprivate func onlyThumbnail() throws -> JSON {
    try catalogIndex()["stories"].elements.flatMap { $0["snapshots"].elements }.only?["thumbnail"] ?? .null
  }
}

@Suite struct CatalogPageTests {
  @Test func aGatheredStoryKeepsItsOwnAddress() throws {
    let workspace = try Fixture(shopProject)
    workspace.command("catalog", "--out", "site")
    let index = try workspace.catalogIndex()
    for story in index["stories"].elements {
      let address = try #require(story["url"].text.cut(atFirst: "#"))
      #expect(address.before == "components/\(slug(story["component"].text)).html")
      #expect(try workspace.read("site/" + address.before).includes(#"id="\#(address.after)""#))
    }
    let cart = try #require(index["components"].elements.first { $0["name"] == "CartView" })
    let page = try workspace.read("site/" + cart["url"].text)
    #expect(page.includes("CartView_Empty · "))
    #expect(page.includes("CartView_Full · "))
    #expect(page.includes(#"<a href="../components/tag.html">Tag</a>"#))
    #expect(try workspace.read("site/components/tag.html").includes("A short label."))
  }

  @Test func aThumbnailIsTrimmedAndMadeOnce() throws {
    let workspace = try Fixture(shopProject)
    try workspace.write(speck.png(), to: tagImage)
    workspace.command("catalog", "--out", "site")
    let thumbnail = try workspace.onlyThumbnail()
    #expect(thumbnail["trimmed"] == true)
    #expect(try #require(thumbnail["width"].int) < 100)
    #expect(try workspace.read("site/components/tag.html").includes(thumbnail["url"].text))
    // Only a run that does not decode the image again can take over a wrong size.
    let altered = try workspace.read("site/index.json").replacingAll(#""trimmed": true"#, with: #""trimmed": false"#)
    try workspace.write(Array(altered.utf8), to: "site/index.json")
    workspace.command("catalog", "--out", "site")
    #expect(try workspace.onlyThumbnail()["trimmed"] == false)
  }

  @Test func aDamagedOrOutdatedThumbnailIsReplaced() throws {
    let workspace = try Fixture(shopProject)
    try workspace.write(speck.png(), to: tagImage)
    workspace.command("catalog", "--out", "site")
    let file = try "site/" + workspace.onlyThumbnail()["url"].text
    try workspace.write([1, 2, 3], to: file)
    #expect(workspace.command("catalog", "--out", "site").errors.includes("1 file written, 0 removed"))
    try workspace.write(speck.painting(80..<90, 140..<150).png(), to: tagImage)
    workspace.command("catalog", "--out", "site")
    #expect(!workspace.exists(file))
    #expect(try workspace.exists("site/" + workspace.onlyThumbnail()["url"].text))
  }

  @Test func anUnreadableTestKeepsItsThumbnailAndItsFolder() throws {
    let workspace = try Fixture(shopProject)
    try workspace.write(speck.png(), to: tagImage)
    workspace.command("catalog", "--out", "site")
    let before = try workspace.read("site/index.html")
    try workspace.makeUnreadable("Tests/TagTests.swift")
    #expect(workspace.command("catalog", "--out", "site").errors.includes(" 0 removed"))
    #expect(try workspace.read("site/index.html") == before)
    workspace.command("catalog", "home", "--out", "site")
    #expect(!workspace.exists("site/components/tag.html"))
  }

  @Test func aQueryPublishesAPartAndAMistypedOneChangesNothing() throws {
    let workspace = try Fixture(shopProject + board("Main", scene("a")))
    #expect(workspace.command("catalog", "design", "--out", "site").status == 0)
    #expect(!workspace.exists("site/storyboards"))
    let mistyped = workspace.command("catalog", "desing", "--out", "site")
    #expect(mistyped.status == 1)
    #expect(mistyped.errors.includes("No story matches `desing`"))
    #expect(try workspace.catalogIndex()["stories"].elements.map { $0["component"].text } == ["Dot", "Tag"])
  }

  @Test func aPathStaysTextInASourceLink() throws {
    let workspace = try Fixture("")
    try workspace.write(Array("\n#Preview { Text(\"\") }".utf8), to: "a \"b\"#{line}?/Tag.swift")
    workspace.command("catalog", "--out", "site", "--source-url", "https://example.com/{path}?a=1&b=\"#L{line}")
    let link = #"href="https://example.com/a%20%22b%22%23%7Bline%7D%3F/Tag.swift?a=1&amp;b=&quot;#L2""#
    #expect(try workspace.read("site/components/tag.html").includes(link))
  }

  @Test(arguments: [
    "javascript:alert(1)//{path}", " JavaScript://{path}", "data:text/html,{path}", "{path}", "https://example.com/",
    "https://example.com/{path}#{row}", "https://example.com/\n{path}",
  ])
  func aBadSourceTemplateIsRefused(template: String) throws {
    let workspace = try Fixture(tagProject)
    let result = workspace.command("catalog", "--out", "site", "--source-url", template)
    #expect(result.status == 2)
    #expect(result.errors.includes("`--source-url`"))
    #expect(!workspace.exists("site"))
  }

  @Test(
    arguments: [
      ([["light", "dark"], ["light", "dark", "rtl"], ["light", "dark"], ["default"]], ["light", "dark"]),
      (
        [["default", "dark"], ["default", "dark"], ["light", "dark"], ["day", "dark"], ["a", "b"]], ["default", "dark"]
      ),
      ([["1", "2"], ["1", "2", "3"], ["default"]], []),
      ([["open", "closed"], ["red", "green"]], []),
    ] as [([[String]], [String])])
  func theSwitchOffersWhatMostStoriesShare(variants: [[String]], offered: [String]) {
    #expect(variantsShared(by: variants) == offered)
  }

  @Test(arguments: [
    ([240, 102, 3], [80, 34]), ([1170, 2532, 3], [277, 600]), ([1170, 9000, 3], [260, 2000]),
    ([2732, 400, 2], [760, 111]), ([0, 0, 0], [1, 1]),
  ])
  func aPictureHasItsSizeInPointsWhereThatFits(pixelsAndScale: [Int], shown: [Int]) {
    let size = DisplaySize(pixelWidth: pixelsAndScale[0], pixelHeight: pixelsAndScale[1], scale: pixelsAndScale[2])
    #expect([size.width, size.height] == shown)
  }
}
