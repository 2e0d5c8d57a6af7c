import Basics
import StoryProtocol
import Testing

private let shop = """
  //- Package.swift
  let package = Package(targets: [.testTarget(name: "ShopTests")])
  //- App/Views.swift
  struct Cart: View {
    var body: some View { Badge().sheet(item: item) { Help() } }
  }
  struct Badge: View {
    var body: some View { Text("new").tint(.‸brand) }
  }
  struct ‸Help: View { var body: some View { Text("help") } }
  struct Banner: View { var body: some View { Text("sale") } }
  struct Logo: View { var body: some View { Image("logo") } }
  extension Color { static let ‸brand = Color.red }
  let badge = ‸Badge()
  """

private func makeShop(_ more: String = "") throws -> Fixture {
  try Fixture(shop + "\n" + more, drawing: ["Cart": "Cart()", "Logo": "Logo()"])
}

@Suite struct AffectedStoryTests {
  @Test func aStoryComesWithItsWayItsPicturesAndItsTests() throws {
    let workspace = try makeShop()
    try workspace.change("App/Views.swift", "\"new\"", to: "\"old\"")
    try workspace.change("App/Views.swift", "\"sale\"", to: "\"gone\"")
    let result = try workspace.affected()
    let story = try #require(result.stories.only)
    #expect(story.via == ["Cart.body", "Badge.body"])
    #expect(story.isLikely)
    #expect(story.snapshots == ["Tests/ShopTests/__Snapshots__/CartTests/testLook.1.png"])
    #expect(result.unreached == [UnreachedView(name: "Banner.body", path: "App/Views.swift")])
    #expect(workspace.command("affected").output == "Cart/Look  likely  Cart.body → Badge.body\n")
    #expect(workspace.command("affected", "--format", "xcodebuild").output == "-only-testing:ShopTests/CartTests\n")
    #expect(workspace.command("affected", "--format", "swift-test").output == "--filter=^ShopTests\\.CartTests/\n")
  }

  @Test func whatOnlyATapShowsIsPossibleAndNotLikely() throws {
    #expect(try makeShop().affected(of: "Help").stories.map(\.isLikely) == [false])
  }

  @Test func commentsSpacingAccessAndMovesAreNoEdit() throws {
    let workspace = try makeShop()
    let logo = "struct Logo: View { var body: some View { Image(\"logo\") } }"
    try workspace.change("App/Views.swift", logo, to: "")
    try workspace.change("App/Views.swift", "struct Badge: View {", to: "/// New.\npublic   struct Badge: View {")
    try workspace.write("//- App/Logo.swift\n\(logo)\n//- README.md\nText\n//- docs/a.png")
    #expect(try workspace.affected().components == [])
    #expect(
      workspace.command("affected", "--format", "xcodebuild").output == "-only-testing:ShopTests/NothingAffected\n")
  }

  @Test func unsavedEditsCountAndRevisionsDoNotSeeThem() throws {
    let workspace = try makeShop()
    try workspace.change("App/Views.swift", "\"new\"", to: "\"old\"")
    try workspace.commit()
    try workspace.open("App/Views.swift", workspace.read("App/Views.swift").replacingAll("\"logo\"", with: "\"mark\""))
    #expect(try workspace.affected().components == ["Logo"])
    #expect(try workspace.ask(AffectedRequest(base: "HEAD^", head: "HEAD")).components == ["Cart"])
    #expect(try workspace.ask(AffectedRequest(base: "HEAD^")).components == ["Cart", "Logo"])
    #expect(workspace.command("affected", "nowhere").status == 2)
  }

  @Test(arguments: [
    ("class A: UIView { GONE }", "override func layoutSubviews() {}", "A()"),
    ("extension Text { GONE }", "func bold() {}", "Text(\"\").bold()"),
    ("GONE", "extension Text { func bold() {} }", "Text(\"\").bold()"),
    ("struct A {}\nGONE", "extension A: CustomStringConvertible {}", "A()"),
    (
      "protocol P { func f() }\nextension P { func f() {} }\nstruct A: P { GONE }\nfunc g(_ p: P) { p.f() }",
      "func f() {}", "g(A())"
    ),
    ("GONE", "struct Toggle: View {}", "Toggle()"),
  ])
  func aRemovedDeclarationLeadsToThoseWhoUsedIt(code: String, removed: String, hit: String) throws {
    let workspace = try Fixture(
      "//- App/A.swift\n" + code.replacingAll("GONE", with: removed), drawing: ["Hit": hit, "Miss": "B()"])
    try workspace.write("//- App/A.swift\n" + code.replacingAll("GONE", with: ""))
    #expect(try workspace.affected().components == ["Hit"])
  }

  @Test(arguments: [
    ("Podfile.lock", "a", "b"), ("App/Legacy.m", "a", "b"), ("App/Glow.metal", "a", "b"), ("App/Inter.ttf", "a", "b"),
    ("Shop.xctestplan", "a", "b"), ("App/A.xcassets/AccentColor.colorset/Contents.json", "a", "b"),
    ("App/A.xcassets/unnamed.imageset/Contents.json", "a", "b"), ("App/data.json", "a", "b"),
    (".github/workflows/ci.yml", "xcode-version: 16", "xcode-version: 26"),
    ("Shop.xcodeproj/project.pbxproj", "IPHONEOS_DEPLOYMENT_TARGET = 16;", "IPHONEOS_DEPLOYMENT_TARGET = 17;"),
    ("App/Info.plist", "<dict></dict>", "<dict><key>UIUserInterfaceStyle</key>Dark</dict>"),
    ("App/B.swift", "extension UIWindow { func f() {} }", "extension UIWindow { func f() { tint() } }"),
    ("App/B.swift", "func f() { UILabel.appearance().font = a }", "func f() {}"),
    (
      "App/B.swift", "enum C { static let bar: UIColor = .red }\nfunc f() { UITabBar.appearance().tintColor = C.bar }",
      "enum C { static let bar: UIColor = .blue }\nfunc f() { UITabBar.appearance().tintColor = C.bar }"
    ),
    ("App/B.swift", "let a = 1", "/* let a = 1"), ("Pods/Kit/B.swift", "let a = 1", "let a = 2"),
  ])
  func whatCannotBeTracedSelectsEverything(path: String, old: String, new: String) throws {
    let workspace = try makeShop("//- \(path)\n\(old)")
    try workspace.write("//- \(path)\n\(new)")
    let result = try workspace.affected()
    #expect(result.components == ["all", path])
    #expect(result.stories.count == 2)
    #expect(result.arguments.xcodebuild == [])
  }

  @Test func aFileThatIsAddedToTheProjectSelectsNothing() throws {
    let workspace = try makeShop("//- Shop.xcodeproj/project.pbxproj\nSWIFT_VERSION = 5;")
    try workspace.write(
      "//- Shop.xcodeproj/project.pbxproj\nAB12 /* New.swift */ = {isa = PBXFileReference; };\nSWIFT_VERSION = 5;")
    #expect(try workspace.affected().components == [])
  }

  @Test(arguments: [
    ("", []), ("//- Shop.xctestplan\n{\"language\": \"de\"}", ["Logo"]),
    ("//- App/L.swift\nlet l = \"de_CH\"", ["Logo"]),
  ])
  func aTranslationCountsWhereItsLanguageIsAskedFor(more: String, expected: [String]) throws {
    let workspace = try makeShop("//- App/{en,de}.lproj/L.strings\n\"logo\" = \"a\";\n" + more)
    try workspace.change("App/de.lproj/L.strings", "\"a\"", to: "\"b\"")
    #expect(try workspace.affected().components == expected)
  }

  @Test func aChangedSnapshotRunsItsTest() throws {
    let workspace = try makeShop()
    try workspace.write(png(width: 9), to: "Tests/ShopTests/__Snapshots__/LogoTests/testLook.1.png")
    let result = try workspace.affected()
    #expect(result.stories == [])
    #expect(result.tests.map(\.suite) == ["LogoTests"])
  }

  @Test(arguments: [
    ("rm Tests/ShopTests/__Snapshots__/LogoTests/*", ["LogoTests"]), ("touch -t 203001010000 Tests/*/*/*/*.png", []),
    ("cd Tests/ShopTests; mv LogoTests.swift Moved.swift", ["LogoTests"]),
    ("cd Tests/ShopTests; sed s/LogoTests/NewTests/ LogoTests.swift > NewTests.swift", ["NewTests"]),
  ])
  func aTestThatLacksItsImageStillRuns(script: String, suites: [String]) throws {
    let workspace = try makeShop()
    try workspace.shell(script)
    #expect(try workspace.affected().tests.map(\.suite) == suites)
  }

  @Test func aTestWhoseImagesAreKeptElsewhereIsSelectedByWhatItReaches() throws {
    let workspace = try makeShop()
    try workspace.remove("Tests/ShopTests/__Snapshots__")
    try workspace.commit()
    try workspace.change("App/Views.swift", "\"new\"", to: "\"old\"")
    #expect(try workspace.affected().arguments.xcodebuild == ["-only-testing:ShopTests/CartTests"])
  }

  @Test func anEditCanBeSupposed() throws {
    let workspace = try makeShop()
    for subject in ["Badge", "Badge.body", "Color.brand", ".brand", "App/Views.swift:5", "App/Views.swift:4"] {
      #expect(try workspace.affected(of: subject).components == ["Cart"], "\(subject)")
    }
    #expect(try workspace.affected(of: "Package.swift").components == ["all", "Package.swift"])
    #expect(try workspace.affected(of: "logo").components == ["Logo"])
    #expect(try workspace.affected(of: "App/Views.swift").components == ["Cart", "Logo"])
    #expect(workspace.command("affected", "--of", "Views.swift:5", "--of", "Logo", in: "App").output.lines.count == 3)
    #expect(workspace.command("affected", "--of", "Bagde").errors.includes("did you mean `Badge`?"))
    #expect(workspace.command("affected", "HEAD", "--of", "Badge").status == 2)
  }

  @Test func moreStoriesThanOneSearchTakesAreToldApart() throws {
    let views = (0..<150).map {
      "struct V\($0): View { var body: some View { \($0 % 2 == 0 ? "Even" : "Odd")() } }\n#Preview(\"\($0)\") { V\($0)() }"
    }
    let workspace = try Fixture(
      "//- A.swift\nstruct Even: View {}\nstruct Odd: View {}\n" + views.joined(separator: "\n"))
    #expect(
      try workspace.affected(of: "Even").stories.map(\.title) == stride(from: 0, to: 150, by: 2).map { "A/\($0)" })
  }
}

@Suite struct TestSelectionTests {
  private func arguments(_ files: String) throws -> [String] {
    try Fixture("//- App/A.swift\nstruct Tag: View {}\n" + files).affected(of: "Tag").arguments.xcodebuild
  }

  private let test = """
    //- T/TagTests.swift
    class TagTests: XCTestCase { func testA() { assertSnapshot(of: Tag(), as: .image) } }
    //- T/__Snapshots__/TagTests/testA.1.png

    """

  @Test func anUnknownTargetMeansNoFilter() throws { #expect(try arguments(test) == []) }

  @Test(arguments: [
    ("buildPhases = (P);", "", ["-only-testing:UI Tests/TagTests"]),
    ("fileSystemSynchronizedGroups = (S);", "", ["-only-testing:UI Tests/TagTests"]),
    ("fileSystemSynchronizedGroups = (S);", "E", []), ("", "E", ["-only-testing:UI Tests/TagTests"]),
  ])
  func aProjectSaysWhichTargetBuildsATest(members: String, exceptions: String, expected: [String]) throws {
    let project = """
      //- .gitignore
      *.xcodeproj
      //- Shop.xcodeproj/project.pbxproj
      { objects = {
        T = {isa = PBXNativeTarget; name = "UI Tests"; productType = "com.apple.product-type.bundle.unit-test"; \(members) };
        P = {files = (B); }; B = {isa = PBXBuildFile; fileRef = F; }; F = {isa = PBXFileReference; path = T/TagTests.swift; };
        S = {isa = PBXFileSystemSynchronizedRootGroup; path = T; exceptions = (\(exceptions)); };
        E = {target = T; membershipExceptions = (TagTests.swift); };
      }; }
      """
    #expect(try arguments(test + project) == expected)
  }

  @Test func aSubclassAndAnOutermostSuiteAreNamed() throws {
    let more = """
      //- Package.swift
      let targets = [.testTarget(name: "Unit", path: "T")]
      //- .stories.yaml
      sources: {include: [App/**, T/**]}
      //- T/DarkTests.swift
      class DarkTests: TagTests {}
      //- T/Outer.swift
      import Testing
      struct Outer { struct Inner { @Test func look() { assertSnapshot(of: Tag(), as: .image) } } }
      //- T/__Snapshots__/Outer/look.1.png
      """
    #expect(try arguments(test + more) == ["DarkTests", "Outer", "TagTests"].map { "-only-testing:Unit/" + $0 })
  }
}

@Suite struct AppearanceTests {
  @Test func aHoverShowsThePicturesThatAViewOrAColourAppearsIn() throws {
    let hovers = try makeShop().hovers()
    #expect(hovers.map { $0?.includes("appears in 1 story") } == [nil, nil, true, true])
    #expect(hovers.last??.includes("Cart/Look") == true)
  }

  @Test func viewsTellsThoseInAnothersPictureFromThoseInNone() throws {
    let workspace = try makeShop()
    #expect(workspace.command("views", "badge").output.includes("appears in 1"))
    #expect(try workspace.ask(ViewsRequest(without: .picture)).views.map(\.name) == ["Help", "Banner"])
  }

  @Test func usesListsThePlacesThatViewsCounts() throws {
    let workspace = try makeShop(
      """
      //- App/Sheet.swift
      struct Presenter: ViewModifier {}
      extension View { func present(sheet: Int) -> some View { modifier(Presenter()) } }
      func a() { view.present(sheet: 1); controller.present(other, animated: true) }
      """)
    let places = { (name: String) in
      try workspace.ask(UsesRequest(name: name)).uses.map { "\($0.user):\($0.location.range.start.line + 1)" }
    }
    #expect(try places("Badge") == ["Cart.body:2", "badge:11"])
    #expect(try places("Presenter") == ["a:3"])
    #expect(try places("Color.brand") == ["Badge.body:5"])
    #expect(try workspace.ask(ViewsRequest(query: "Presenter")).views.map(\.uses) == [1])
    #expect(workspace.command("uses", "Nothing").status == 1)
  }
}
