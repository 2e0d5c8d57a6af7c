import Basics
import SourceModel
import Testing

@testable import StoryWorkspace
@testable import Storyboards

@Suite struct ClassTableTests {
  private func classes(in files: [WorkspacePath: String]) -> ClassTable {
    let database = MemoryWorkspace(files: files.mapValues { Array($0.utf8) }).analysis.database
    return ClassTable(of: database.tables[.swift], in: database.tables, types: database.types)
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

  @Test func eachBranchOfAConditionHasItsOwnClass() {
    let code = "#if os(iOS)\nclass Cart: UIViewController {}\n#else\nclass Cart: NSViewController {}\n#endif"
    let table = classes(in: ["A.swift": code])
    let declarations = table.declarations(of: "Cart", near: "Main.storyboard")
    #expect(declarations.map { table.types.selection(of: $0).start.line } == [1, 3])
  }
}
