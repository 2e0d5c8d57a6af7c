import Basics
import SwiftScan
import Testing

@Suite struct RelexTests {
  static let fragments = [
    "{", "}", "(", ")", "[", "]", "\"", "\"\"\"", "#", "\\", "\\(", "/", "/*", "*/", "//", "\n", "\n", "\n", "\r\n",
    "\r", " ", " ", "a", "func ", "return ", "try?", ".", ",", "=", "`", "<#", "#>", "#/", "/#", "é", "“", "”", "'",
    "1",
    ".5", "<<<<<<< ", ">>>>>>> ", "#if ", "!", ":", "let x = f(y)\n", "\"a \\(b) c\"\n", "x = /a{/\n",
  ]

  @Test(arguments: 0..<40)
  func randomEditsGiveTheTokensOfAFullLex(seed: Int) {
    var random = Seeded(seed)
    // Half of the runs leave out what makes the lexer start over, to exercise the incremental path.
    let fragments = Self.fragments.filter { seed % 2 == 0 || !["#/", "<<<<<<< "].contains($0) }
    func piece(_ count: Int) -> [UInt8] {
      Array((0..<count).compactMap { _ in fragments.randomElement(using: &random) }.joined().utf8)
    }
    var text = TokenizedText(piece(150))
    for step in 0..<250 {
      let start = Int.random(in: 0...text.bytes.count, using: &random)
      let end = min(text.bytes.count, start + Int.random(in: 0...6, using: &random))
      text.replace(start..<end, with: piece(step % 3))
      guard text.tokens == TokenizedText(text.bytes).tokens else {
        Issue.record("step \(step) at \(start): \(String(utf8: text.bytes).debugDescription)")
        return
      }
    }
  }

  @Test func anEditLexesOnlyItsSurroundings() {
    var text = TokenizedText(Array(String(repeating: "let a = f(b, \"c\")\n", count: 5000).utf8))
    #expect(text.replace(45_005..<45_005, with: Array("x".utf8)) < 30)
  }
}
