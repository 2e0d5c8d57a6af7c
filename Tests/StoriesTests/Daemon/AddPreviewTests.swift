import Basics
import StoryProtocol
import Testing

/// The text of `App/A.swift` after the action at its `‸`, or nil if none is offered.
private func adding(to marked: String, others: String = "", readsLiterals: Bool = true, only: [String] = []) throws
  -> String?
{
  let (before, after) = try #require(marked.cut(atFirst: "‸"))
  var bytes = Array((before + after).utf8)
  let workspace = try Fixture(others)
  try workspace.write(bytes, to: "App/A.swift")
  try workspace.start(capabilities: ClientCapabilities(readsCodeActionLiterals: readsLiterals).json)
  let lines = LineMap(bytes, unit: .utf16)
  let place = lines.position(at: before.utf8.count)
  let cursor = Position(line: place.line, character: place.column)
  let request = CodeActionRequest(
    range: LSPRange(start: cursor, end: cursor), uri: workspace.uri("App/A.swift"), context: .init(only: only))
  guard case .edit("Add a preview", _, let edit)? = try workspace.ask(request).first else { return nil }
  guard case .edit(_, let edits)? = edit.changes.only else { return nil }
  for change in edits.reversed() {
    let start = TextPosition(line: change.range.start.line, column: change.range.start.character)
    bytes.insert(contentsOf: change.newText.utf8, at: lines.offset(at: start))
  }
  return String(utf8: bytes)
}

/// The preview's code, on one line.
private func call(_ marked: String, others: String = "") throws -> String? {
  let code = try adding(to: marked, others: others)?.cut(atLast: "#Preview {")?.after.cut(atLast: "}")?.before
  return code?.lines.map(\.trimmed).joined(separator: " ").trimmed
}

@Suite struct AddPreviewTests {
  @Test(arguments: [
    ("let a: Int; var b: String; let c = 1; var d = 2; static var e: Int", "A(a: <#Int#>, b: <#String#>)"),
    ("let a, b: Int", "A(a: <#Int#>, b: <#Int#>)"),
    ("let a: Int?; var b: Int?; var c: (() -> Void)?", "A(a: <#Int?#>)"),
    ("var a: () -> Int?", "A(a: <#() -> Int?#>)"),
    ("var a: Int { 1 }; var b: Pair<Int, Bool> { didSet {} }", "A(b: <#Pair<Int, Bool>#>)"),
    ("@Binding var a: Int?; @State private var b = 1; @State var c: Int", "A(a: .constant(<#Int?#>), c: <#Int#>)"),
    ("@Environment(\\.dismiss) var a; @FocusState var b: Bool; @AppStorage(\"c\") var c: Int?", "A()"),
    ("@ObservedObject var a: Cart; @Injected private var b: Shop", "A(a: <#Cart#>)"),
    ("@FocusState.Binding var a: Bool", "A(a: <#FocusState<Bool>.Binding#>)"),
    ("@ViewBuilder let a: Text; @ViewBuilder var b: () -> Text", "A(a: <#() -> Text#>, b: <#() -> Text#>)"),
    (
      "@EnvironmentObject var a: Cart; @Environment(Shop.self) var b",
      "A() .environmentObject(<#Cart#>) .environment(<#Shop#>)"
    ),
    ("private(set) var a: Int", "A(a: <#Int#>)"),
    ("let z: Int; init(_ a: Int, b c: Binding<Bool>, d: Int = 1, e: Int...) {}", "A(<#Int#>, b: .constant(<#Bool#>))"),
    ("init(@ViewBuilder a: @escaping (\n  Int // count\n) -> Text) {}", "A(a: <#(Int) -> Text#>)"),
    ("private init(a: Int) {}; init?(b: Int) throws {}", "try! A(b: <#Int#>)!"),
    ("private init() {}", "<#A#>"),
  ])
  func eachArgumentWithoutADefaultGetsAPlaceholder(members: String, expected: String) throws {
    #expect(try call("struct ‸A: View {\n\(members)\n}") == expected)
  }

  @Test(arguments: [
    ("enum Cart { struct ‸Row: View {} }", "Cart.Row()"),
    ("extension Cart { struct ‸Row: View {} }", "Cart.Row()"),
    ("struct ‸A<T: View>: View { let a: T }", "A(a: <#T#>)"),
    ("struct B<T, U> { struct ‸A: View {} }", "B<<#T#>, <#U#>>.A()"),
    ("private struct ‸A {}\nextension A: View {}", "A()"),
    ("struct ‸A: View { private let a: Int }\nextension A { init(b: Int) {} }", "A(b: <#Int#>)"),
    ("struct ‸A: ViewModifier { let a: Int }", "<#View#> .modifier(A(a: <#Int#>))"),
    ("struct ‸A: ButtonStyle {}", "<#View#> .buttonStyle(A())"),
    ("class ‸A: UIView { let a = 1 }", "A()"),
    ("class ‸A: UIViewController { required init?(coder: NSCoder) {}; init(a: Int) {} }", "A(a: <#Int#>)"),
    ("class ‸A: UIViewController { required init?(coder: NSCoder) {} }", "<#A#>"),
    ("class ‸A: Base {}", "A(title: <#String#>)"),
  ])
  func everyKindOfViewIsShown(source: String, expected: String) throws {
    #expect(try call(source, others: "//- App/Base.swift\nclass Base: UIView { init(title: String) {} }") == expected)
  }

  @Test(arguments: [
    "struct ‸A {}", "struct ‸A: View {}\n#Preview { A() }", "struct A: View {\n  ‸let a: Int\n}",
    "enum B { private struct ‸A: View {} }", "func f() { struct ‸A: View {} }", "import XCTest\nstruct ‸A: View {}",
    "‸",
  ])
  func itIsOfferedOnlyOnAViewThatLacksAStory(source: String) throws {
    #expect(try adding(to: source) == nil)
  }

  @Test func theClientMustWantIt() throws {
    #expect(try adding(to: "struct ‸A: View {}", readsLiterals: false) == nil)
    #expect(try adding(to: "struct ‸A: View {}", only: ["source.fixAll"]) == nil)
    #expect(try adding(to: "struct ‸A: View {}", only: ["refactor"]) != nil)
  }

  @Test func itLooksLikeTheRestOfTheFile() throws {
    let view = "class A: UIView {\r\n\tvar a = 1\r\n}"
    let expected = "import UIKit\r\nimport SwiftUI\r\n\r\n\(view)\r\n\r\n#Preview {\r\n\tA()\r\n}\r\n"
    #expect(try adding(to: "import UIKit\r\n\r\n‸" + view) == expected)
  }

  @Test func conditionsAndAvailabilityCarryOver() throws {
    let view = "@available(iOS 18, *)\nstruct A: View {\n  var a = 1\n}\n#endif\n"
    let preview = "#if os(iOS)\n@available(iOS 18, *)\n#Preview {\n  A()\n}\n#endif\n"
    let expected = "// Header\n\nimport SwiftUI\n\n#if os(iOS)\n\(view)\n\(preview)"
    #expect(try adding(to: "// Header\n\n#if os(iOS)\n‸" + view) == expected)
  }

  @Test func aLongCallGetsALineForEachArgument() throws {
    let type = String(repeating: "Long", count: 12)
    let text = try #require(try adding(to: "import SwiftUI\nstruct ‸A: View {\n  let a, b: \(type)\n}\n"))
    #expect(text.hasSuffix("}\n\n#Preview {\n  A(\n    a: <#\(type)#>,\n    b: <#\(type)#>\n  )\n}\n"))
    #expect(try adding(to: text.replacingAll("struct A", with: "struct ‸A")) == nil)
  }
}
