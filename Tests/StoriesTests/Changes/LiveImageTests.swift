import Basics
import Testing

/// Images whose story or test seems to be gone, and that are still read.
struct LiveImageTests {
  private let shots = "Tests/__Snapshots__/TagTests"
  private let prefire = "Tests/__Snapshots__/PreviewTests.generated"

  @Test func aTestThatIsInheritedFromADependencyKeepsItsImage() throws {
    let base =
      "//- Tests/Base.swift\nclass BaseTests: FBSnapshotTestCase { func testA() { FBSnapshotVerifyView(v) } }\n"
    let heir = "//- Tests/TagTests.swift\nimport FBSnapshotTestCase\nclass TagTests: BaseTests {}\n"
    let workspace = try committed(base + heir + "//- Tests/ReferenceImages_64/Tests.TagTests/testA@3x.png")
    #expect(try workspace.stories().count == 1)
    try workspace.remove("Tests/Base.swift")
    #expect(workspace.plan == [])
  }

  @Test(arguments: ["class Middle: Base {}", "typealias Middle = Base"], ["Tag(1)", "Tag(1).padded"])
  func aTestThatMovedUpAChainThatCannotBeFollowedKeepsItsImage(middle: String, view: String) throws {
    func files(inBase: String, inHeir: String) -> String {
      """
      //- Tests/Base.swift
      class Base: FBSnapshotTestCase { \(inBase) }
      //- Tests/Middle.swift
      \(middle)
      //- Tests/TagTests.swift
      class TagTests: Middle {
        \(inHeir)
        func testB() { FBSnapshotVerifyView(Tag(2)) }
      }

      """
    }
    let workspace = try committed(
      files(inBase: "", inHeir: "func testA() throws { FBSnapshotVerifyView(Tag(1)) }")
        + "//- Tests/ReferenceImages_64/Tests.TagTests/{testAAndReturnError_,testB}@3x.png")
    try workspace.write(files(inBase: "func testA() throws { FBSnapshotVerifyView(\(view)) }", inHeir: ""))
    #expect(workspace.plan == [])
  }

  @Test(arguments: [
    ("Base", "//- Tests/Base.m\n@implementation Base\n- (void)testA {}\n@end", []),
    ("Base", "//- Pods/Kit/Base.swift\nopen class Base: FBSnapshotTestCase { func testA() {} }", []),
    ("KitTestCase", "", []),
    ("FBSnapshotTestCase", "//- Tests/All.swift\nextension FBSnapshotTestCase { func testA() { check(v) } }", []),
    ("Base", "//- Tests/Base.swift\nclass Base: FBSnapshotTestCase {}", ["remove testA@3x.png"]),
  ])
  func aTestThatLeftItsClassIsGoneOnlyIfEverySuperclassIsSeen(parent: String, other: String, plan: [String]) throws {
    let heir = "//- Tests/TagTests.swift\nimport FBSnapshotTestCase\nclass TagTests: "
    let staying = "func testB() { FBSnapshotVerifyView(Tag(2)) }"
    let workspace = try committed(
      heir + "FBSnapshotTestCase {\nfunc testA() { FBSnapshotVerifyView(Tag(1)) }\n\(staying) }\n"
        + "//- Tests/ReferenceImages_64/Tests.TagTests/test{A,B}@3x.png",
      heir + "\(parent) { \(staying) }\n" + other)
    #expect(workspace.plan == plan)
    #expect(workspace.command("check", "--strict").status == (plan.isEmpty ? 0 : 1))
  }

  @Test(arguments: [
    (#""test" + name.capitalizedFirst"#, "Tag(1)", []), (#""test" + name.capitalizedFirst"#, "Tag(1).padded", []),
    ("name", "Tag(1)", ["move testDark.1.png -> dark.1.png"]), ("name", "Tag(1).padded", ["remove testDark.1.png"]),
    ("legacy(name)", "Tag(1)", []), ("name.asXCTest", "Tag(1)", []),
    (#""\(name)\(Device.suffix)""#, "Tag(1)", ["move testDark.1.png -> dark.1.png"]),
    (#"name.replacingOccurrences(of: "()", with: "")"#, "Tag(1)", ["move testDark.1.png -> dark.1.png"]),
  ])
  func aHelperMayKeepTheNameThatItsTestHad(testName: String, view: String, plan: [String]) throws {
    func tests(_ test: String, testName: String) -> String {
      let helper = "func snap(_ v: UIView, name: String = #function)"
      return tagTests("\(test)\n\(helper) { assertSnapshot(of: v, as: .image, testName: \(testName)) }")
    }
    let workspace = try committed(
      tests("func testDark() { snap(Tag(1)) }", testName: "name") + "//- \(shots)/testDark.1.png",
      tests("@Test func dark() { snap(\(view)) }", testName: testName))
    #expect(workspace.plan == plan)
  }

  @Test(arguments: [
    ("name: Legacy.dark", []), ("testName: Legacy.dark", []), ("suffixName: Legacy.dark", ["remove testDark.1.png"]),
  ])
  func aRenamedTestMayPassItsOldName(argument: String, plan: [String]) throws {
    let helper = """
      func snap(_ v: UIView, name: String = #function, suffixName: String? = nil) {
        assertSnapshot(of: v, as: .image, named: suffixName, testName: name)
      }
      func testOwn() { snap(Card()) }

      """
    let workspace = try committed(
      tagTests(helper + "func testDark() { snap(Tag()) }") + "//- \(shots)/test{Dark,Own}.1.png",
      tagTests(helper + "func testNight() { snap(Tag(), \(argument)) }"))
    #expect(workspace.plan == plan)
  }

  @Test(arguments: [#", name: "dark""#, ", name: Names.dark", ", testName: Names.dark", ""])
  func aRenameLeavesNoImageWhoseNameTheTestPasses(argument: String) throws {
    let tests = """
      @Test func dark() { snapshot(Tag()\(argument)) }
      func snapshot(_ v: UIView, name: String = #function) { assertSnapshot(of: v, as: .image, testName: name) }
      """
    let workspace = try committed(tagTests(tests) + "//- \(shots)/dark.1.png")
    let result = workspace.command("rename", "TagTests/dark", "night", "--write")
    #expect(result.errors.includes(argument.isEmpty ? "moved 1 file" : "an argument in its code may name dark.1.png"))
  }

  @Test(arguments: [(#"name: "dark""#, "name"), (#""dark""#, "_ name"), (#"as: "dark""#, "as name")])
  func norOneWhoseNameAHelperRequires(argument: String, parameter: String) throws {
    let tests = """
      @Test func dark() { snap(Tag(), \(argument)) }
      func snap(_ v: UIView, \(parameter): String) { assertSnapshot(of: v, as: .image, testName: name) }
      """
    let workspace = try committed(tagTests(tests) + "//- \(shots)/dark.1.png")
    let result = workspace.command("rename", "TagTests/dark", "night", "--write")
    #expect(result.status == 1 && result.errors.includes("an argument in its code may name dark.1.png"))
  }

  @Test(arguments: [
    ("Tag(1).previewDisplayName(Names.bold)", []), (#"Tag(1).story("Bold")"#, []), ("Samples.bold", []),
    ("ForEach(kinds) { Tag($0).previewDisplayName($0.title) }", []), ("", ["remove Bold.1.png"]),
  ])
  func aViewWhoseNameIsNoLongerWrittenOutKeepsItsImage(view: String, plan: [String]) throws {
    func provider(_ view: String) -> String {
      """
      //- App/Tag.swift
      struct Tag_Previews: PreviewProvider, PrefireProvider {
        static var previews: some View {
          Tag(0).previewDisplayName("Plain")
          \(view)
        }
      }
      extension View { func story(_ name: String) -> some View { previewDisplayName(name) } }

      """
    }
    let workspace = try committed(
      provider(#"Tag(1).previewDisplayName("Bold")"#) + "//- \(prefire)/{Plain,Bold}.1.png", provider(view))
    #expect(workspace.plan == plan)
  }

  @Test func aNameThatIsBuiltFromManyConstantsIsReadAtOnce() throws {
    let sum = { (name: String) in Array(repeating: name, count: 60).joined(separator: " + ") }
    let constants = (1...4).map { "let a\($0) = " + sum("a\($0 - 1)") }.joined(separator: "\n")
    let body =
      "func testA() { let a0 = #function\n\(constants)\nassertSnapshot(of: Tag(), as: .image, testName: \(sum("a4"))) }"
    #expect(try Linked(tagTests(body) + "//- \(shots)/testA.1.png").owners == ["testA.1.png": "Tag/A"])
  }

  @Test(arguments: [("view", true), ("self", false)])
  func aFolderThatIsNamedAfterTheViewStays(value: String, stays: Bool) throws {
    func tests(_ type: String) -> String {
      """
      //- Tests/\(type).swift
      class \(type): XCTestCase { func testA() { snap(Tag()) } }
      //- Tests/Snap.swift
      import SnapshotTesting
      extension XCTestCase {
        func snap(_ view: UIView, testName: String = #function) {
          verifySnapshot(of: view, as: .image, snapshotDirectory: folder(type(of: \(value))), testName: testName)
        }
      }

      """
    }
    let workspace = try committed(tests("TagTests") + "//- \(shots)/testA.1.png")
    #expect(workspace.command("rename", "TagTests", "BoxTests").errors.includes("after a view") == stays)
    try workspace.remove("Tests/TagTests.swift")
    try workspace.write(tests("BoxTests"))
    #expect(workspace.plan.count == (stays ? 0 : 1))
  }

  @Test func butAnEditToAnotherViewThatHasNoNameKeepsNoDeadImage() throws {
    func providers(bold: String, padding: Int) -> String {
      """
      //- App/Tag.swift
      struct Tag_Previews: PreviewProvider, PrefireProvider {
        static var previews: some View {
          Tag(0).padding(\(padding))
          \(bold)
        }
      }
      //- App/Card.swift
      struct Card_Previews: PreviewProvider, PrefireProvider {
        static var previews: some View { ForEach(kinds) { Card($0).padding(\(padding)) } }
      }

      """
    }
    let workspace = try committed(
      providers(bold: #"Tag(1).previewDisplayName("Bold")"#, padding: 1) + "//- \(prefire)/{test_tag,Bold}.1.png",
      providers(bold: "", padding: 2))
    #expect(workspace.plan == ["remove Bold.1.png"])
    // One name on a loop would be that of all its views.
    #expect(workspace.command("rename", "Card/Preview", "Other").errors.includes("is not written out in its code"))
  }

  @Test(arguments: [("../Kit", []), ("App", ["remove Bold.1.png"])])
  func aPreviewMayHaveLeftForAFolderThatOnlyPrefireReads(source: String, plan: [String]) throws {
    let plain = "//- App/Tag.swift\n#Preview(\"Plain\") { Tag(0) }\n"
    let workspace = try committed(
      plain + "#Preview(\"Bold\") { Tag(1) }\n//- \(prefire)/{Plain,Bold}.1.png",
      plain + "//- .prefire.yml\ntest_configuration:\n  - sources:\n    - App\n    - \(source)")
    #expect(workspace.plan == plan)
  }

  @Test(arguments: [#""Tests.TagTests""#, "Folders.tag"])
  func aClassThatSpellsOutItsFolderKeepsIt(folder: String) throws {
    func tests(_ type: String, setUp: String) -> String {
      """
      //- Tests/\(type).swift
      class \(type): FBSnapshotTestCase {
        override func setUp() { \(setUp) }
        func testA() { FBSnapshotVerifyView(Tag()) }
      }

      """
    }
    let setUp = "folderName = " + folder
    let constant = "//- Tests/Folders.swift\nenum Folders { static let tag = \"Tests.TagTests\" }\n"
    let workspace = try committed(
      (folder.includes("\"") ? "" : constant) + tests("TagTests", setUp: setUp)
        + "//- Tests/ReferenceImages_64/Tests.TagTests/testA@3x.png")
    let refusal = workspace.command("rename", "TagTests", "BoxTests", "--write")
    #expect(refusal.status == 1 && refusal.errors.includes("may name the folder of its images"))
    try workspace.remove("Tests/TagTests.swift")
    try workspace.write(tests("BoxTests", setUp: setUp))
    #expect(workspace.plan == [])
    try workspace.write(tests("BoxTests", setUp: ""))
    #expect(workspace.plan.count == 1)
  }

  @Test func aSubclassThatMovedToAFileWithNoSignOfTestsKeepsItsImages() throws {
    let workspace = try committed(
      """
      //- Tests/Base.swift
      class Base: FBSnapshotTestCase { func testA() { FBSnapshotVerifyView(v) } }
      //- Tests/Dark.swift
      import XCTest
      class Dark: Base {}
      //- Tests/ReferenceImages_64/Tests.{Base,Dark}/testA@3x.png
      """)
    try workspace.remove("Tests/Dark.swift")
    try workspace.write("//- Tests/Variants.swift\nclass Dark: Base {}")
    #expect(workspace.plan == [])
    try workspace.write("//- Tests/Variants.swift\n// class Dark: Base {}")
    #expect(workspace.plan == ["remove testA@3x.png"])
  }
}
