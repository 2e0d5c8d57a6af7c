import Basics
import StoryProtocol
import Testing

@testable import SourceModel
@testable import StoryDaemon
@testable import Storyboards

private func nested(_ opening: String, _ closing: String, depth: Int = 100_000) -> String {
  String(repeating: opening, count: depth) + String(repeating: closing, count: depth)
}

/// Shapes that overflow a recursive reader's stack, or make a careless one quadratic.
private let shapes: [String: @Sendable () -> String] = [
  "braces": { "func story_A() " + nested("{", "}") }, "open": { "func story_A() " + nested("([{", "") },
  "closers": { "func story_A() {}" + nested("", "}") }, "comments": { nested("/*", "*/") },
  "interpolations": { "func story_A() { " + nested(#""\("#, #")""#) + " }" },
  "macros": { nested("#Preview {", "}", depth: 5000) },
  "types": { nested("struct A: PreviewProvider {", "}", depth: 5000) },
  "groups": {
    "struct A: PreviewProvider { static var previews: V { " + nested("Group {", "}", depth: 20_000) + " } }"
  },
  "conditions": { nested("#if A\n", "#endif\n", depth: 5000) },
  "regexes": { "func story_A() { " + nested("(/", "") + " }" },
  "storyboards": { "func f() { " + nested("UIStoryboard(name: ", ")", depth: 5000) + " }" },
  "styles": { "var body: V { " + nested(#"StylableGroup("a") { A().style("b");"#, "}", depth: 1000) + " }" },
]

@Suite struct SurvivalTests {
  @Test(.timeLimit(.minutes(10)), arguments: shapes.keys.sorted())
  func absurdNestingLeavesTheOtherStoriesListed(shape: String) throws {
    let source = shapes[shape]!() + "\nfunc story_After() {}"
    let workspace = try Fixture(
      "//- A.swift\n\(source)\n//- B.swift\nfunc story_Other() {}\n" + board("Main", scene("a", class: "A")))
    #expect(try workspace.titles().suffix(2) == ["A/After", "B/Other"])
    #expect(workspace.error("stories/check") == nil)
  }

  @Test(arguments: ["hover", "definition", "references", "completion"])
  func absurdPositionsAreAnswered(method: String) throws {
    let workspace = try Fixture("//- A.swift\nlet a = \"😀\"\n//- Empty.swift")
    try workspace.open("Empty.swift", "")
    for path in ["A.swift", "Empty.swift", "Absent.swift"] {
      for number: JSON in [-1, 0, 10, .int(.max), .int(.min), .number("1e300")] {
        let params: JSON = [
          "textDocument": ["uri": workspace.uri(path).json], "position": ["line": 0, "character": number],
        ]
        #expect(try workspace.request("textDocument/\(method)", params).isNull)
      }
    }
  }

  @Test func anOpenDocumentOverTheLimitIsSkippedUntilItShrinks() throws {
    let workspace = try Fixture().start()
    let text = "func story_A() {}\n" + String(repeating: " ", count: 16 << 20)
    let item: JSON = ["uri": workspace.uri("A.swift").json, "text": text.json]
    workspace.server.handle(.message(.notification(method: "textDocument/didOpen", params: ["textDocument": item])))
    #expect(try workspace.findings() == ["file-skipped A.swift:1"])
    try workspace.edit("A.swift", (1, 0), (2, 0), "")
    #expect(try workspace.titles() == ["A/A"])
    #expect(try workspace.findings() == [])
  }
}
