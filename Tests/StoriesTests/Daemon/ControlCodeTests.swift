import Basics
import StoryProtocol
import Testing

@Suite struct ControlCodeTests {
  private static let codes = "\u{1B}[2J\u{7}\u{7F}\u{9B}é·"

  private let project = """
    //- A\(codes).swift
    /// Before\(codes)after
    #Pre‸view("a\\u{1B}\\u{9B}") { Tag("\(codes)") }
    #Preview("a\\u{1B}\\u{9B}") { Tag() }
    #Preview { Text("\(codes)") }
    /// \(codes)
    struct Tag: View {}
    func story_B() -> UIView { Tag() }
    //- B\(codes)/__Snapshots__/C/d.png
    """

  @Test(arguments: ["plaintext", "markdown"])
  func noneReachesAHover(format: String) throws {
    let workspace = try Fixture(project)
    try workspace.start(capabilities: ["textDocument": ["hover": ["contentFormat": [format.json]]]])
    let hover = try #require(try workspace.hovers().first ?? nil)
    #expect(hover.includes("é·after"))
    #expect(!hover.holdsControlCode)
  }

  @Test(arguments: ["plaintext", "markdown"])
  func noneTurnsAHoverAround(format: String) throws {
    let workspace = try Fixture("//- A.swift\n/// a\u{202E}b\n#Pre‸view { Text(\"c\u{2067}d\") }")
    try workspace.start(capabilities: ["textDocument": ["hover": ["contentFormat": [format.json]]]])
    let hover = try #require(try workspace.hovers().first ?? nil)
    #expect(hover.includes("a b"))
    #expect(hover.includes("c d"))
  }

  @Test func noneReachesATerminal() throws {
    let workspace = try Fixture(project)
    let empty = try Fixture("//- .stories.yaml\nstories: {functionPrefixes: [\"a\\e\"], \"b\\e\": 1}")
    let results = [
      workspace.command("list"), workspace.command("list", "--json"), workspace.command("show", "B"),
      workspace.command("show", "Nope"), workspace.command("views"), workspace.command("status"),
      workspace.command("check"), workspace.command("check", "--format", "sarif"),
      workspace.command("style", Self.codes), workspace.command("generate", "tests", "--out", "Gen"),
      workspace.command("catalog", "--out", "site"), empty.command("list"), empty.command("status"),
    ]
    for result in results {
      #expect(result.output + result.errors != "")
      #expect(!(result.output + result.errors).holdsControlCode, "\(result)")
    }
  }

  @Test(arguments: [
    "::error::x", " ::error::x", "\u{A0}::error::x", "a\n::error::x", "##[error]x", "##vso[x]", "a\u{202E}b",
  ])
  func noPathOrNameBecomesACommandOrTurnsALineAround(name: String) throws {
    let workspace = try Fixture()
    let source = "/*\n\(name)\n*/\nclass TagTests: XCTestCase {\n\(plainTest("testOne"))\n}\n"
    try workspace.write(Array(source.utf8), to: "\(name)/TagTests.swift")
    try workspace.shell("git init -q")
    try workspace.write(Array("junk".utf8), to: "\(name)/__Snapshots__/TagTests/testOne.1.png")
    let results = [
      workspace.command("check"), workspace.command("check", "--json"), workspace.command("list"),
      workspace.command("snapshots", "One"), workspace.command("locate", "One"), workspace.command("show", "One"),
      workspace.command("rename", "One", "Two"), workspace.command("diff"), workspace.command("status"),
      workspace.command("diff", "--format", "markdown"), workspace.command("show", name),
    ]
    for result in results {
      #expect(result.output + result.errors != "")
      for line in (result.output + result.errors).lines {
        #expect(!line.drop(while: \.isWhitespace).hasPrefix("::"), "\(line)")
        #expect(!["##[", "##vso[", "\u{202E}"].contains(where: line.includes), "\(line)")
      }
    }
    #expect(workspace.command("check", "--format", "github").output.lines.count { $0.hasPrefix("::error ") } == 1)
    let listed = try JSON(parsing: Array(workspace.command("list", "--json").output.utf8))
    #expect(listed["stories"].elements.map { $0["path"].text } == ["\(name)/TagTests.swift"])
  }

  @Test func aDiffOfAFileWithAnOddNameStillApplies() throws {
    let workspace = try Fixture("//- A\u{1B}[31m b.swift\n#Preview(\"Old\") { Tag() }\r\n// Next\r")
    try workspace.commit()
    let diff = workspace.command("rename", "Old", "New").output
    #expect(!diff.includes("\u{1B}"))
    try workspace.write(Array(diff.utf8), to: "patch")
    try workspace.shell("git apply patch")
    #expect(try workspace.titles().only?.hasSuffix("/New") == true)
  }

  @Test func jsonSpellsThemOutAndLosesNone() throws {
    #expect(Self.codes.json.encodedText() == #""\u001b[2J\u0007\u007f\u009bé·""#)
    #expect(try JSON(parsing: Self.codes.json.encoded()).string == Self.codes)
  }
}
