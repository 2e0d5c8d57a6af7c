import Basics
import Platform
import Testing

@testable import StoryWorkspace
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
    ("class Cart", "\n\nclass Cart", false), ("unread", "unseen", false), ("class Spare", "class Extra", false),
    ("class Cart", "class Shelf", true), ("class Spare", "@objc(Cart) class Spare", true),
  ])
  func onlyWhatWasReadInvalidatesTheIndex(old: String, new: String, isInvalidated: Bool) throws {
    let code = "class Cart: UIViewController { var unread = 1 }\nclass Spare {}"
    let workspace = try Fixture(board("Main", scene("a", class: "Cart")) + "//- A.swift\n" + code)
    let options = WorkspaceOptions(unit: .utf16, settingsPath: nil, watch: .off)
    let reconciler = Reconciler(root: AbsolutePath(workspace.root), idPrefix: "", options: options) { _, _ in }
    reconciler.refresh()
    let before = reconciler.analysis.storyboardIndex
    try workspace.write("//- A.swift\n" + code.replacingAll(old, with: new))
    reconciler.noteChange(at: workspace.location("A.swift"))
    reconciler.refresh()
    #expect((reconciler.analysis.storyboardIndex !== before) == isInvalidated)
  }
}
