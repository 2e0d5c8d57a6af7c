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

  @Test func jsonSpellsThemOutAndLosesNone() throws {
    #expect(Self.codes.json.encodedText() == #""\u001b[2J\u0007\u007f\u009bé·""#)
    #expect(try JSON(parsing: Self.codes.json.encoded()).string == Self.codes)
  }
}
