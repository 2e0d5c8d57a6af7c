import Basics
import StoryProtocol
import Testing

/// Two modules, with a test that lies elsewhere than its view, and two providers for one view.
let shopProject = """
  //- Sources/Design/Sources/Atoms/Small/Tag.swift
  /// A short label.
  struct Tag: View { var body: some View { Text("") } }
  //- Sources/Design/Sources/Atoms/Small/Dot.swift
  struct Dot: View { var body: some View { Circle() } }
  #Preview { Dot() }
  //- Sources/App/Cart/View/CartView.swift
  struct CartView: View { var body: some View { row } }
  extension CartView { var row: some View { HStack { Tag(); Price() } } }
  struct Price: View { var body: some View { Text("") } }
  struct CartView_Empty_Previews: PreviewProvider { static var previews: some View { CartView() } }
  struct CartView_Full_Previews: PreviewProvider { static var previews: some View { CartView() } }
  //- Sources/App/Home/Home.swift
  struct Home: View { var body: some View { CartView() } }
  #Preview { Home() }
  //- Tests/TagTests.swift
  import SnapshotTesting
  import XCTest
  class TagTests: XCTestCase { func testNew() { assertSnapshot(of: Tag(), as: .image) } }
  //- Tests/__Snapshots__/TagTests/testNew.1.png

  """

@Suite struct ComponentTests {
  private func outline(_ project: String, query: String? = nil) throws -> [String] {
    let components = try Fixture(project).ask(ComponentsRequest(query: query)).components
    return components.map { ($0.folders + [$0.name]).joined(separator: " > ") }
  }

  @Test func componentsLieWithTheirViewsAndThoseWithPicturesComeFirst() throws {
    #expect(
      try outline(shopProject) == [
        "Design/Atoms/Small > Tag", "Design/Atoms/Small > Dot", "App > CartView", "App > Home",
      ])
  }

  @Test func aQueryAlsoMatchesTheViewsPathAndSharedFoldersAreLeftOut() throws {
    #expect(try outline(shopProject, query: "design") == ["Tag", "Dot"])
    #expect(try outline(shopProject, query: "design new") == ["Tag"])
    #expect(try outline(shopProject, query: "nothing") == [])
  }

  @Test(arguments: [("chip", ["Small"]), ("tag", ["New", "A"]), ("price", ["B"]), ("design b", [])])
  func aQueryMatchesTheViewOfEachStoryWhereAFileHasSeveral(query: String, names: [String]) throws {
    let project = """
      \(shopProject)//- Sources/App/Lines.swift
      struct Row: View { var body: some View { Text("") } }
      struct Chip: View { var body: some View { Text("") } }
      #Preview("Plain") { Row() }
      #Preview("Small") { Chip() }
      #Preview("Secret") { VStack { Tag(); Text("Unreleased") } }
      //- Tests/MixedTests.swift
      class MixedTests: XCTestCase {
        \(plainTest("testA", "Tag()"))
        \(plainTest("testB", "Price()"))
      }
      //- Tests/__Snapshots__/MixedTests/test{A,B}.1.png
      """
    let workspace = try Fixture(project)
    let ids = try workspace.ask(ComponentsRequest(query: query)).components.flatMap(\.stories)
    #expect(try workspace.stories().filter { ids.contains($0.id) }.map(\.name).sorted() == names.sorted())
  }

  @Test func aViewsFolderDoesNotTakeInATestOfAScreenThatOnlyPassesIt() throws {
    let project = """
      \(shopProject)//- Tests/CheckoutTests.swift
      class CheckoutTests: XCTestCase { \(plainTest("testOffer", "Factory.makeCheckout(badge: Tag())")) }
      //- Tests/__Snapshots__/CheckoutTests/testOffer.1.png
      """
    let workspace = try Fixture(project)
    let ids = try workspace.ask(ComponentsRequest(query: "design/")).components.flatMap(\.stories)
    #expect(try workspace.stories().filter { ids.contains($0.id) }.map(\.component).sorted() == ["Dot", "Tag"])
  }

  @Test func theStoriesOfOneViewAreGathered() throws {
    let cart = try Fixture(shopProject).ask(ComponentsRequest(query: "cart")).components.only
    #expect(cart?.members == ["CartView_Empty", "CartView_Full"])
    #expect(cart?.stories.count == 2)
    #expect(cart?.view == nil)
  }

  @Test func aViewHasItsDocumentationItsPartsAndItsUsers() throws {
    let views = try Fixture(shopProject).ask(ComponentsRequest(views: true)).components.compactMap(\.view)
    #expect(views.map(\.documentation) == ["A short label.", nil, nil, nil])
    #expect(views.map { $0.madeOf.map(\.name) } == [[], [], ["Price", "Tag"], ["CartView"]])
    #expect(views.map { $0.usedBy.map(\.name) } == [["CartView"], [], ["Home"], []])
    #expect(views.flatMap(\.madeOf).map(\.component) == [nil, "Tag", "CartView_Empty"])
    #expect(views.first?.declaration.line == 2)
  }

  @Test func aContainerThatStoriesShareIsNotWhatTheyAreAbout() throws {
    let project = """
      //- Frame.swift
      struct Frame: View { var body: some View { Text("") } }
      //- {Fonts,Colors}.swift
      #Preview { Frame { Text("") } }
      """
    #expect(try outline(project) == ["Colors", "Fonts"])
  }

  @Test func aNestedNamesakeThatIsNoViewIsPassedOver() throws {
    let project = """
      //- Strings.swift
      enum L10n { enum Widgets {} }
      //- Tests/WidgetsTests.swift
      import SnapshotTesting
      import XCTest
      class WidgetsTests: XCTestCase { func testAll() { assertSnapshot(of: make(), as: .image) } }
      //- Tests/__Snapshots__/WidgetsTests/testAll.1.png

      """
    #expect(try Fixture(project).ask(ComponentsRequest(views: true)).components.map(\.view) == [nil])
  }

  @Test func aSuperclassIsNoPart() throws {
    let project = """
      //- Badge.swift
      class Base: UIView {}
      class Icon: UIView {}
      class Badge: Base { let icon: Icon; func copy() -> Base { Badge() } }
      #Preview { Badge() }
      """
    let badge = try Fixture(project).ask(ComponentsRequest(views: true)).components.only
    #expect(badge?.view?.madeOf.map(\.name) == ["Icon"])
  }
}
