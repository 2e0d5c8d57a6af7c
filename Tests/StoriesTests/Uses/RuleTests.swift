import Basics
import StoryProtocol
import Testing

/// In each case `EDIT` is changed. The test `Hit` must be selected, and the test `Miss` must not.
@Suite struct UseRuleTests {
  private func check(_ files: String, hit: String, miss: String, at line: SourceLocation = #_sourceLocation) throws {
    let workspace = try Fixture("//- App/A.swift\n" + files, drawing: ["Hit": hit, "Miss": miss])
    try workspace.shell(
      "grep -rl EDIT --exclude-dir=.git . | while read -r f; do sed -i.bak s/EDIT/DONE/ \"$f\"; rm \"$f.bak\"; done")
    #expect(try workspace.affected().components == ["Hit"], sourceLocation: line)
  }

  @Test(arguments: [
    (
      "struct A: View { var body: some View { B() } }\nstruct B: View { var body: some View { Text(\"EDIT\") } }",
      "A()", "[B]?.none"
    ),
    ("struct Theme { let a = \"EDIT\"; let b = \"\" }", "Theme().a", "Theme().b"),
    ("enum Icon: String { case a = \"EDIT\", b }", "Icon.allCases", "Icon.b"),
    ("func f(a: Int) -> String { \"EDIT\" }\nfunc f(b: Int) -> String { \"\" }", "f(a: 1)", "f(b: 1)"),
    ("func f(a: Int = 0, _ b: Int..., c: () -> Void) { \"EDIT\" }", "f(1, 2) {}", "f(d: 1)"),
    ("func pad() { \"EDIT\" }", "Shop.pad()", "view.pad()"),
    ("extension View { func card() -> some View { \"EDIT\" } }", "Text(\"\").card()", "Text(\"\").bold()"),
    ("extension Color { static let brand = Color(\"EDIT\") }", "Text(\"\").tint(.brand)", "Text(\"\").tint(.red)"),
    ("class Base: UIView { override func layoutSubviews() { \"EDIT\" } }\nclass Chip: Base {}", "Chip()", "UIView()"),
    (
      "class Base { func f() {} }\nclass A: Base { override func f() { \"EDIT\" } }\nfunc g(_ b: Base) { b.f() }",
      "g(A())", "g(Base())"
    ),
    (
      "protocol P { var t: String { get } }\nstruct A: P { var t: String { \"EDIT\" } }\nstruct B: P { let t = \"\" }\nfunc g(_ p: P) { p.t }",
      "g(A())", "g(B())"
    ),
    (
      "protocol P { func f() }\nclass Base { func f() { \"EDIT\" } }\nclass A: Base, P {}\nfunc g(_ p: P) { p.f() }",
      "g(A())", "A()"
    ),
    (
      "class A: NSObject, UITableViewDataSource { func numberOfSections(in t: UITableView) { \"EDIT\" } }", "A()",
      "nil as A?"
    ),
    ("class Cell: UITableViewCell { init(style: Int) { \"EDIT\" } }", "table.register(Cell.self)", "[Cell]?.none"),
    (
      "class A: UIView { override func awakeFromNib() { \"EDIT\" } }\nextension UIView { static func load() {} }",
      "A.load()", "UIView.load()"
    ),
    ("struct A: Decodable { init(from d: Decoder) { \"EDIT\" } }\nfunc load() -> A { decode() }", "load()", "decode()"),
    ("struct Style { init(size: Int) { \"EDIT\" } }\nfunc f(_ s: Style?) {}", "f(.init(size: 1))", "f(nil)"),
    (
      "struct M { var title: String { \"EDIT\" } }\nstruct A: View { let title = \"\"; let all: [M]\nvar body: some View { all.map { $0.title } } }",
      "A(all: [])", "M()"
    ),
    (
      "@propertyWrapper struct Loud { var wrappedValue: String { \"EDIT\" } }\nstruct A { @Loud var a; var b = 1 }",
      "A().a", "A().b"
    ),
    ("struct A { subscript(at i: Int) -> String { \"EDIT\" } }", "A()[at: 1]", "A()"),
    ("struct A {}\nfunc <> (a: A, b: A) -> String { \"EDIT\" }", "A() <> A()", "A()"),
    (
      "struct A: View { var body: some View { \"EDIT\" } }\ntypealias B = A\nstruct Box<A> { func f() { A() } }", "B()",
      "Box<Int>().f()"
    ),
    (
      "struct P: ButtonStyle { func makeBody() { \"EDIT\" } }\nextension ButtonStyle where Self == P { static var a: Self { .init() } }",
      "b.buttonStyle(.a)", "b.buttonStyle(.plain)"
    ),
    (
      "struct P: Shape { func path() { \"EDIT\" } }\nextension Shape where Self == P { static func a() -> Self { Self() } }",
      "b.clipShape(.a())", "b.clipShape(.rect)"
    ),
    ("struct M { let sum = 1 }\nextension [M] { var sum: Int { \"EDIT\" } }\nlet all: [M] = []", "all.sum", "M().sum"),
    ("class C: UIView { override func draw() { \"EDIT\" } }\nclass A { @Made var c: C; var d: C? }", "A().c", "A().d"),
    (
      "class C: UIView { override func draw() { \"EDIT\" } }\nprotocol P {}\nstruct A: P { typealias V = C }", "A()",
      "[C]?.none"
    ),
    ("enum Kind: Int { case a, EDIT, b }", "Kind.b.rawValue", "Kind.a.rawValue"),
    (
      "enum Theme { static var a = 1; static var b = 1 }\nclass D { func launch() { Theme.a = \"EDIT\" } }", "Theme.a",
      "Theme.b"
    ),
    ("import EDIT\nfunc a() { Color.brand }", "a()", "b()"),
    (
      "extension UIView { @IBInspectable var radius: Int { \"EDIT\" } }\nclass A: UIView {}\n//- App/A.xib\n<a keyPath=\"radius\"/>",
      "A()", "UIView()"
    ),
    ("enum colors { static let link = \"EDIT\" }\nstruct Item { let link = 1 }", "colors.link", "Item().link"),
  ])
  func onlyTheStoryThatReachesTheEditIsSelected(code: String, hit: String, miss: String) throws {
    try check(code, hit: hit, miss: miss)
  }

  @Test func aPrivateNameStaysInItsFile() throws {
    let files = "private let gap = \"EDIT\"\nfunc a() { gap }\n//- App/B.swift\nprivate let gap = 1\nfunc b() { gap }"
    try check(files, hit: "a()", miss: "b()")
  }

  @Test(arguments: ["App/main.swift", "Try.playground/Contents.swift"])
  func theVariablesOfAScriptTieNothingTogether(script: String) throws {
    try check("func a() { \"EDIT\" }\n//- \(script)\nlet view = a()", hit: "a()", miss: "view")
  }

  @Test func productionCodeSeesNeitherTestsNorDemos() throws {
    try check(
      """
      func b() { Text("").fancy().plain() }
      //- Tests/ShopTests/Helpers.swift
      extension View { func fancy() { "EDIT" } }
      //- DemoApp/App.swift
      @main struct Demo {}
      extension View { func plain() { "EDIT" } }
      """, hit: "Text(\"\").fancy()", miss: "b()")
  }

  @Test func aFolderThatIsOnlyNamedLikeTestsIsSeen() throws {
    try check("func a() { variant() }\n//- App/ABTests/V.swift\nfunc variant() { \"EDIT\" }", hit: "a()", miss: "b()")
  }

  @Test func aUITestStartsAtTheApp() throws {
    try check(
      "@main struct Shop: App { var body: some Scene { \"EDIT\" } }", hit: "XCUIApplication().screenshot()", miss: "b()"
    )
  }

  @Test func aNibComesWithItsClassAndMakesThoseInIt() throws {
    try check(
      """
      class Card: UIView {}
      class Dot: UIView { override func draw(_ r: CGRect) { "EDIT" } }
      //- App/Card.xib
      <document><view customClass="Dot"/></document>
      """, hit: "Card()", miss: "UIView()")
  }

  @Test(arguments: [
    ("App/A.xcassets/pin_icon.imageset/Contents.json", "EDIT", "Image(\"pin_icon\")", "Image(\"pin\")"),
    ("App/A.xcassets/pin_icon.imageset/Contents.json", "EDIT", "Image(.pinIcon)", "Image(.pin)"),
    ("App/A.xcassets/pin_icon.imageset/Contents.json", "EDIT", "Image(\"pin_\\(kind)\")", "Image(\"pan_\\(kind)\")"),
    ("App/en.lproj/L.strings", "\"a\" = \"EDIT\";\n\"b\" = \"B\";", "text(\"a\")", "text(\"b\")"),
    (
      "App/L.stringsdict", "<dict><key>a</key><dict><key>b</key>EDIT</dict><key>b</key></dict>", "text(\"a\")",
      "text(\"b\")"
    ),
    (
      "App/L.xcstrings",
      #"{"sourceLanguage":"en","strings":{"a":{"localizations":{"en":{"value":"EDIT"}}},"b":{"comment":"EDIT"}}}"#,
      "text(\"a\")", "text(\"b\")"
    ),
    ("Tests/Fixtures/cart.json", "EDIT", "load(\"Fixtures/cart.json\")", "load(\"user\")"),
    ("App/Sheet.xib", "<document EDIT/>", "UINib(nibName: \"Sheet\")", "UINib(nibName: \"Other\")"),
    (
      "Shop.xcodeproj/project.pbxproj", "MARKETING_VERSION = EDIT;", "info[\"CFBundleShortVersionString\"]",
      "info[\"Other\"]"
    ),
  ])
  func aResourceLeadsToTheCodeThatNamesIt(path: String, text: String, hit: String, miss: String) throws {
    try check("//- \(path)\n\(text)", hit: hit, miss: miss)
  }
}

@Suite struct RuntimeLookupTests {
  private let files = """
    //- Sources/Shop/Tag.swift
    class Tag: UIView { override func layoutSubviews() { alpha = 1 } }
    class Seal: UIView { override func layoutSubviews() { alpha = 1 } }
    """

  @Test(arguments: [#""Shop.Tag""#, #""\(module).Tag""#]) func aClassThatAStringNamesIsReached(name: String) throws {
    let workspace = try Fixture(files, drawing: ["Named": "make(NSClassFromString(\(name)))", "Seal": "Seal()"])
    #expect(try workspace.affected(of: "Tag.layoutSubviews").components == ["Named"])
  }

  @Test func aClassThatObjectiveCNamesMayBeInAnyStory() throws {
    let workspace = try Fixture(
      files + "\n//- Old/Row.m\n[self addSubview:[Tag new]];", drawing: ["Row": "Row()", "Seal": "Seal()"])
    #expect(try workspace.affected(of: "Tag.layoutSubviews").components == ["all", "Old/Row.m"])
    #expect(try workspace.affected(of: "Seal.layoutSubviews").components == ["Seal"])
  }
}
