import Basics
import SourceModel
import SwiftScan
import Testing

@testable import Storyboards

@Suite struct ClassTableTests {
  /// `earlier` is the code from which the type table is made, if it is not `files`.
  private func classes(in files: [WorkspacePath: String], typesFrom earlier: [WorkspacePath: String]? = nil)
    -> ClassTable
  {
    let types = TypeTable((earlier ?? files).mapValues { read($0, TypeFacts.init) })
    let sources = files.mapValues { read($0, ControllerFacts.init) }
    return StoryboardIndex(boards: [Storyboard](), code: ControllerSources(sources), types: types).classes
  }

  private func read<Facts>(_ code: String, _ makeFacts: (Outline, LineMap) -> Facts) -> Facts {
    let bytes = Array(code.utf8)
    return makeFacts(Outline(TokenizedText(bytes)), LineMap(bytes, unit: .utf16))
  }

  @Test func aRuntimeNameLeadsToItsClass() {
    let table = classes(in: ["A.swift": "@objc(ABCart) class Cart: Base {}\nclass Base: UIViewController {}"])
    #expect(table.lineage(of: "ABCart", near: "Main.storyboard") == ["Cart", "Base", "UIViewController"])
  }

  @Test func eachSuperclassIsTheNamesakeClosestToItsSubclass() {
    let table = classes(in: [
      "One/Base.swift": "class Base: UIViewController {}",
      "Two/Base.swift": "class Base: NSViewController {}",
      "Two/Cart.swift": "class Cart: Base {}",
    ])
    #expect(table.lineage(of: "Cart", near: "One/Main.storyboard") == ["Cart", "Base", "NSViewController"])
  }

  @Test func aConformanceInAnExtensionIsNoSuperclass() {
    let table = classes(in: ["A.swift": "class Cart {}\nextension Cart: Routable {}"])
    #expect(table.lineage(of: "Cart", near: "Main.storyboard") == ["Cart"])
    #expect(table.types.conforms("Cart", to: "Routable"))
  }

  @Test func anExtensionOfASystemClassGivesItsSubclassesAConformance() {
    let table = classes(in: ["A.swift": "class Cart: UIViewController {}\nextension UIViewController: Routable {}"])
    #expect(table.types.conforms("Cart", to: "Routable"))
    #expect(!table.types.conforms("Cart", to: "Codable"))
  }

  @Test func aLocalClassIsKnownToStoryboardsAlone() {
    let table = classes(in: ["A.swift": "func f() { class Cart: UIViewController {} }"])
    #expect(table.lineage(of: "Cart", near: "Main.storyboard") == ["Cart", "UIViewController"])
    #expect(table.types.all.isEmpty)
  }

  @Test func positionsAreFreshWhenTheTypeTableIsOlder() {
    let code = "#if os(iOS)\nclass Cart: UIViewController {}\n#else\nclass Cart: NSViewController {}\n#endif"
    let table = classes(in: ["A.swift": "\n\n" + code], typesFrom: ["A.swift": code])
    let declarations = table.declarations(of: "Cart", near: "Main.storyboard")
    #expect(declarations.map { table.selection(of: $0).start.line } == [3, 5])
  }
}
