import Basics
import StoryProtocol
import Testing

@testable import StoryDaemon
@testable import StoryIndex
@testable import stories_lsp

/// A design system, and an app that uses it.
let designSystem = """
  //- Kit/Sources/ListRow.swift
  import SwiftUI
  /// A line of a form.
  public struct ListRow: View {
    public enum Kind { case label, toggle(Binding<Bool>)
      case button(action: () -> Void) }
    let title: String
    let kind: Kind
    public var body: some View { Chevron() }
  }
  struct Chevron: View { var body: some View { Image("chevron") } }
  //- Kit/Sources/ListRow+Making.swift
  public extension ListRow {
    init(_ title: String, detail: String? = nil, kind: Kind) { fatalError() }
    @available(*, deprecated) init(old: String) { fatalError() }
    internal init(raw: Int) { fatalError() }
    static func header(_ text: String) -> ListRow { fatalError() }
    func dimmed(_ isOn: Bool = true) -> Self { self }
  }
  //- App/Settings.swift
  struct SettingsScreen: View {
    var spare: ListRow { .header("") }
    var body: some View {
      Form {
        ListRow("Name", kind: .label)
        ListRow("Age", kind: .label)
        ListRow("Sound",
                detail: "On",
                kind: .toggle($sound))
        ListRow.header("More")
      }
    }
  }
  struct SettingsHelp: View { var body: some View { Text("") } }
  //- App/About.swift
  struct About: View { var body: some View { ListRow("Version", kind: .label) } }
  //- Tests/ListRowTests.swift
  import XCTest
  final class ListRowTests: XCTestCase {
    func test_plain_hasValidSnapshot() { assertSnapshot(of: ListRow("Test", kind: .label), as: .image) }
  }
  //- Tests/__Snapshots__/ListRowTests/test_plain_hasValidSnapshot.1.png
  """

@Suite struct ViewDetailTests {
  let picture = "Tests/__Snapshots__/ListRowTests/test_plain_hasValidSnapshot.1.png"

  private func details(of name: String, in files: String) throws -> ViewDetails {
    try Fixture(files).start().ask(ViewRequest(name: name))
  }

  private func signatures(_ source: String, of name: String = "Tag") throws -> [String] {
    try details(of: name, in: "//- Tag.swift\n" + source).usage.initializers.map(\.signature)
  }

  @Test func aLibraryViewOffersWhatOtherModulesCanCall() throws {
    let row = try details(of: "ListRow", in: designSystem)
    #expect(row.usage.access == "public")
    #expect(row.view.documentation == "A line of a form.")
    #expect(
      row.usage.initializers.map(\.signature) == [
        "init(_: String, detail: String? = nil, kind: Kind)", "static func header(_: String)",
      ])
    #expect(row.usage.initializers[0].parameters.map(\.default) == [nil, "nil", nil])
    #expect(row.usage.members.map(\.signature) == ["func dimmed(_: Bool = true)"])
    #expect(row.usage.choices.map(\.options) == [[".label", ".toggle(Binding<Bool>)", ".button(action: () -> Void)"]])
    #expect(row.madeOf.map(\.name) == ["Chevron"])
    #expect(row.usedBy.map(\.name) == ["About", "SettingsScreen"])
    #expect(row.pictures.map(\.snapshot.path) == [picture])
  }

  @Test func examplesAreCallsFromTheAppThatDifferFromEachOther() throws {
    let codes = try details(of: "ListRow", in: designSystem).usage.examples.map(\.code)
    #expect(codes.count == 3 && codes.contains("ListRow.header(\"More\")"))
    #expect(codes.contains("ListRow(\"Sound\",\n        detail: \"On\",\n        kind: .toggle($sound))"))
    #expect(codes.count { $0.includes("kind: .label") } == 1)
  }

  @Test func aViewWithoutAStoryHasThePicturesThatItAppearsIn() throws {
    let chevron = try details(of: "Chevron", in: designSystem)
    #expect(chevron.appearsIn.count == 1)
    #expect(chevron.pictures.map(\.title) == ["ListRow/Plain"])
  }

  @Test func aSubclassInheritsConvenienceInitializersIfItOverridesAllDesignatedOnes() throws {
    let source = """
      class Base: UIView {
        override init(frame: CGRect) {}
        required init?(coder: NSCoder) {}
        convenience init(title: String) {}
      }
      class Middle: Base { convenience init(icon: UIImage) {} }
      class Tag: Middle {
        override init(frame: CGRect = .zero) {}
        required init?(coder aDecoder: NSCoder) {}
      }
      class Badge: Middle {
        init(count: Int) {}
        required init?(coder: NSCoder) {}
      }
      """
    #expect(try signatures(source) == ["init(frame: CGRect = .zero)", "init(icon: UIImage)", "init(title: String)"])
    #expect(try signatures(source, of: "Badge") == ["init(count: Int)"])
  }

  @Test func initializersAreInheritedThroughAliasesAndGenericClasses() throws {
    let source = """
      class Base<Model, Style>: UIView { init(models: [Model], style: Style, kind: Kit.Model) {} }
      class Middle<Style>: Base<Array<String>, Style> {}
      typealias Plain = Middle<Int>
      class Tag: Plain {}
      """
    #expect(try signatures(source) == ["init(models: [Array<String>], style: Int, kind: Kit.Model)"])
  }

  @Test func theMemberwiseInitializerHasItsDefaults() throws {
    let source = """
      struct Tag: View {
        let text: String
        let fixed = 1
        var size: Double = 12
        var icon: Image?
        @Binding var isOn: Bool
        @State private var isPressed = false
        @Environment(\\.dismiss) var dismiss
        @ViewBuilder let trailing: Text
        var body: some View { Text(text) }
      }
      """
    #expect(
      try signatures(source) == [
        "init(text: String, size: Double = 12, icon: Image? = nil, isOn: Binding<Bool>, trailing: () -> Text)"
      ])
    #expect(try signatures("struct Tag: View { private let text: String }") == [])
  }

  @Test(arguments: [
    ("var size: Int = 1 { didSet { redraw() } }", "init(size: Int = 1)"),
    (
      "var isOn = true, size = 1.5, name = \"a\", tint = Color.red, n: Int",
      "init(isOn: Bool = true, size: Double = 1.5, name: String = \"a\", tint = Color.red, n: Int)"
    ),
    ("\n#if os(iOS)\nlet a: Int\n#else\nlet b: Int\n#endif\n", "init(a: Int)"),
    ("\n#if os(macOS)\nlet a: Int\n#else\nlet b: Int\n#endif\n", "init(b: Int)"),
    ("\n#if DEBUG\ninit(a: Int) {}\n#endif\n", "init(a: Int)  // #if DEBUG"),
    ("private init() {} }\nextension Tag where Icon == Image { init(a: Int) {}", "init(a: Int) where Icon == Image"),
    (
      "private init() {} }\nextension Tag where A == B { init(a: Int) {} }\nextension Tag where A == C { init(a: Int) {}",
      "init(a: Int)"
    ),
    ("init() {} }\n@available(*, deprecated) extension Tag { init(a: Int) {}", "init()"),
  ])
  func anInitializerIsShownAsItCanBeCalled(members: String, expected: String) throws {
    #expect(try signatures("struct Tag: View { \(members) }") == [expected])
  }

  @Test func aQueryKeepsOutWhatOtherFilesAdd() throws {
    let workspace = try Fixture(
      designSystem + "\n//- Secret/Launch.swift\npublic extension ListRow { init(merger: Int) {} }"
    ).start()
    func knowsSecret(_ query: String) throws -> Bool {
      let usage = try #require(
        try workspace.ask(ComponentsRequest(query: query, views: true)).components.first?.view?.usage)
      return usage.initializers.contains { $0.signature.includes("merger") }
    }
    #expect(try ["", "ListRow", ""].map(knowsSecret) == [true, false, true])
  }

  @Test func aRelatedViewWithANamesakeIsPrintedByItsID() throws {
    let workspace = try Fixture(designSystem + "\n//- Watch/About.swift\nstruct About: View {}")
    #expect(workspace.command("show", "ListRow").output.includes("Used by  App/About.swift#About, SettingsScreen"))
    #expect(workspace.command("uses", "Kit/Sources/ListRow.swift:3").output.includes("App/About.swift"))
  }

  @Test func aClassInheritsInitializersAndIsSetUpAfterwards() throws {
    let tag = try details(
      of: "Tag",
      in: """
        //- Tag.swift
        class Base: UIView {
          init?(tint: UIColor) throws {}
          required init?(coder: NSCoder) {}
        }
        @available(*, deprecated, renamed: "Chip")
        final class Tag: Base {
          var text: String = "" { didSet {} }
          private(set) var count = 0
          var width: Int { 3 }
          func configure(icon: UIImage) {}
          override func layoutSubviews() {}
          @objc func tapped() {}
        }
        class Special: Tag {}
        func make() {
          let tag = Tag(tint: .red)
          tag.text = "New"
          other.text = "No"
          if view is Tag { return }
        }
        """)
    #expect(tag.usage.initializers.map(\.signature) == ["init?(tint: UIColor) throws"])
    #expect(tag.usage.members.map(\.signature) == ["var text: String", "func configure(icon: UIImage)"])
    #expect(tag.usage.examples.map(\.code) == ["let tag = Tag(tint: .red)\ntag.text = \"New\""])
    #expect(tag.view.deprecation == "Use Chip.")
  }

  @Test func aStyleIsShownAsItIsApplied() throws {
    let style = try details(
      of: "Loud",
      in: """
        //- Loud.swift
        struct Loud: ButtonStyle {}
        extension ButtonStyle where Self == Loud { static var loud: Loud { Loud() } }
        struct Pay: View { var body: some View { Button("Pay") {}.buttonStyle(.loud) } }
        """)
    #expect(style.usage.initializers.map(\.signature) == ["init()", ".buttonStyle(.loud)"])
    #expect(style.usage.examples.map(\.code) == [".buttonStyle(.loud)"])
  }

  @Test func anEditIsSeenByTheNextAnswer() throws {
    let workspace = try Fixture(designSystem).start()
    #expect(try workspace.ask(ViewRequest(name: "ListRow")).usedBy.count == 2)
    try workspace.open("App/About.swift", "struct About: View { var body: some View { Text(\"\") } }")
    #expect(try workspace.ask(ViewRequest(name: "ListRow")).usedBy.map(\.name) == ["SettingsScreen"])
  }

  @Test(arguments: [
    ("settings row", "ListRow"), ("a cell for the form", "ListRow"), ("SettingsHelp", "SettingsHelp"),
    ("chevrons", "Chevron"), ("plain", "ListRow"),
  ])
  func theBestFitComesFirst(query: String, best: String) throws {
    let result = try Fixture(designSystem).start().ask(ViewsRequest(query: query, limit: 1))
    #expect(result.views.map(\.name) == [best])
    #expect(result.omitted == result.total - 1)
  }

  @Test(arguments: ["ListRow", "Kit/Sources/ListRow.swift#ListRow", "ListRow.body", "Kit/Sources/ListRow.swift:3:15"])
  func whatOneCommandPrintsTheOthersAccept(name: String) throws {
    let workspace = try Fixture(designSystem)
    #expect(workspace.command("show", name).output.hasPrefix("ListRow  public struct ListRow: View\n"))
    #expect(workspace.command("snapshots", name).output == picture + "\n")
    #expect(workspace.command("affected", "--of", name.dropping(":15")).output.includes("ListRow/Plain"))
  }

  @Test func namesakesAreNamedByTheirIds() throws {
    let workspace = try Fixture("//- A/Row.swift\nstruct Row: View {}\n//- B/Row.swift\nstruct Row: View {}")
    #expect(workspace.command("show", "Row").errors.includes("  A/Row.swift#Row\n  B/Row.swift#Row"))
    #expect(workspace.command("locate", "B/Row.swift#Row").output == "B/Row.swift:1:8\n")
    #expect(workspace.command("show", "…/B/Row.swift:1:8").status == 1)
    #expect(workspace.command("show", "Rwo").errors.includes("The nearest view:\n  Row"))
  }

  @Test func aTableFitsItsTerminalAndKeepsItsNames() {
    let rows = [
      ["Tag/New", "Shop/Sources/Components/Tags/Tag.swift:4:1"],
      [String(repeating: "a", count: 30), "A/B/C.swift:1:1"],
    ]
    #expect(
      aligned(rows, within: 40).map(\.text) == [
        "Tag/New  …/Components/Tags/Tag.swift:4:1", String(repeating: "a", count: 30), "    A/B/C.swift:1:1",
      ])
    let wide = String(repeating: "a", count: 30)
    #expect(aligned([[wide, wide, "b"]], within: 40).map(\.text) == [wide, "    \(wide)  b"])
    #expect(aligned(rows).allSatisfy { !$0.text.includes("…") })
  }

  @Test(arguments: [
    ("testBothURLs", "Both URLs"), ("testIDsAndAPIs", "IDs and APIs"), ("testURLIsLong", "URL is long"),
    ("test_dark_hasValidSnapshot", "Dark"), ("testEmptyShouldRenderCorrectly", "Empty"), ("testSnapshot", "Snapshot"),
    ("testAnswerIsCorrect", "Answer is correct"), ("testHasValidSnapshot", "Default"),
  ])
  func testsAreNamedAsPeopleWould(function: String, name: String) {
    #expect(function.readableTestName.withoutTestBoilerplate == name)
  }

  @Test func aCaptionKeepsTheWordsThatTellItApart() {
    let labels = [
      "Message when the sender is blocked by the current user", "Message when the sender is muted by the current user",
    ]
    #expect(
      labels.map { Captions(labels).shortened($0, to: 29) } == [
        "…blocked by the current user", "…is muted by the current user",
      ])
  }
}
