import Basics
import Testing

@Suite struct AliasTests {
  private let main = board(
    "Main",
    scene(
      "a", as: "Cart", class: "Cart", segue("pay", to: "a"), #"<action selector="reset:" destination="a"/>"#,
      #"<outlet property="gone" destination="a"/>"#))

  @Test func superclassesAndExtensionsAreFollowed() throws {
    let workspace = try Fixture(
      main + """
        //- A.swift
        typealias Screen = UIKit.UIViewController
        typealias Parent = Base
        typealias Debug = Shortcut
        typealias Shortcut = Cart
        class Base: Screen { func go() { performSegue(withIdentifier: "p‸ay", sender: nil) } }
        class Cart: Parent {}
        extension Debug { @IBAction func reset(_ sender: Any) { performSegue(withIdentifier: "no", sender: nil) } }
        """)
    #expect(try workspace.findings() == ["segue-missing A.swift:7", "outlet-missing Main.storyboard:6"])
    #expect(try workspace.jumps() == [["Main.storyboard:4"]])
  }

  @Test(arguments: [
    "#if os(iOS)\ntypealias Screen = UIViewController\n#else\ntypealias Screen = KitController\n#endif",
    "typealias Screen = Other\ntypealias Other = Screen",
  ])
  func anAliasInDoubtGivesNoFinding(aliases: String) throws {
    #expect(try Fixture(main + "//- A.swift\nclass Cart: Screen {}\n" + aliases).findings() == [])
  }

  @Test func namesAreFollowedThroughAliasesAndLaterBindings() throws {
    let workspace = try Fixture(
      main + """
        //- A.swift
        class Cart: KitController {}
        enum Names { static let first = "Cart", second = "Cart" }
        typealias Basket = Cart
        typealias Ids = Names
        extension Ids { static let added = "Cart" }
        func go() {
          let board = UIStoryboard(name: "Main", bundle: nil)
          board.instantiateViewController(withIdentifier: String(describing: Bas‸ket.self))
          board.instantiateViewController(withIdentifier: Ids.fir‸st)
          board.instantiateViewController(withIdentifier: Names.sec‸ond)
          board.instantiateViewController(withIdentifier: Names.ad‸ded)
        }
        """)
    #expect(try workspace.jumps() == Array(repeating: ["Main.storyboard:3"], count: 4))
    #expect(try workspace.findings() == [])
  }

  @Test func aConformanceOfAnAliasIsThatOfItsType() throws {
    let workspace = try Fixture(
      main + """
        //- A.swift
        struct Router { enum StoryboardId: String { case Main, Gone } }
        typealias Shortcut = Router
        typealias Routing = Routable & Sendable
        extension Shortcut: Routing {}
        """)
    #expect(try workspace.findings() == ["storyboard-missing A.swift:1"])
  }
}
