import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform

@Suite struct UnreadFileTests {
  /// It has an orphan, unless something that was not read may own it.
  private let project = """
    //- Shop/Card.swift
    #Preview("One") { Tag() }
    #Preview("Two") { Tag() }
    //- ShopTests/__Snapshots__/PreviewTests.generated/{Log,One,Two}.1.png
    """

  /// A Mac's disk refuses the names that these tests need.
  private static let takesAnyName = Inotify.isAvailable

  @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian])
  func wideTextWithNoMarkIsNamed(encoding: String.Encoding) throws {
    let workspace = try Fixture(project)
    let data = try #require("#Preview(\"Log\") { Tag() }".data(using: encoding))
    try workspace.write(Array(data), to: "Shop/Log.swift")
    #expect(try workspace.findings() == ["file-skipped Log.swift:1"])
    #expect(workspace.command("list").errors.includes("byte order mark"))
  }

  @Test(.enabled(if: Self.takesAnyName), arguments: ["touch \"$name.swift\"", "mkdir \"$name\""])
  func aNameThatIsNotUTF8IsNamed(script: String) throws {
    let workspace = try Fixture(project)
    try workspace.start(watchedBy: .inotify)
    #expect(try workspace.check().map(\.code) == ["snapshot-orphan"])
    try workspace.shell("name=$(printf 'Shop/Caf\\351'); touch \"$name.txt\"; " + script)
    #expect(try workspace.check().map(\.code) == ["file-skipped"])
    #expect(workspace.command("list").errors.includes("its name is not UTF-8"))
    #expect(workspace.command("catalog", "--out", "site").errors.includes("its name is not UTF-8"))
  }

  @Test(.enabled(if: Self.takesAnyName)) func oneOfTwoFormsOfANameIsReadAndTheOtherNamed() throws {
    let workspace = try Fixture(project + "\n//- Shop/Caf\u{E9}.swift\n#Preview(\"Log\") { Log() }")
    try workspace.start(watchedBy: .inotify)
    #expect(try workspace.findings() == [])
    try workspace.write("//- Shop/Cafe\u{301}.swift")
    #expect(try workspace.check().map(\.code) == ["file-skipped"])
    #expect(workspace.command("list").errors.includes("Unicode form"))
    try workspace.shell("rm \"$(printf 'Shop/Cafe\\314\\201.swift')\"")
    #expect(try workspace.findings() == [])
    #expect(try workspace.show("Log").details?.snippet == "Log()")
  }

  @Test(arguments: ["mkfifo .prefire.yml", "ln -s elsewhere .prefire.yml"])
  func anUnreadPrefireFileIsNamedAndMakesNoOrphan(script: String) throws {
    let workspace = try Fixture(project)
    try workspace.shell(script)
    #expect(try workspace.findings() == ["file-skipped .prefire.yml:1"])
    try workspace.remove(".prefire.yml")
    try workspace.request("stories/sync")
    #expect(try workspace.check().map(\.code) == ["snapshot-orphan"])
  }

  @Test(arguments: [#"<<<<<<< HEAD\na: 1\n=======\n>>>>>>> b\n"#, #"# Caf\351"#])
  func aMalformedPrefireFileIsNamedAndMakesNoOrphan(text: String) throws {
    let workspace = try Fixture(project)
    try workspace.shell("printf '\(text)' > .prefire.yml")
    #expect(try workspace.findings() == ["file-skipped .prefire.yml:1"])
    try workspace.remove(".prefire.yml")
    try workspace.request("stories/sync")
    #expect(try workspace.check().map(\.code) == ["snapshot-orphan"])
  }

  @Test func wideTextThatOpensInAnotherScriptIsNamed() throws {
    let workspace = try Fixture(project)
    let data = try #require(("//" + String(repeating: "日本語", count: 40)).data(using: .utf16LittleEndian))
    try workspace.write(Array(data), to: "Shop/Log.swift")
    #expect(try workspace.findings() == ["file-skipped Log.swift:1"])
  }

  @Test(arguments: [".gitignore", ".git/info/exclude"]) func oversizedIgnoreRulesAreNamed(path: String) throws {
    let workspace = try Fixture()
    try workspace.shell("git init -q; mkdir -p .git/info; head -c 5000000 /dev/zero > \(path)")
    #expect(try workspace.check().map(\.code) == ["file-skipped"])
    #expect(workspace.command("list").errors.includes(path))
  }

  @Test(arguments: [
    (stylist("a/b/body", wildcards: nil), ["file-skipped Package.resolved:1"]), (stylist("a/b/body"), []), ("", []),
  ])
  func aMalformedLockFileIsNamedWhereItWouldChooseTheRules(files: String, expected: [String]) throws {
    #expect(try Fixture(files + "//- Package.resolved\n{\"pins\": [").findings() == expected)
  }

  @Test(arguments: ["ln -s ../node_modules/log Shop/Logs", "ln -s ../node_modules/log/Log.swift Shop/Log.swift"])
  func aLinkIntoAFolderThatIsNotReadMakesNoOrphan(script: String) throws {
    let workspace = try Fixture(project + "\n//- node_modules/log/Log.swift\n#Preview(\"Log\") { Log() }")
    try workspace.shell(script)
    #expect(try workspace.findings() == [])
  }

  @Test func aSplitNamesACallInAFolderThatGitIgnores() throws {
    let call = #"UIStoryboard(name: "Main", bundle: nil).instantiateViewController(withIdentifier: "Card")"#
    let main = board("Main", initial: "a", scene("a"), scene("b", as: "Card"))
    let workspace = try Fixture(main + "//- .gitignore\nLocal/\n//- Local/Debug.swift\n" + call)
    let result = workspace.command("storyboard", "split", "Main", "--scenes", "Card", "--into", "Pay")
    #expect(result.errors.includes("Local/Debug.swift"))
  }

  @Test func anUnreadLockFileIsNamed() throws {
    let workspace = try Fixture()
    try workspace.shell("mkfifo Package.resolved")
    #expect(try workspace.findings() == ["file-skipped Package.resolved:1"])
  }

  @Test func aComposedPathInTheSettingsFindsADecomposedFile() throws {
    let workspace = try Fixture(
      """
      //- Cafe\u{301}.swift
      enum AStories { static func story_S() -> UIView { X() } }
      //- .stories.yaml
      components: [{name: Cup, storiesFilePath: Caf\u{E9}.swift}]
      """)
    #expect(try workspace.titles() == ["Cup/S"])
    #expect(try workspace.findings() == [])
  }
}
