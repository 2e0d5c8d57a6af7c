import Basics
import SourceModel
import SwiftScan
import Testing

@testable import Storyboards

@Suite struct KeptStoryboardTests {
  private let app =
    board("Main", scene("a", class: "Cart", segue("pay", to: "a"), #"<outlet property="total" destination="a"/>"#))
      + """
      //- Cart.swift
      class Cart: UIViewController { func go() { performSegue(withIdentifier: Names.next, sender: nil) } }
      //- Names.swift
      enum Names { static let next = "pay" }
      typealias Basket = Cart
      //- Other.swift
      extension Basket { @IBOutlet var total: UILabel! }

      """

  @Test func aStoryboardThatComesWithADependencyIsNoLongerMissing() throws {
    let use = #"let board = UIStoryboard(name: "Login", bundle: nil)"#
    let workspace = try Fixture(app + "//- Use.swift\n\(use)\n//- Pods/Kit/Kit.swift\n")
    #expect(try workspace.findings() == ["storyboard-missing Use.swift:1"])
    try workspace.write("//- Pods/Kit/Login.storyboard\n")
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [
    ("Names.swift", "\"pay\"", "\"gone\"", "segue-missing Cart.swift:1"),
    ("Other.swift", "total", "sum", "outlet-missing Main.storyboard:5"),
    ("Names.swift", "= Cart", "= Shelf", "outlet-missing Main.storyboard:5"),
    ("Cart.swift", "Names.next", "\n\n\"gone\"", "segue-missing Cart.swift:3"),
  ])
  func findingsFollowWhatTheyRead(path: String, old: String, new: String, finding: String) throws {
    let workspace = try Fixture(app)
    #expect(try workspace.findings() == [])
    try workspace.open(path, try workspace.read(path).replacingAll(old, with: new))
    #expect(try workspace.findings() == [finding])
    try workspace.close(path)
    #expect(try workspace.findings() == [])
  }

  @Test func aKeptIndexKnowsWhereAClassHasMoved() throws {
    let code = "class Cart: UIViewController {}"
    let workspace = try Fixture(board("Main", scene("a", class: "Ca‸rt")) + "//- Cart.swift\n" + code)
    #expect(try workspace.jumps() == [["Cart.swift:1"]])
    try workspace.open("Cart.swift", "\n\n" + code)
    #expect(try workspace.jumps() == [["Cart.swift:3"]])
  }

  @Test(arguments: [
    ("class A", "\n\nclass A", false), ("unread", "unseen", false), ("\"x\"", "\"y\"", false),
    ("class A", "class B", true), ("class A", "@objc(B) class A", true), ("asked", "other", true),
    ("\"pay\"", "\"go\"", true),
  ])
  func onlyWhatWasReadOutdatesTheIndex(old: String, new: String, isOutdated: Bool) {
    let code = "class A { var asked: UIView!; var unread = 1 }\nlet next = \"pay\"\nlet spare = \"x\""
    let sources = ControllerSources(["A.swift": facts(code)])
    let index = StoryboardIndex(boards: [Storyboard](), code: sources, types: TypeTable([:]))
    #expect(index.classes.anyClassHas(.property("asked")))
    #expect(index.resolve(.path(["next"], scope: ""), in: "B.swift") == .text("pay"))
    let edited = facts(code.replacingAll(old, with: new))
    #expect(index.isOutdated(byChangeFrom: facts(code), to: edited) == isOutdated)
  }

  private func facts(_ code: String) -> ControllerFacts {
    let bytes = Array(code.utf8)
    return ControllerFacts(Outline(TokenizedText(bytes)), lines: LineMap(bytes, unit: .utf16))
  }
}
