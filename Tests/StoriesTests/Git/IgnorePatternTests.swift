import Basics
import Testing

@testable import StoryIndex
@testable import StoryWorkspace

@Suite struct IgnorePatternTests {
  static let table: [(String, String, Bool)] = [
    ("[[:digit:]]x", "1x", true), ("[[:digit:]]x", "ax", false), ("[[:nope:]]", "n", false), ("[]a]", "]", true),
    ("[a\\]]", "]", true), ("[a-]", "-", true), ("[a", "[a", false), ("a\\", "a", false), ("a\\ ", "a ", true),
    ("a\\\\ ", "a\\", true), ("a  ", "a", true), ("\\#a", "#a", true), ("#a", "#a", false), ("\\!a", "!a", true),
    ("\u{FEFF}a\r\nb", "a", true), ("a\rb", "a", false), ("a//b", "a/b", false), ("a/***/b", "a/x/y/b", true),
    ("a/**", "a", false), ("a/**", "a/b/c", true), ("a**b", "a/b", false), ("[a/]b", "x/ab", false),
    ("Caf\u{E9}", "x/Cafe\u{301}", true), ("/Caf\u{E9}", "x/Caf\u{E9}", false), ("*.a\n!b*\nb.a", "b.a", true),
  ]

  @Test(arguments: table) func patternsHaveTheSyntaxOfGit(text: String, path: String, isIgnored: Bool) {
    let rules = IgnoreRules(gitignore: Array(text.utf8), folder: .root, outer: nil)
    let path = WorkspacePath(path)
    #expect(rules.matches(path, name: path.fileName, isFolder: false) == isIgnored)
  }

  @Test func aSearchMeetsOnlyTheKeysThatStartItsText() {
    var table = PrefixTable()
    for number in 0..<1000 { table.add(number, under: String(number).utf8) }
    var met: [Int] = []
    "427.swift".withBytes { name in table.search(name) { met += $0 } }
    #expect(met == [4, 42, 427])
  }

  @Test(arguments: 0..<6) func aWalkLeavesOutWhatGitCheckIgnoreNames(seed: Int) throws {
    var random = Seeded(seed)
    let folders = ["", "a/", "Bc/", "a/d1/", "a/d1/a/", "Bc/x y/", "Bc/a/"]
    let names = ["a", "Ab", "b1", "x y", "[a]", "!n", "#h", "e-"]
    let paths = folders.flatMap { folder in names.map { folder + $0 + ".png" } }
    let workspace = try Fixture(paths.map { "//- \($0)\n" }.joined())
    try workspace.write(Array(paths.joined(separator: "\n").utf8), to: "paths")
    try workspace.shell(
      """
      git init -q; mkdir -p .git/info
      git config core.ignoreCase \(seed.isMultiple(of: 2)); git config core.excludesFile "$PWD/own"
      git add a/d1/b1.png Bc/Ab.png
      """)
    var ignoredCount = 0
    for _ in 0..<15 {
      var files = ""
      for file in [".gitignore", "a/.gitignore", "Bc/.gitignore", ".git/info/exclude", "own"] {
        let text = (0..<3).map { _ in Self.line(using: &random) }.joined()
        try workspace.write(Array(text.utf8), to: file)
        files += "\(file):\n\(text)"
      }
      let ignored = try workspace.shell("git check-ignore --stdin < paths || test $? = 1").pieces("\n")
      var scope = Scope(ScopeRules(Settings()))
      var found: [FoundFile] = []
      scope.walk(DiskFolder(workspace.location("")), willList: { _ in }, didFind: { found += $0 })
      let differences = Set(paths).subtracting(ignored).symmetricDifference(found.map(\.path.text))
      try #require(differences.isEmpty, "\(files)")
      ignoredCount += ignored.count
    }
    #expect(ignoredCount > 0)
  }

  private static func line(using random: inout Seeded) -> String {
    let segments = [
      "a", "A", "Bc", "bc", "d1", "x y", "x\\ y*", "*", "**", "***", "?", "??", "*.png", "*.PNG", "a.png", "ab.png",
      "a*", "*1*", "[a-c]*", "[A-C]?", "[!a]*", "[^B]c", "[Bb]*", "[B]c", "[[:upper:]]*", "?[[:digit:]]*", "[c-a]*",
      "[[:punct:]]*", "\\[a].png", "[[]*", "[a", "\\!n.png", "\\#h.*", "#h.png", "?[x-].png", "*[[:space:]]*", "",
    ]
    let count = [1, 1, 2, 2, 3].randomElement(using: &random)!
    let body = (0..<count).map { _ in segments.randomElement(using: &random)! }.joined(separator: "/")
    let start = ["", "", "", "!", "/", "!/", "**/"].randomElement(using: &random)!
    let end = ["\n", "\n", "\n", "/\n", "  \n", "\r\n", "\\ \n"].randomElement(using: &random)!
    return start + body + end
  }
}
