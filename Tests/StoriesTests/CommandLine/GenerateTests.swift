import Basics
import Foundation
import Testing

@testable import stories_lsp

/// Each story shows its own title, so that an image can be traced to the story that made it.
private let project = #"""
  //- Shop/Tag.swift
  import SwiftUI
  import UIKit
  struct Story {}
  protocol ComponentStories {}
  @MainActor func label(_ text: String) -> UILabel { let label = UILabel(); label.text = text; return label }
  @MainActor enum TagStories {
    static func story_SoldOut() -> UILabel { label("Tag/SoldOut") }
    static func story_Order_history_Empty() throws -> UIView { label("Tag/Order_history_Empty") }
    static func story_Text(size: Int = 1) -> some View { Text("Tag/Text") }
    static func `story_a "b" (2)`() -> UIView { label("Tag/a \"b\" (2)") }
    @available(iOS 18.1, *) static func story_Modern() -> UIView { label("Tag/Modern") }
    #if NEVER
    static func story_Branch() -> Missing { Missing() }
    #else
    static func story_Other() -> UIView { label("Tag/Other") }
    #endif
    private static func story_Hidden() -> UIView { UIView() }
    static func story_Sized(_ size: Int) -> UIView { UIView() }
    static func story_Title() -> String { "" }
    func story_Instance() -> UIView { UIView() }
  }
  //- Shop/Price+List.swift
  import UIKit
  @MainActor func story_Screen() -> UIViewController {
    let controller = UIViewController()
    controller.view = label("Price+List/Screen")
    return controller
  }

  """#

private let titles = [
  "Price+List/Screen", "Tag/SoldOut", "Tag/Order_history_Empty", "Tag/Text", "Tag/a \"b\" (2)", "Tag/Modern",
  "Tag/Other",
]

@Suite struct GenerateTests {
  @Test func storiesThatCannotBeCalledAreReportedAndTheRestCarryTheirGuards() throws {
    let workspace = try Fixture(project)
    let result = workspace.command("generate", "registry", "--out", "Shop")
    #expect(
      result.errors.lines.compactMap { $0.cut(atFirst: "is left out: ")?.after } == [
        "it is private", "it takes arguments", "it returns no view", "it is an instance method; add `static`",
      ])
    let code = try workspace.read("Shop/StoryRegistry.swift")
    #expect(code.includes("if #available(iOS 18.1, *) {"))
    #expect(code.includes("#if !(NEVER)"))
  }

  @Test(arguments: [
    ("iOS, introduced: 16.4, message: \"a, b\"", "if #available(iOS 16.4, *)"), ("*, deprecated", "{\n  add("),
    ("tvOS, unavailable", "#if !os(tvOS)"), ("*, unavailable", "Void) {\n}"),
  ])
  func everyFormOfAvailabilityCarriesOver(attribute: String, expected: String) throws {
    let workspace = try Fixture(
      "//- A.swift\n@available(\(attribute)) enum A { static func story_A() -> UIView { a } }")
    workspace.command("generate", "registry", "--out", ".")
    #expect(try workspace.read("StoryRegistry.swift").includes(expected))
  }

  @Test(arguments: ["registry", "catalog", "previews", "tests"])
  func nothingIsWrittenWithoutAFunctionStory(kind: String) throws {
    let workspace = try Fixture("//- A.swift\n#Preview { A() }")
    let result = workspace.command("generate", kind, "--out", "Gen")
    #expect(result.status == 0)
    #expect(result.errors.includes("no function stories, so nothing is written"))
    #expect(workspace.command("generate", kind, "--out", "Gen", "--check").status == 0)
    #expect(!workspace.exists("Gen"))
  }

  @Test func aFileWhoseStoriesAreGoneIsKeptAndCalledOutOfDate() throws {
    let workspace = try Fixture("//- A.swift\nfunc story_A() -> UIView { A() }")
    workspace.command("generate", "registry", "--out", "Gen")
    let generated = try workspace.read("Gen/StoryRegistry.swift")
    try workspace.remove("A.swift")
    let result = workspace.command("generate", "registry", "--out", "Gen")
    #expect(result.status == 1)
    #expect(result.errors.includes("Gen/StoryRegistry.swift is out of date; delete it"))
    #expect(workspace.command("generate", "registry", "--out", "Gen", "--check").status == 1)
    #expect(try workspace.read("Gen/StoryRegistry.swift") == generated)
  }

  @Test func checkTellsStaleFilesAndOthersFilesAreNeverOverwritten() throws {
    let workspace = try Fixture(tagProject + "//- Mine/StoryPreviews.swift\nmine")
    let check = { workspace.command("generate", "previews", "--out", "Gen", "--check").status }
    #expect(check() == 1)
    #expect(!workspace.exists("Gen"))
    workspace.command("generate", "previews", "--out", "Gen")
    #expect(check() == 0)
    #expect(try workspace.titles() == ["Tag/SoldOut", "Tag/New"])
    try workspace.write("//- B.swift\nfunc story_B() -> UIView { B() }")
    #expect(check() == 1)
    #expect(workspace.command("generate", "previews", "--out", "Mine").status == 2)
    #expect(try workspace.read("Mine/StoryPreviews.swift") == "mine\n")
  }

  @Test(arguments: [
    ("Shop/Cart/A.swift", "Shop"), ("Shop/Sources/Cart/A.swift", "Shop"), ("Sources/Cart-UI/A.swift", "Cart_UI"),
    ("Packages/Kit/Sources/Cart/A.swift", "Cart"), ("A.swift", "App"),
  ])
  func testsImportTheModuleOfTheFirstStory(path: String, module: String) throws {
    let workspace = try Fixture("//- \(path)\nfunc story_A() -> UIView { A() }")
    workspace.command("generate", "tests", "--out", "Gen")
    #expect(try workspace.read("Gen/StorySnapshotTests.swift").includes("@testable import \(module)\n"))
  }

  @Test func anyTextBecomesALiteral() { #expect("a\"\\(b)\n\u{202E}".swiftLiteral == #""a\"\\(b)\u{a}\u{202e}""#) }

  // Older compilers lack raw identifiers.
  #if os(Linux) && compiler(>=6.2)
    /// Compiles and runs all that is generated, then records the images that its tests ask for and links them back.
    @Test func generatedCodeRunsAndItsImagesLinkBackToTheSameStories() throws {
      let workspace = try Fixture(project + "//- .gitignore\nbuild")
      for kind in ["registry", "catalog", "previews"] { workspace.command("generate", kind, "--out", "Shop") }
      workspace.command("generate", "tests", "--out", "CaseTests")
      workspace.command("generate", "tests", "--out", "PointTests", "--library", "swift-snapshot-testing")
      try workspace.write(try driver(in: workspace))
      let output = try compileAndRun(in: workspace).lines.compactMap { $0.cut(atFirst: "\t") }
      #expect(output.filter { $0.before == "screen" }.map(\.after) == titles.map { "\($0) \($0)" })
      #expect(output.filter { $0.before == "preview" }.map(\.after) == titles.map { "\($0) \($0)" })

      let asked = output.filter { $0.before.hasSuffix(".png") }.map { image, title in
        (path: (image.hasPrefix("__") ? "PointTests/" : "CaseTests/") + image, title: title)
      }
      #expect(asked.count == titles.count * 7 * 2)
      for image in asked { try workspace.write(png(), to: image.path) }
      let linked = try workspace.stories().flatMap { story in story.snapshots.map { "\($0.path) \(story.title)" } }
      #expect(linked.sorted() == asked.map { "\($0.path) \($0.title)" }.sorted())
      #expect(
        try workspace.show("SoldOut").snapshots.prefix(7).map(\.variant) == "default xs m xl xxxl dark rtl".pieces(" "))
      #expect(try workspace.findings() == [])
      for image in asked where image.title == "Tag/Text" { try workspace.remove(image.path) }
      try workspace.request("stories/sync")
      #expect(try workspace.findings() == ["snapshot-missing Tag.swift:9", "snapshot-missing Tag.swift:9"])
    }

    private func driver(in workspace: Fixture) throws -> String {
      let names = { (path: String, before: String, after: String) in
        try workspace.read(path).lines.compactMap { $0.cut(atFirst: before)?.after.cut(atFirst: after)?.before }
      }
      let cases = try names("CaseTests/StorySnapshotTests.swift", "final class ", ":").map { "\($0)().test()" }
      let tests = try names("PointTests/StorySnapshotTests.swift", "func test_", "(").filter { $0 != "Tag_Branch" }
      // The macro becomes a call with the same arguments.
      let previews = try workspace.read("Shop/StoryPreviews.swift").lines.filter {
        !$0.hasPrefix("import") && !$0.hasPrefix("@")
      }
      return """
        //- build/main.swift
        import SwiftUI
        import UIKit
        @testable import Shop
        var previews: [Preview] = []
        infix operator <-
        @MainActor func <- (list: inout [Preview], preview: Preview) { list.append(preview) }
        \(previews.joined(separator: "\n").replacingAll("#Preview(", with: "previews <- Preview("))
        for preview in previews { print("preview\\t\\(preview.name!) \\(preview.view.shownText)") }
        let list = StoryCatalogViewController()
        list.viewDidLoad()
        for section in 0..<list.numberOfSections(in: list.tableView) {
          for row in 0..<list.tableView(list.tableView, numberOfRowsInSection: section) {
            let path = IndexPath(row: row, section: section)
            list.tableView(list.tableView, didSelectRowAt: path)
            list.shown!.viewDidLoad()
            let header = list.tableView(list.tableView, titleForHeaderInSection: section)!
            print("screen\\t\\(header)/\\(list.tableView(list.tableView, cellForRowAt: path).textLabel!.text!) \\(list.shown!.view.shownText)")
          }
        }
        \((cases + tests.map { "StorySnapshotTests().test_\($0)()" }).joined(separator: "\n"))
        """
    }

    /// The tests for iOSSnapshotTestCase are also checked where its module has the name that CocoaPods gives it.
    private func compileAndRun(in workspace: Fixture) throws -> String {
      let script = """
        set -e; cd "$1/build"; stand_ins="$2/Tests/StandIns"
        swiftc="swiftc -swift-version 6 -warnings-as-errors -I ."
        module() { name=$1; shift; $swiftc -wmo -parse-as-library -enable-testing -module-name $name -emit-module -c -o $name.o "$@"; }
        for name in UIKit SwiftUI XCTest iOSSnapshotTestCase SnapshotTesting; do module $name "$stand_ins/$name.swift"; done
        swiftc -parse ../Shop/StoryPreviews.swift
        module Shop ../Shop/Tag.swift ../Shop/Price+List.swift ../Shop/StoryRegistry.swift ../Shop/StoryCatalog.swift
        cp ../CaseTests/StorySnapshotTests.swift Cases.swift
        $swiftc -wmo main.swift Cases.swift ../PointTests/StorySnapshotTests.swift *.o -o run
        mkdir pods; cp UIKit.swiftmodule SwiftUI.swiftmodule XCTest.swiftmodule Shop.swiftmodule pods
        (cd pods; module FBSnapshotTestCase "$stand_ins/iOSSnapshotTestCase.swift"; $swiftc -typecheck ../Cases.swift)
        ./run
        """
      let result = try Child(executable: "/bin/sh", ["-c", "exec 2>&1; " + script, "sh", workspace.root, projectRoot])
        .finish()
      try #require(result.status == 0, "\(result.output)")
      return result.output
    }
  #endif
}
