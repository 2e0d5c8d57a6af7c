import Basics
import Pictures
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon

let markdownClient: JSON = ["textDocument": ["hover": ["contentFormat": ["markdown", "plaintext"]]]]

private let marked = tagProject.replacingAll("story_SoldOut", with: "story_‸SoldOut")

extension Fixture {
  @discardableResult
  func startShowingImages() throws -> Fixture {
    try start(capabilities: markdownClient, options: ["hoverImages": true, "watch": "off"])
  }
}

/// The source and the width of each picture.
func pictures(in hover: String?) -> [(source: String, width: Int?)] {
  (hover ?? "").replacingAll("![", with: "\u{1}").pieces("\u{1}").dropFirst().compactMap {
    $0.cut(atFirst: "](")?.after.cut(atFirst: ")")?.before.cut(atLast: "\\|width=").map {
      ($0.before, $0.after.asNumber)
    }
  }
}

@Suite struct HoverTests {
  @Test func aPlainClientGetsTextWithPaths() throws {
    #expect(
      try Fixture(marked).hovers() == [
        """
        Tag/SoldOut · story · 2 snapshots

        None left.

        - default: \(tagFolder)/test_SoldOut__default@3x.png · 240×102 px @3x
        - dark: \(tagFolder)/test_SoldOut__dark@3x.png · 240×102 px @3x
        """
      ])
  }

  @Test func picturesGoOnlyToClientsThatAskAndAreAtPointSize() throws {
    let text = try #require(try Fixture(marked).start(capabilities: markdownClient).hovers()[0])
    #expect(text.includes("`\(tagFolder)/test_SoldOut__dark@3x.png`"))
    #expect(!text.includes("]("))
    #expect(!text.includes("|"))
    let shown = pictures(in: try Fixture(marked).startShowingImages().hovers()[0])
    #expect(shown.map(\.source) == Array(repeating: "data:image/png;base64," + base64(png()), count: 2))
    #expect(shown.map(\.width) == [80, 80])
  }

  @Test func aLargeImageIsACopyThatChangesWithIt() throws {
    let workspace = try Fixture(marked).startShowingImages()
    var copies: [AbsolutePath] = []
    for filler: UInt8 in [1, 2] {
      let image = png(width: 1170, height: 2532, padding: 3 << 20, filler: filler)
      try workspace.write(image, to: "\(tagFolder)/test_SoldOut__default@3x.png")
      let hover = try workspace.hovers()[0]
      let picture = try #require(pictures(in: hover).first)
      let path = try #require(AbsolutePath(uri: picture.source))
      #expect(try FileSystem.read(path).bytes == image)
      #expect(!path.isInside(workspace.location("")))
      #expect(hover?.count ?? .max < 100_000)
      #expect(picture.width == 220)
      FileSystem.remove(path)
      copies.append(path)
    }
    #expect(copies[0] != copies[1])
  }

  @Test func theCacheOfCopiesIsBounded() throws {
    let workspace = try Fixture("//- {0,1,2}{0,1,2,3,4,5,6,7,8,9}{0,1,2,3,4,5,6,7,8,9}.png")
    let cache = ImageCache(folders: [workspace.location("cache")])
    for entry in try FileSystem.entries(of: workspace.location("")) {
      let original = ImageCache.Original(
        path: workspace.location(entry.name), pixels: PixelSize(width: 1, height: 1), scale: 1)
      #expect(cache.images(of: [original])[0]?.file != nil)
    }
    #expect(try FileSystem.entries(of: workspace.location("cache")).count == ImageCache.fileLimit)
  }

  @Test func aPointerAndACorruptFileSaySo() throws {
    let workspace = try Fixture(
      marked + "//- \(tagFolder)/test_SoldOut__dark@3x.png\n\(lfsPointer)\n//- \(tagFolder)/test_SoldOut__xs@3x.png\nx")
    let hover = try #require(try workspace.startShowingImages().hovers()[0])
    #expect(pictures(in: hover).count == 1)
    #expect(hover.includes("recorded, not downloaded"))
    #expect(hover.includes("corrupt"))
  }

  @Test func aComponentShowsItsStoriesAnywhereAndAllElseIsNull() throws {
    let workspace = try Fixture(
      tagProject + """
        //- Shelf.swift
        let a = T‸ag(count: 1), b = TagStories.story_N‸ew()
        let ‸tag = "T‸ag"  // T‸ag
        ‸
        """)
    let hovers = try workspace.startShowingImages().hovers()
    #expect(hovers.map { pictures(in: $0).count } == [4, 2, 0, 0, 0, 0])
    #expect(hovers[0]?.includes("```swift\nTag(count: 0)\n```") == true)
    #expect(hovers[1]?.hasPrefix("**Tag/New**") == true)
    #expect(hovers.dropFirst(2).allSatisfy { $0 == nil })
  }

  @Test func sourceTextCannotInjectMarkup() throws {
    let workspace = try Fixture(
      #"""
      //- Tag.swift
      /// [run](command:evil) ![a](https://example.com/a.png) <img src=x> www.example.com `a` `
      /// ```
      #Preview("](command:x)\n# **b**|") { Tag("```\n[a](command:y)") }
      let tag = T‸ag()
      """#)
    let hover = try #require(try workspace.start(capabilities: markdownClient).hovers()[0])
    #expect(
      hover.lines == [
        "**Tag** · 1 story", "", #"**\](command:x) # \*\*b\*\*\|** · `Tag.swift:3`"#, "",
        #"\[run\](command:evil) !\[a\](https\://example.com/a.png) \<img src=x\> www\.example.com \`a\` \`"#,
        #"\`\`\`"#, "",
        "````swift", #"Tag("```\n[a](command:y)")"#, "````",
      ])
  }
}

@Suite struct NavigationTests {
  @Test func mentionsOfStoriesImagesAndComponentsLeadToStories() throws {
    let workspace = try Fixture(
      tagProject + """
        //- Notes.swift
        TagStories.story_‸New()
        open("Tag/Sold‸Out")  // see test_New__da‸rk@3x.png.
        // failed_test_SoldOut__da‸rk@3x.png and story_‸New
        let tag = ‸Tag(), other = "N‸ew", x = ‸y
        """)
    let soldOut = "UI/TagStories.swift:3"
    let new = "UI/TagStories.swift:4"
    #expect(try workspace.jumps() == [[new], [soldOut], [new], [soldOut], [new], [soldOut, new], [], []])
  }

  @Test func symbolsListStories() throws {
    let workspace = try Fixture(tagProject)
    #expect(
      try workspace.request("workspace/symbol", ["query": "tgsold"]).elements.map { $0["name"] } == ["Tag/SoldOut"])
    let params: JSON = ["textDocument": ["uri": workspace.uri("UI/TagStories.swift").json]]
    #expect(
      try workspace.request("textDocument/documentSymbol", params).elements.map { $0["name"] } == ["SoldOut", "New"])
    let nested = try Fixture(tagProject)
    try nested.start(capabilities: ["textDocument": ["documentSymbol": ["hierarchicalDocumentSymbolSupport": true]]])
    let tree = try nested.request(
      "textDocument/documentSymbol", ["textDocument": ["uri": nested.uri("UI/TagStories.swift").json]])
    #expect(tree.elements.only?["children"].elements.map { $0["name"] } == ["SoldOut", "New"])
  }

  @Test func lensesAndActionsOpenSnapshots() throws {
    let workspace = try Fixture(tagProject).start(capabilities: ["window": ["showDocument": ["support": true]]])
    let document: JSON = ["uri": workspace.uri("UI/TagStories.swift").json]
    let lenses = try workspace.request("textDocument/codeLens", ["textDocument": document]).elements
    #expect(lenses.map { $0["command"]["title"] } == ["2 snapshots", "2 snapshots"])
    let actions = try workspace.request(
      "textDocument/codeAction", ["textDocument": document, "range": lenses[1]["range"]]
    ).elements
    #expect(
      actions.map { $0["title"] } == ["Open 2 snapshots of Tag/New", "Open snapshot: default", "Open snapshot: dark"])
    try workspace.request("workspace/executeCommand", lenses[0]["command"])
    try workspace.request("workspace/executeCommand", actions[2])
    #expect(
      workspace.sent("window/showDocument").map { URI.path(of: $0["uri"].text)?.stem } == [
        "test_SoldOut__default@3x", "test_SoldOut__dark@3x", "test_New__dark@3x",
      ])
  }

  @Test func aStoryIsFoundByIdTitleOrNameAndErrorsHelpToChoose() throws {
    let workspace = try Fixture(tagProject + "//- Card.swift\n#Preview(\"New\") { Card() }")
    for name in ["UI/TagStories.swift#Tag/SoldOut", "Tag/SoldOut", "SoldOut", "soldout"] {
      #expect(try workspace.show(name).title == "Tag/SoldOut")
    }
    #expect(
      workspace.error("stories/show", ["story": "New"])?.message.lines.dropFirst() == ["  Card/New", "  Tag/New"])
    #expect(workspace.error("stories/show", ["story": "Tag/SoldOt"])?.message.lines[1] == "  Tag/SoldOut")
    let count = { (params: JSON) in try workspace.request("stories/list", params)["stories"].elements.count }
    #expect(
      try [count(["query": "new TAG"]), count(["component": "Tag"]), count(["uri": "file:///none"])] == [1, 2, 0])
  }
}
