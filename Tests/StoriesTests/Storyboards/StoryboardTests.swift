import Basics
import StoryProtocol
import Testing

@testable import SourceModel
@testable import Storyboards

private let shop =
  board(
    "App/Base.lproj/Main", initial: "c1",
    scene("c1", as: "Cart", class: "CartVC", segue("pay", to: "p1"), segue("help", to: "c2")),
    scene("c2", as: "Help", class: "HelpVC", segue("more", to: "c1")), reference("p1", to: "Pay", "Card"))
  + board("App/Pay", scene("c1", as: "Card", class: "CardVC"))
    + """
    //- App/Classes.swift
    class Base: UIViewController {}
    class CartVC: Base {}
    class HelpVC: UIViewController {}
    class CardVC: UIViewController {}

    """

// The places of two of the shop's scenes and one of its segues.
private let cart = "App/Base.lproj/Main.storyboard:3"
private let card = "App/Pay.storyboard:3"
private let pay = "App/Base.lproj/Main.storyboard:4"

@Suite struct StoryboardNavigationTests {
  @Test func everyFormLeadsIntoTheXML() throws {
    let workspace = try Fixture(
      shop + """
        //- App/Use.swift
        enum Ids { static let card = "Card"; enum Segue: String { case pay, other = "help" } }
        extension UIStoryboard { static var pay: UIStoryboard { UIStoryboard(name: "P‸ay", bundle: nil) } }
        extension CartVC {
          func go() {
            let board = UIStoryboard(name: "Main", bundle: .main)
            board.instantiateViewController(withIdentifier: "C‸art")
            board.instantiate‸InitialViewController()
            UIStoryboard.pay.instantiateViewController(identifier: Ids.c‸ard) { CardVC(coder: $0) }
            self.storyboard?.instantiateViewController(identifier: "C‸art", creator: nil)
            performSegue(
              withIdentifier: Ids.Segue.p‸ay.rawValue, sender: nil)
          }
          override func prepare(for segue: UIStoryboardSegue, sender: Any?) {
            guard let id = segue.identifier else { return }
            switch id { case "help", "p‸ay": break
            default: break }
            switch Ids.Segue(rawValue: id) { case .p‸ay?: break
            default: break }
            if "p‸ay" == segue.identifier, title == "p‸ay" {}
          }
        }
        """)
    #expect(
      try workspace.jumps() == [
        ["App/Pay.storyboard:1"], [cart], [cart], [card], [cart], [pay], [pay], [pay], [pay], [],
      ])
    #expect(try workspace.findings() == [])
  }

  @Test func theRoutablePatternNamesFiles() throws {
    let workspace = try Fixture(
      shop + """
        //- App/Router.swift
        struct Router: Routable {
          enum StoryboardId: String { case main = "Main", P‸ay, gone = "Gone" }
          func go() {
            show(storyboard: .ma‸in)
            present(storyboard: .Pay, identifier: "C‸ard")
            find(by: [(.main, "C‸art"), (.Pay, "Nope")])
            showDetailViewController(storyboard: .Pay, identifier: nil)
            show(storyboard: .gone)
          }
        }
        struct Other { enum StoryboardId: String { case cart = "Cart" } }
        """)
    #expect(try workspace.jumps() == [["App/Pay.storyboard:1"], [cart], [card], [cart]])
    #expect(
      try workspace.findings() == [
        "storyboard-missing Router.swift:2", "scene-missing Router.swift:6", "scene-missing Router.swift:7",
      ])
  }

  @Test func hoverCompletionReferencesAndSymbolsKnowScenes() throws {
    let workspace = try Fixture(
      shop + """
        //- App/Use.swift
        let a = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Ca‸rt")
        let b = UIStoryboard(name: "Pay", bundle: nil).instantiateViewController(withIdentifier: "C‸ard")
        extension CartVC { func go() { performSegue(withIdentifier: "‸", sender: nil); print("‸") } }
        """)
    #expect(
      try workspace.hovers()[0] == """
        Cart · initial scene · \(cart)

        Class: CartVC

        - pay: show → Card (CardVC) in Pay.storyboard
        - help: show → Help (HelpVC)
        """)
    #expect(
      try workspace.atCursors("textDocument/completion").map { $0.elements.map { $0["label"].text } } == [
        ["Cart", "Help"], ["Card"], ["pay", "help"], [],
      ])
    let users = ["App/Use.swift:2", "App/Base.lproj/Main.storyboard:14"]
    #expect(try workspace.jumps("textDocument/references")[1] == users)
    let inXML: JSON = [
      "textDocument": ["uri": workspace.uri("App/Pay.storyboard").json], "position": ["line": 2, "character": 5],
    ]
    #expect(try workspace.request("textDocument/references", inXML).elements.map(workspace.place) == users)
    #expect(
      try workspace.request("textDocument/definition", inXML).elements.map(workspace.place) == ["App/Classes.swift:4"])
    #expect(
      try workspace.request("workspace/symbol", ["query": "card"]).elements.map { workspace.place($0["location"]) } == [
        card
      ])
  }

  @Test func theGraphAndTheCatalogKeepNamesAsText() throws {
    let workspace = try Fixture(
      board("A", initial: "a", scene("a", as: "x&quot;]&lt;b>", segue("go|", to: "b")), scene("b")))
    #expect(workspace.command("storyboard", "graph").output.includes(##"s0_0(["x#34;#93;#60;b#62;"])"##))
    #expect(
      workspace.command("storyboard", "graph", "--format", "dot").output.includes(
        #"s0_0 [label="x\"]<b>", penwidth=2];"#))
    #expect(workspace.command("storyboard", "list").output.includes("go| → viewController"))
    workspace.command("catalog", "--out", "site")
    let link = try #require(try workspace.read("site/index.html").cut(atFirst: "storyboards/")?.after)
    let page = try #require(link.cut(atFirst: "\"")?.before)
    #expect(try workspace.read("site/storyboards/" + page).includes("x&quot;]&lt;b&gt;"))
  }
}

@Suite struct StoryboardFindingTests {
  @Test func namesThatWouldFailAreFoundAndClearWhenFixed() throws {
    let workspace = try Fixture(
      shop + """
        //- App/Use.swift
        let a = UIStoryboard(name: "Mian", bundle: nil).instantiateViewController(withIdentifier: "Cart")
        let b = UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Card")
        let c = UIStoryboard(name: "Pay", bundle: nil).instantiateInitialViewController()
        extension CartVC { func go() { self.performSegue(withIdentifier: "more", sender: nil) } }
        extension Base { func go() { performSegue(withIdentifier: "pay", sender: nil) } }
        extension HelpVC { override func prepare(for s: UIStoryboardSegue, sender: Any?) { if s.identifier! == "gone" {} } }
        """)
    #expect(
      try workspace.findings() == [
        "storyboard-missing Use.swift:1", "scene-missing Use.swift:2", "scene-missing Use.swift:3",
        "segue-missing Use.swift:4",
        "segue-missing Use.swift:6",
      ])
    #expect(
      try workspace.check().prefix(2).map { $0.message.cut(atFirst: ". ")?.after } == [
        "Did you mean `Main`?", "It is in App/Pay.storyboard.",
      ])
    try workspace.write(
      board("App/Pay", initial: "c1", scene("c1", as: "Card")) + board("App/Mian", scene("c1", as: "Cart")))
    try workspace.request("stories/sync")
    try workspace.open("App/Use.swift")
    try workspace.edit("App/Use.swift", (3, 0), (9, 0), "")
    #expect(try workspace.findings() == ["scene-missing Use.swift:2"])
  }

  @Test func whatCannotBeResolvedGivesNoFinding() throws {
    let workspace = try Fixture(
      shop
        + board(
          "App/Odd", reference("p", to: "Far", "X", with: #"bundleIdentifier="a.b""#),
          scene("o", class: "ObjC", segue("fromObjC", to: "p")))
        + board("Pods/Kit/InPod", scene("a")) + #"""
          //- App/Use.swift
          let name = "Gone"
          func a(name: String, storyboard: UIStoryboard) {
            UIStoryboard(name: name, bundle: nil)
            UIStoryboard(name: "Gone\(1)", bundle: nil)
            UIStoryboard(name: "Gone" + suffix, bundle: nil)
            UIStoryboard(name: "Gone", bundle: Bundle(identifier: "a.b"))
            UIStoryboard(name: "M‸ain", bundle: kit).instantiateViewController(withIdentifier: "Gone")
            UIStoryboard(name: "InPod", bundle: nil)
            var id = "Gone"
            id = "Cart"
            UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: id)
          }
          func b() { names.forEach { name in UIStoryboard(name: name, bundle: nil) } }
          func c<Gone>(_: Gone) { UIStoryboard(name: String(describing: Gone.self), bundle: nil) }
          class InCode: UIViewController { func go() { performSegue(withIdentifier: "gone", sender: nil) } }
          extension CartVC {
            func go(storyboard: UIStoryboard) {
              parent?.performSegue(withIdentifier: "gone", sender: nil)
              performSegue(withIdentifier: "from‸ObjC", sender: nil)
              storyboard.instantiateViewController(withIdentifier: "Card")
            }
            @IBAction func back(_ segue: UIStoryboardSegue) { if segue.identifier == "theirs" {} }
          }
          """#)
    #expect(try workspace.jumps() == [["App/Base.lproj/Main.storyboard:1"], ["App/Odd.storyboard:8"]])
    #expect(try workspace.findings() == [])
  }

  @Test func eachTargetHasItsOwnMain() throws {
    let use = #"UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "A")"#
    let workspace = try Fixture(
      board("One/Base.lproj/Main", scene("a", as: "A")) + board("Two/Base.lproj/Main", scene("b", as: "B"))
        + board("Mac/Main", runtime: "MacOSX.Cocoa", scene("w", as: "W", tag: "windowController"))
        + "//- {One/One,Two/Two,Shared/Shared}.swift\n\(use)\n//- Shared/Mac.swift\n"
        + #"NSStoryboard(name: NSStoryboard.Name("Main"), bundle: nil).instantiateController(withIdentifier: "A")"#)
    #expect(try workspace.findings() == ["scene-missing Mac.swift:1", "scene-missing Two.swift:1"])
  }

  @Test func connectionsNeedSomethingBehindThem() throws {
    let outlets = ["own", "second", "inherited", "view", "renamed", "gone"].map {
      #"<outlet property="\#($0)" destination="a"/>"#
    }
    let actions = ["done:", "doneWithSegue:", "doneWith:", "make:sender:", "custom:", "done", "gone:"].map {
      #"<action selector="\#($0)" destination="a"/>"#
    }
    let others = [
      segue("x", to: "b", #"kind="show" destinationCreationSelector="makeGone:""#),
      segue("y", to: "a-exit", #"kind="unwind" unwindAction="back:""#),
      segue("z", to: "nowhere"), #"<action selector="done:" destination="b"/>"#,
    ]
    let workspace = try Fixture(
      board(
        "Main", scene("a", class: "A", (outlets + actions + others).joined(separator: "\n")),
        scene("b", class: "B", #"<outlet property="any" destination="b"/>"#))
          + """
          //- A.swift
          class Base: UIViewController { @IBOutlet var inherited: UIView! }
          final class A: Base, UITableViewDelegate {
            @IBOutlet private weak var own: UILabel!, second: UILabel!
            @objc(renamed) var other: UIView!
            @IBAction private func done(_ sender: Any) {}
            @IBAction func done(segue: UIStoryboardSegue) {}
          }
          private extension A {
            @IBAction func done(with x: Any) {}
            func make(_ coder: NSCoder, sender: Any?) {}
            @objc(custom:) func named(_ x: Any) {}
          }
          class B: FrameworkController {}
          """)
    #expect(
      try workspace.findings().map { $0.replacingAll(" Main.storyboard", with: "") } == [
        "outlet-missing:9", "action-missing:15", "action-missing:16", "action-missing:17", "scene-missing:19",
        "action-missing:20",
      ])
    try workspace.open(
      "A.swift", try workspace.read("A.swift").replacingAll("FrameworkController", with: "UIViewController"))
    #expect(
      try Set(workspace.findings()).isSuperset(of: [
        "action-missing Main.storyboard:18", "outlet-missing Main.storyboard:25",
      ]))
  }

  @Test func brokenReferencesAndStaleKeysAreFound() throws {
    let workspace = try Fixture(
      board(
        "Base.lproj/Main", reference("a", to: "Gone"), reference("b", to: "Pay"), reference("c", to: "Pay", "Gone"),
        reference("d", to: "Pay", "Card"))
        + board("Pay", scene("c1", as: "Card")) + """
          //- mul.lproj/Main.xcstrings
          {"strings": {"a.title": {},
            "x1.title": {"comment": "}"}}}
          """)
    let text = "/* \"no.text\" = \"\"; */\n\"a.text\" = \"é\n\\\"\";\n\"x2.segmentTitles[1]\" = \"b\";\n"
    try workspace.write(
      [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] } as [UInt8], to: "fr.lproj/Main.strings")
    #expect(
      try workspace.findings() == [
        "storyboard-missing Main.storyboard:3", "scene-missing Main.storyboard:7", "scene-missing Main.storyboard:11",
        "translation-stale Main.strings:4", "translation-stale Main.xcstrings:2",
      ])
  }

  @Test(arguments: [
    ("<document>\n<scenes>\n</document>", 3), ("<document>\n<<<<<<< HEAD\n=======\n>>>>>>> b\n</document>", 2), ("", 2),
    ("<!DOCTYPE a [<!ENTITY b \"bb\"><!ENTITY c SYSTEM \"file:///dev/zero\">]>\n<document>&b;&c;</document>", 1),
    ("<document>\n" + String(repeating: "<a>", count: 100_000), 2),
  ])
  func aFileThatCannotBeReadGetsOneFinding(xml: String, line: Int) throws {
    let workspace = try Fixture(
      "//- Main.storyboard\n\(xml)\n" + board("Other", reference("a", to: "Main", "A"))
        + "//- A.swift\n" + #"UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "A")"#)
    #expect(try workspace.findings() == ["storyboard-invalid Main.storyboard:\(line)"])
  }
}
