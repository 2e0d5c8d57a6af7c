import Basics
import StoryProtocol
import Testing

/// Two stories with two variants each, in iOSSnapshotTestCase's layout.
let tagProject = """
  //- UI/TagStories.swift
  class TagStories {
    /// None left.
    @objc static func story_SoldOut() -> UIView { Tag(count: 0) }
    @objc static func story_New() -> UIView { Tag(isNew: true) }
  }
  //- \(tagFolder)/test_{SoldOut,New}__{dark,default}@3x.png

  """

let tagFolder = "Ref/ReferenceImages_64/ShopTests.TagTests"

@Suite struct NativeBookTests {
  @Test func imagesLinkByTheFoldersNameWithVariantAndScale() throws {
    let workspace = try Fixture(tagProject + "//- docs/img/Tag/test_New__dark@3x.png")
    #expect(try workspace.links() == ["Tag/SoldOut: default dark", "Tag/New: default dark"])
    #expect(try workspace.findings() == [])
    let image = try workspace.request("stories/snapshots", ["story": "New", "variant": "dark"])["snapshots"].elements
      .only
    let path = "\(tagFolder)/test_New__dark@3x.png"
    #expect(
      image == [
        "path": path.json, "variant": "dark", "label": "dark", "uri": workspace.uri(path).json, "state": "ok",
        "width": 240,
        "height": 102, "scale": 3, "recordedBy": .null, "dark": true,
      ])
  }

  @Test(arguments: [
    "//- T/Tests.swift\nclass Odd: FBSnapshotTestCase { func test() { run(TagStories()) } }",
    "//- .stories.yaml\ncomponents:\n- {name: Tag, storiesFilePath: A.swift, snapshotsFolderPath: Ref/App.Odd}",
    #"""
    //- native_book_config.json
    {"title": 1,
    \#t"components": [{"name": "Tag", "storiesFilePath": "./A.swift", "snapshotsFolderPath": "Ref\/App.Odd/"}]}
    """#,
  ])
  func anOddFolderIsTiedByATestOrBySettings(tie: String) throws {
    let workspace = try Fixture(
      "//- A.swift\nclass TagStories { static func story_A() -> UIView { Tag() } }\n//- Ref/App.Odd/test_A__xs@2x.png\n"
        + tie)
    #expect(try workspace.links() == ["Tag/A: xs"])
    #expect(try workspace.findings() == [])
  }

  @Test func theRuntimeRemovesThePrefixEverywhere() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      class TagStories { @objc static func story_Order_history_Empty() -> UIView { Tag() } }
      //- \(tagFolder)/test_Order_hiEmpty__default@3x.png
      """)
    #expect(try workspace.links() == ["Tag/Order_history_Empty: default"])
  }

  @Test func missingDeadStaleAndCorruptImagesAreFound() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      class TagStories {
        static func story_A() -> UIView { Tag() }
        static func story_B() -> UIView { Tag() }
        static func story_Lacking() -> UIView { Tag() }
        static func story_Unrecorded() -> UIView { Tag() }
      }
      //- \(tagFolder)/test_{A,B}__{default,dark}@2x.png
      //- \(tagFolder)/test_{Lacking,Gone}__default@2x.png
      //- \(tagFolder)/test_A__default@3x.png
      //- \(tagFolder)/failed_test_A__default@2x.png
      //- \(tagFolder)/test_B__dark@2x.png
      not a picture
      //- \(tagFolder)/test_B__default@2x.png
      \(lfsPointer)
      """)
    #expect(
      try workspace.findings() == [
        "snapshot-missing A.swift:4", "snapshot-missing A.swift:5", "snapshot-stale test_A__default@3x.png",
        "snapshot-corrupt test_B__dark@2x.png", "snapshot-orphan test_Gone__default@2x.png",
      ])
    #expect(try workspace.show("A").snapshots.first?.path.fileName == "test_A__default@2x.png")
    #expect(try workspace.show("B").snapshots.map(\.image?.state) == [.lfsPointer, .corrupt])
  }

  @Test func aCutOffImageAndAConflictedPointerAreCorrupt() throws {
    let workspace = try Fixture(tagProject)
    try workspace.write(Array(png(padding: 900).prefix(600)), to: "\(tagFolder)/test_New__dark@3x.png")
    try workspace.write("//- \(tagFolder)/test_New__default@3x.png\n\(lfsPointer)\n<<<<<<< a\n=======\n>>>>>>> b")
    #expect(try workspace.check().map(\.code) == ["snapshot-corrupt", "snapshot-corrupt"])
  }

  @Test func anImageLeadsBackToItsStory() throws {
    let workspace = try Fixture(tagProject + "//- \(tagFolder)/test_Gone__dark@3x.png")
    let path = "\(tagFolder)/test_New__dark@3x.png"
    let spellings = [
      path, workspace.absolute(path), workspace.uri(path), path.fileName, "/tmp/x/failed_\(path.fileName)",
      "diff_\(path.fileName)",
    ]
    for image in spellings {
      #expect(
        try workspace.place(workspace.request("stories/locate", ["image": image.json])) == "UI/TagStories.swift:4")
    }
    let error = workspace.error("stories/locate", ["image": "\(tagFolder)/test_Gone__dark@3x.png"])
    #expect(error?.code == -32803)
    #expect(error?.message.includes("No story owns") == true)
  }

  @Test func aFailureCopyGoesByItsFolderWhereNamesRepeat() throws {
    let workspace = try Fixture(
      tagProject + """
        //- UI/CardStories.swift
        class CardStories { static func story_New() -> UIView { Card() } }
        //- Ref/ReferenceImages_64/ShopTests.CardTests/test_New__dark@3x.png
        """)
    let found = try workspace.request(
      "stories/locate", ["image": "/tmp/ShopTests.CardTests/failed_test_New__dark@3x.png"])
    #expect(workspace.place(found) == "UI/CardStories.swift:1")
    #expect(
      workspace.error("stories/locate", ["image": "test_New__dark@3x.png"])?.data["candidates"].elements.count == 2)
  }

  @Test func severitiesComeFromTheSettingsAndACommentSilencesAnImage() throws {
    let workspace = try Fixture(
      tagProject + """
        //- \(tagFolder)/test_{Gone,Kept}__dark@3x.png
        //- UI/Notes.swift
        // stories-lsp:ignore snapshot-orphan test_Kept__*.png
        //- .stories.yaml
        checks: {snapshot-orphan: error}
        """)
    #expect(try workspace.check().map { "\($0.severity) \($0.path.fileName)" } == ["error test_Gone__dark@3x.png"])
    try workspace.write("//- .stories.yaml\nchecks: {snapshot-orphan: off}")
    try workspace.request("stories/sync")
    #expect(try workspace.links() == ["Tag/SoldOut: default dark", "Tag/New: default dark"])
    #expect(try workspace.findings() == [])
  }

  @Test func excludedSourcesMakeNoOrphans() throws {
    let workspace = try Fixture(
      tagProject + """
        //- UI/Extra/More.swift
        extension TagStories { static func story_Extra() -> UIView { Tag() } }
        //- \(tagFolder)/test_Extra__{dark,default}@3x.png
        //- .stories.yaml
        sources: {exclude: ["UI/Extra/**"]}
        """)
    #expect(try workspace.links() == ["Tag/SoldOut: default dark", "Tag/New: default dark"])
    #expect(try workspace.findings() == [])
  }
}
