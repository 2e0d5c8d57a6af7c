import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace
import Testing

/// Each `§` stands for a number.
private let template = """
  //- .stories.yaml
  snapshots: [{pattern: "Shots/{story}-{variant}.jpg"}]
  //- Shop/.prefire.yml
  test_configuration:
    - target: Shop
    - required_os: §
    - snapshot_devices: [iPhone §]
  //- Shop/Tag.swift
  /// A tag of §.
  #Preview { Tag() }
  #Preview("Sold", traits: .fixedLayout(width: §, height: §)) { Tag() }
  struct Tag_Previews: PreviewProvider { static var previews: some View { Tag(); ForEach(0..<§) { Tag() } } }
  @available(iOS §.§, *) class CardStories { static func story_New() -> UIView { Card() } }
  //- Tests/TagTests.swift
  import SnapshotTesting
  class TagTests: XCTestCase {
    func testAll() { for view in Tag_Previews._allPreviews { assertSnapshot(of: view.content, as: .image) } }
    func testOne() { assertSnapshot(of: Tag_Previews._allPreviews[§], as: .image, named: "§") }
  }
  //- Export/Shop_Tag.swift_x.png
  //- Export/Shop_Tag.swift_x.json
  {"context": {"preview": {"line": §, "index": §}}}
  //- Export/Shop_Tag.swift_Sold_§.png
  //- Export/Shop_Tag.swift_line-§.png
  //- Export/Tag_§.png
  //- Shop/Tests/__Snapshots__/PreviewTests.generated/Sold-iPhone-§.§.png
  //- Tests/__Snapshots__/TagTests/testAll.§.png
  //- Tests/__Snapshots__/TagTests/testAll.dark-§.png
  //- Tests/__Snapshots__/TagTests/testOne.§.heic
  //- Ref/ReferenceImages_64/ShopTests.CardTests/test_New__default@§x.png
  //- Shots/Sold-§.jpg
  """

@Suite struct OutsideNumberTests {
  private static let numbers = [
    "0", "1", "2", "-1", "\(Int32.max)", "\(UInt32.max)", "\(Int.max)", "\(Int.min)", "\(UInt.max)", "1e999", "0.5",
  ]
  private static let pictures = ["png": png(), "jpg": jpeg(), "heic": heic()]

  /// A small form of the fuzzer's `workspace` target.
  @Test(arguments: 0..<4)
  func noNumberInAWorkspaceKeepsItFromBeingLinked(seed: Int) {
    var random = Seeded(seed)
    for _ in 0..<25 {
      let workspace = MemoryWorkspace(archive: Self.archive(using: &random))
      let card = workspace.analysis.index.stories.first { $0.title == "Card/New" }
      #expect(card != nil)
      #expect(workspace.answers().contains { $0.includes("Shots/Sold-") })
    }
  }

  @Test func aNumberInJSONLeavesRoomForSums() {
    for number: JSON in [.int(.max), .int(.min), .number("1e999"), .number("-1e999")] {
      #expect(number.int?.magnitude == 1_000_000_000_000_000)
    }
  }

  @Test func theLargestPictureFitsAHoverAndTheCatalog() throws {
    let workspace = try Fixture("//- A.swift\nclass TagStories { static func story_‸A() -> UIView { Tag() } }")
    try workspace.write(png(width: Int(UInt32.max), height: 1), to: "\(tagFolder)/test_A__default@3x.png")
    try workspace.start(options: ["hoverImages": true, "watch": "off"])
    #expect(try workspace.hovers().first??.includes("width=700") == true)
    #expect(workspace.command("catalog", "--out", "site").status == 0)
  }

  private static func archive(using random: inout Seeded) -> [UInt8] {
    var archive: [UInt8] = []
    for line in template.lines {
      archive += "\n".utf8
      for character in line {
        archive += (character == "§" ? numbers.randomElement(using: &random)! : String(character)).utf8
      }
      guard line.hasPrefix("//- "), var picture = pictures[WorkspacePath(line).fileExtension] else { continue }
      let start = Int.random(in: 0...picture.count - 4, using: &random)
      picture.replaceSubrange(start..<start + 4, with: repeatElement(Bool.random(using: &random) ? 0 : 0xFF, count: 4))
      archive += Array("\n".utf8) + picture
    }
    return archive
  }
}
