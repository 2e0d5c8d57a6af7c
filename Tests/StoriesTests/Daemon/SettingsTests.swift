import Basics
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon

private let source = "\n//- A.swift\nfunc story_A() {}\nfunc demo_B() {}"

@Suite struct SettingsTests {
  @Test(arguments: [
    ("snapshots:\n  - pattern: {component}/{story}.png", "2:14", "starts with `{`"),
    ("snapshots:\n  - pattern: {story}", "2:14", "starts with `{`"),
    ("snapshots:\n  - pattern: \"a/{stroy}.png\"", "2:14", "did you mean `{story}`?"),
    ("snapshots:\n  - variants: [a]", "2:5", "no `pattern`"),
    ("snapshots:\n  - pattern: \"../{story}.png\"", "2:14", "out of the workspace"),
    ("sources:\n  exclude:\n    - *.swift", "3:7", "in quotes"),
    ("sources:\n  exclude: [**/Pods]", "2:13", "in quotes"),
    ("sources:\n  exclude:\n    - !Keep", "3:7", "as a tag"), ("sources:\n  include:\n    - @2x", "3:7", "in quotes"),
    ("stories:\n  functionPrefixes:\n    - #Preview", "3:6", "as a comment"),
    ("stories:\n  functionPrefixes: [\"é😀\", \"\"]", "2:29", "is empty"), ("stories: [a]", "1:10", "must hold keys"),
    ("stories:\n\tfunctionPrefixes: [a]", "2:1", "indent with spaces"), ("watch: pol", "1:8", "did you mean `poll`?"),
    ("checks:\n  a:\u{A0}off\n  b: off", "2:5", "no-break space"), ("watch: poll\nwatch: off", "2:1", "set twice"),
    ("watch: poll\n---\nwatch: off", "3:1", "second document"),
    ("watch: \"poll", "1:8", "never closed"), ("checks: {snapshot-orphan: fatal}", "1:27", "use `error`"),
    ("components:\n  name: Tag", "2:3", "must be a list"), ("a: &a [*a]", "1:8", "alias of nothing"),
    ("components:\n- {name: A, snapshotsFolderPath: /etc}", "2:34", "out of the workspace"),
    ("a: " + String(repeating: "[", count: 50_000), "1:35", "nested more than 32"),
  ])
  func aMistakeNamesItsPlaceCauseAndWayOut(yaml: String, place: String, advice: String) throws {
    let result = try Fixture("//- .stories.yaml\n" + yaml + source).command("list")
    #expect(result.status == 2)
    #expect(result.output.isEmpty)
    #expect(result.errors.hasPrefix(".stories.yaml:\(place): error: "))
    #expect(result.errors.includes(advice))
  }

  @Test func aliasesWorkButCannotExplode() throws {
    let plain = try Fixture(
      "//- .stories.yaml\nstories:\n  providerProtocols: &a [demo_]\n  functionPrefixes: *a" + source)
    #expect(try plain.titles() == ["A/B"])
    let levels = (1..<30).map { "k\($0): &k\($0) [*k\($0 - 1), *k\($0 - 1), *k\($0 - 1)]" }
    let bomb = try Fixture("//- .stories.yaml\nk0: &k0 x\n" + levels.joined(separator: "\n") + source)
    #expect(try bomb.check().only?.message.includes("aliases expand too far") == true)
    #expect(try bomb.titles() == ["A/A"])
  }

  @Test func anUnknownKeyWarnsAndSuggests() throws {
    let workspace = try Fixture("//- .stories.yaml\nstories:\n  functionPrefix: [demo_]\nexclude: [a]" + source)
    #expect(
      try workspace.check().map { $0.message.cut(atFirst: "; ")?.after } == [
        "did you mean `functionPrefixes`?", "put it under `sources`",
      ])
    let result = workspace.command("list")
    #expect(result.status == 0)
    #expect(result.errors.includes(".stories.yaml:2:3: warning"))
  }

  @Test func theFirstFileThatIsOursCounts() throws {
    let workspace = try Fixture(
      "//- config.yaml\nport: 1\nport: 2\n---\nb: 1\n//- native_book_config.json\n{}" + source)
    #expect(try workspace.status()["settingsFile"] == "native_book_config.json")
    #expect(try workspace.findings() == [])
    #expect(try workspace.titles() == ["A/A"])
    try workspace.write("//- config.yaml\nport: [")
    #expect(workspace.command("list").status == 2)
    try workspace.write("//- .stories.yaml\n# nothing\n//- other.yaml\nstories: {functionPrefixes: demo_}")
    #expect(workspace.command("list").output.hasPrefix("A/A "))
    #expect(workspace.command("list", "--config", "other.yaml").output.hasPrefix("A/B "))
    #expect(workspace.command("list", "--config", "absent.yaml").status == 2)
  }

  @Test func filesAsPeopleSaveThemReadAlike() throws {
    let text = "stories:\r\n  functionPrefixes: [demo_]  # é\r\n"
    let utf16: [UInt8] = [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    for bytes in [byteOrderMark + text.utf8, utf16] {
      let workspace = try Fixture(source)
      try workspace.write(bytes, to: ".stories.yaml")
      #expect(try workspace.titles() == ["A/B"])
    }
    let latin = try Fixture(source)
    try latin.write(Array("watch: off\n# ".utf8) + [0xE9, 10], to: ".stories.yaml")
    #expect(try latin.check().only?.message.includes("save the file as UTF-8") == true)
    try latin.write([UInt8](repeating: 10, count: (1 << 20) + 1), to: ".stories.yaml")
    #expect(latin.command("list").errors.includes("larger than 1 MiB"))
  }

  @Test func nativeBooksFileIsReadAsJSON() throws {
    let entry = #"{"components": [{"name": " A \ud83d\ude00", "storiesFilePath": "A.swift"}]}"#
    #expect(try Fixture("//- native_book_config.json\n" + entry + source).titles() == ["A 😀/A"])
    let broken = try Fixture("//- native_book_config.json\n{\n// a: b\n\"components\": []}").command("list")
    #expect(broken.errors.hasPrefix("native_book_config.json:2:1: error: this is not JSON"))
  }

  @Test func theDaemonKeepsItsLastGoodSettingsAndSaysSoOnce() throws {
    let workspace = try Fixture("//- config.yaml\nstories: {functionPrefixes: [demo_]}" + source)
    #expect(try workspace.titles() == ["A/B"])
    try workspace.write("//- config.yaml\nstories: {functionPrefixes: [")
    try workspace.request("stories/sync")
    try workspace.request("stories/sync")
    #expect(try workspace.titles() == ["A/B"])
    #expect(try workspace.check().map(\.code) == ["config-invalid"])
    #expect(workspace.sent("window/showMessage").count == 1)
    try workspace.remove("config.yaml")
    try workspace.request("stories/sync")
    #expect(try workspace.titles() == ["A/A"])
    #expect(workspace.sent("textDocument/publishDiagnostics").map { $0["diagnostics"].elements.count } == [1, 0])
  }

  @Test func aStoriesFileThatIsGoneIsReported() throws {
    let workspace = try Fixture("//- .stories.yaml\ncomponents:\n- {name: A, storiesFilePath: Old/A.swift}" + source)
    #expect(try workspace.check().map(\.message) == ["`Old/A.swift` does not exist; did you mean `A.swift`?"])
  }

  @Test func theProjectsOwnSettingsNameEveryKeyAndServeTheExample() throws {
    let workspace = try Fixture()
    let text = String(utf8: try projectFile("config.yaml"))
    for section in try workspace.status()["settings"].members ?? [] {
      for key in [section.key] + (section.value.members ?? []).map(\.key) { #expect(text.includes(key + ":")) }
    }
    #expect(workspace.command("check", "--strict", "--root", projectRoot).status == 0)
    let stories = try JSON(parsing: Array(workspace.command("list", "--json", "--root", projectRoot).output.utf8))
    #expect(stories["stories"].elements.map { $0["snapshots"].elements.count } == [7, 7, 2, 2, 7, 7, 7, 2, 2, 2])
    #expect(workspace.command("show", "Empty", "--root", projectRoot).output.includes("1170×2532 px @3x"))
  }
}
