import Basics
import StoryProtocol
import Testing

@testable import Styles

private let views = """
  //- App/Views.swift
  struct Tag: View { var body: some View { Pill() } }
  struct Pill: View { var body: some View { Text("") } }
  class Base: UIControl {}
  class Knob: Base {}
  enum Cart { struct Row {} }
  extension Cart.Row: View {}
  struct Price {}

  """

@Suite struct StoryToViewTests {
  @Test func aViewInheritsFromAFrameworksHoweverIndirectly() throws {
    let linked = try Linked(views + "//- AppTests/Fake.swift\nclass Fake: UIView {}")
    #expect(linked.views.keys.sorted() == ["Base", "Cart.Row", "Knob", "Pill", "Tag"])
  }

  @Test func aPreviewShowsWhatItConstructsAndNotWhatItsFileIsCalled() throws {
    let linked = try Linked(views + "//- App/Tag.swift\n#Preview(\"Big\") { VStack { Pill(Price()); Cart.Row() } }")
    #expect(linked.shown.filter { !$1.isEmpty } == ["Pill": ["Tag/Big"], "Cart.Row": ["Tag/Big"]])
  }

  @Test func aPreviewIsFollowedIntoItsWrapper() throws {
    let wrapper = "private struct PreviewWrapper: View { var body: some View { Knob() } }"
    #expect(
      try Linked(views + "//- App/A.swift\n\(wrapper)\n#Preview { PreviewWrapper() }").shown["Knob"] == ["A/Preview"])
  }

  @Test(arguments: [
    ("func testA() { check(VStack { Pill() }) }", "Pill"),
    ("func testA() { check(make()) }\nfunc make() -> some View { Cart.Row() }", "Cart.Row"),
    ("override func setUp() { sut = Knob() }\nfunc testA() { check(sut) }", "Knob"),
    ("func testA() { class Open: Knob {}\ncheck(Open()) }", "Knob"),
    ("func testA() { check(Knob.fromNib()) }", "Knob"),
  ])
  func aTestShowsWhatItOrItsFileConstructs(body: String, view: String) throws {
    let file = "//- Tests/LookTests.swift\nimport XCTest\nclass LookTests: XCTestCase {\n\(body)\n}\n"
    let linked = try Linked(views + file + "//- Tests/__Snapshots__/LookTests/testA.1.png")
    #expect(linked.shown.filter { !$1.isEmpty } == [view: ["Look/A"]])
  }

  @Test(arguments: [("Price(1).label", ["Price/A"]), ("sample", nil)])
  func aTypeThatIsNoViewIsShownOnlyWhereItIsUsedAsAValue(subject: String, shown: [String]?) throws {
    let file =
      "//- Tests/PriceTests.swift\nimport XCTest\nclass PriceTests: XCTestCase { func testA() { check(\(subject)) } }\n"
    #expect(try Linked(views + file + "//- Tests/__Snapshots__/PriceTests/testA.1.png").shown["Price"] == shown)
  }

  @Test(arguments: [
    ("func testA() { shoot() }", ["Knob"]),
    ("func testA() { check(Maker().make()) }", ["Base"]),
    ("func testA() { check(Nav(rootViewController: load(Knob.self))) }", ["Knob"]),
    ("func testA() { check(sample) }\nfunc unused() { Knob() }", []),
  ])
  func aTestIsFollowedToWhatItReallyDraws(body: String, shown: [String]) throws {
    let files = """
      //- App/More.swift
      class Nav: UINavigationController {}
      struct Maker { func make() -> Base { fatalError() } }
      //- Tests/Case.swift
      import XCTest
      class Case: XCTestCase { func shoot(testName: String = #function) { assertSnapshot(of: Knob(), as: .image, testName: testName) } }
      //- Tests/LookTests.swift
      import XCTest
      class LookTests: Case {
      \(body)
      }
      //- Tests/__Snapshots__/LookTests/testA.1.png
      """
    #expect(try Linked(views + files).shown.filter { !$1.isEmpty }.keys.sorted() == shown)
  }

  @Test func aNestedTypeDoesNotHideTheFrameworks() throws {
    let linked = try Linked("//- App/A.swift\nenum Kit { struct Text: View {} }\n#Preview { Text(\"\") }")
    #expect(linked.shown == ["Kit.Text": []])
  }

  @Test func usesAreCountedOutsideStoriesAndTests() throws {
    let linked = try Linked(
      views + "//- App/A.swift\nlet a = [Pill(), Cart.Row()]\n#Preview { Pill() }\n"
        + tagTests(plainTest("testA", "Pill()")))
    #expect(linked.views.mapValues(\.uses) == ["Tag": 0, "Pill": 2, "Base": 1, "Knob": 0, "Cart.Row": 1])
  }

  @Test(arguments: [
    ("Tag(size: 1).padding()", "Tag(size: 1)"), ("NavigationStack { List { Cart.Row() } }", "Cart.Row"),
    ("let model = Model()\nreturn Tag(model)", "Tag(model)"),
    ("let knob = Knob()\nknob.isOn = true\nreturn knob", "Knob"),
    ("sample", "Preview"),
  ])
  func anUnnamedPreviewIsShownByWhatItConstructs(body: String, label: String) throws {
    let story = try #require(Fixture("//- A.swift\n#Preview {\n\(body)\n}").stories().only)
    #expect(story.name == "Preview")
    #expect(story.label == label)
  }
}

@Suite struct TestStoryFeatureTests {
  private let project =
    views + tagTests("/// None left.\n" + plainTest("testSoldOut")) + "\(tagSnapshots)/testSoldOut.1.png\n"

  @Test func hoverAndDefinitionOnATypeLeadToWhatShowsIt() throws {
    let workspace = try Fixture(
      project + "//- App/Use.swift\nlet a = ‸Tag()\nlet b = ‸Pill()\nlet c = ‸Text(\"\")\nextension ‸Tag {}")
    #expect(try workspace.hovers().map { $0?.includes("testSoldOut.1.png") } == [true, false, nil, true])
    #expect(try workspace.jumps() == [["Tests/TagTests.swift:4"], [], [], ["Tests/TagTests.swift:4"]])
  }

  @Test func aShorthandShowsItsStyleOrModifier() throws {
    let workspace = try Fixture(
      """
      //- App/Styles.swift
      struct Loud: ButtonStyle {}
      extension ButtonStyle where Self == Loud { static var primary: Self { .init() } }
      extension View {
        func primaryButton() -> some View { buttonStyle(Loud()) }
        func ‸card() -> some View { padding() }
      }
      #Preview("Buy") { Button("").buttonStyle(.primary) }
      #Preview("Boxed") { Text("").card() }
      //- App/Use.swift
      let a = Button("").‸primaryButton().buttonStyle(.‸primary).foregroundStyle(.‸primary).‸padding()
      """)
    #expect(try workspace.jumps() == [["App/Styles.swift:8"], ["App/Styles.swift:7"], ["App/Styles.swift:7"], [], []])
  }

  @Test func theViewsFollowEdits() throws {
    let workspace = try Fixture(views + "//- App/A.swift\n#Preview { Tag() }")
    let shown = {
      try workspace.request("stories/views")["views"].elements.filter { $0["stories"] != [] }.map(\.["name"].text)
    }
    #expect(try shown() == ["Tag"])
    try workspace.open("App/A.swift", "#Preview { Pill() }")
    #expect(try shown() == ["Pill"])
    try workspace.open("App/Views.swift", "struct Pill {}")
    #expect(try shown() == [])
  }

  @Test func theViewsCommandEndsWithHowManyHaveAPicture() throws {
    let workspace = try Fixture(project + "//- App/A.swift\n#Preview { Pill() }")
    let names = { (result: (status: Int32, output: String, errors: String)) in
      result.output.pieces("\n").map { $0.pieces(" ")[0] }
    }
    #expect(
      workspace.command("views", "tag", "--limit", "1").output
        == "Tag  1 story  1 snapshot  0 uses  App/Views.swift:1:8\n")
    #expect(workspace.command("views").errors == "1 of 5 views has a picture. Those show 1 more inside other views.\n")
    #expect(names(workspace.command("views", "--without", "story")) == ["Base", "Knob", "Cart.Row"])
    #expect(names(workspace.command("views", "--without", "snapshot")) == ["Pill", "Base", "Knob", "Cart.Row"])
    try workspace.write("//- App/Uses.swift\nlet all = [Knob(), Knob(), Knob(), Cart.Row(), Cart.Row()]")
    #expect(names(workspace.command("views", "--without", "snapshot")) == ["Knob", "Cart.Row", "Pill", "Base"])
  }

  @Test func aTestIsShownLocatedAndListedLikeAnyStory() throws {
    let workspace = try Fixture(project + "//- App/A.swift\n#Preview { Pill() }")
    let story = try workspace.show("testSoldOut")
    #expect(story.details?.documentation == "None left.")
    #expect(story.snapshots.only?.image?.recordedBy?.name == "TagTests/testSoldOut")
    let located = try workspace.request("stories/locate", ["image": "TESTSOLDOUT.1.png"])
    #expect(located["story"].text == story.id)
    #expect(located["label"] == "default")
    #expect(workspace.command("list", "--kind", "test").output.pieces("\n").count == 1)
    #expect(workspace.command("list", "--kind", "tests").status == 2)
  }

  @Test func aTestNeverMakesANameAmbiguous() throws {
    let workspace = try Fixture(project + "//- App/Tag.swift\n#Preview(\"sold Out\") { Tag() }")
    #expect(
      try ["Sold out", "Tag/Sold out", "tag"].map { try workspace.show($0).kind } == ["preview", "preview", "preview"])
    #expect(try workspace.show("TagTests/testSoldOut").kind == "test")
  }

  @Test func unknownImagesAreCountedAndToldFromAbsentOnes() throws {
    let workspace = try Fixture(project + "//- Other/__Snapshots__/{plain,bold}.png")
    #expect(
      workspace.command("check").errors.includes(
        "2 unknown images, which no story or test explains.\n  2 in Other/__Snapshots__"))
    let fates = ["plain.png", "none.png"].map { workspace.error("stories/locate", ["image": $0.json])?.data["image"] }
    #expect(fates == ["unknown", "absent"])
  }

  @Test func aHiddenRootIsReadAndAnIgnoredTestKeepsItsFolder() throws {
    let workspace = try Fixture(
      tagTests(plainTest("testA")) + """
        //- Tests/.__snapshots__/TagTests/testA.1.png
        //- Tests/__Snapshots__/AutoTests/testB.1.png
        //- Tests/AutoTests.swift
        //- .gitignore
        AutoTests.swift
        """)
    #expect(try workspace.links() == ["Tag/A: default"])
    #expect(try workspace.findings() == [])
    try workspace.remove("Tests/AutoTests.swift")
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == ["snapshot-orphan testB.1.png"])
  }

  @Test func aHEICFileIsCheckedByItsHeaderAndShownAsALink() throws {
    let box = { (type: String, content: [UInt8]) in [0, 0, 0, UInt8(content.count + 8)] + Array(type.utf8) + content }
    let size = box("ispe", [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 90])
    let file =
      box("ftyp", Array("heic0000".utf8)) + box("meta", [0, 0, 0, 0] + box("iprp", box("ipco", size)))
      + box("mdat", [1, 2, 3])
    let workspace = try Fixture(tagTests("func ‸testA() { check(Tag()) }"))
    try workspace.write(file, to: "Tests/__Snapshots__/TagTests/testA.whole.heic")
    try workspace.write(Array(file.dropLast()), to: "Tests/__Snapshots__/TagTests/testA.cut.heic")
    try workspace.start(options: ["watch": "off", "hoverImages": true])
    #expect(try workspace.show("A").snapshots.map(\.image?.summary) == ["corrupt: not a readable image", "256×90 px"])
    let hovers = try workspace.hovers().compactMap { $0 }
    let hover = try #require(hovers.only)
    #expect(hover.includes("[whole](\(workspace.uri("Tests/__Snapshots__/TagTests/testA.whole.heic"))"))
    #expect(!hover.includes("!["))
    workspace.command("catalog", "--out", "site")
    #expect(try workspace.read("site/components/tag.html").includes(".heic\">Open the HEIC image</a>"))
  }
}
