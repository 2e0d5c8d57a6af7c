import Basics
import Testing

@testable import SwiftScan

private func tokens(_ bytes: [UInt8]) -> [String] {
  TokenizedText(bytes).tokens.map { String(utf8: bytes[$0.start..<$0.end]) }
}

private func tokens(_ source: String) -> [String] { tokens(Array(source.utf8)) }

/// The braces that count as code.
private func braces(_ source: String) -> String {
  TokenizedText(Array(source.utf8)).tokens.map { $0.kind == .leftBrace ? "{" : $0.kind == .rightBrace ? "}" : "" }
    .joined()
}

@Suite struct LexerTests {
  @Test(arguments: [
    ("// {\n{", "{"), ("// {\r{", "{"), ("// {\r\n{", "{"), ("// \u{2028}{", ""), ("\0{\u{C}\u{B}\u{A0}}", "{}"),
    ("#!/usr/bin/env swift {\n}", "}"), ("\u{FEFF}#! {\n}", "}"), ("/* /* { */ { */ }", "}"), (#"/* "/*" */ {"#, ""),
    ("/*/ {", ""), ("// /*\n{", "{"), ("/* {", ""), ("a +// {", ""), ("a +/* { */ }", "}"),
  ])
  func commentsAndOddBytesHideBraces(source: String, expected: String) { #expect(braces(source) == expected) }

  @Test(arguments: [
    (#""a\\" {"#, "{"), ("\"\"\"\n\\\"\"\" {\n\"\"\" }", "}"), (#""\u{7B}""#, ""), ("\"a {\n}", "}"),
    ("\"\"\"\n{\n}", ""), (#""a""" {"#, "{"), (##"#"dir\"# {"##, "{"), (##"#"\(x {"# }"##, "}"),
    (##"#"\#(f { 1 })"#"##, "{}"), (###"##"a"# {"## }"###, "}"), (##"#"""{"# }"##, "}"),
    (#""\(m["}"] ?? "")" {"#, "{"), (#""\(a /* ) */ + f { (1) })""#, "{}"), ("\"\"\"\n\\(f {\n})\n\"\"\"", "{}"),
    ("'{' }", "}"), ("“{” }", "}"),
  ])
  func stringsHideBraces(source: String, expected: String) { #expect(braces(source) == expected) }

  @Test(arguments: [
    ("#/{/# }", "}"), (#"#/\/#{/# }"#, "}"), ("##/ /# {/## }", "}"), ("#/\n{\n/# }", "}"), ("#/ \n{", "{"),
    ("#/a{\n}", "}"), ("!/[{]/", ""), ("w/2; { h/2 }", "{}"), ("func /(a: A) { b/c }", "{}"),
    ("let a = b\n/[{]/.run()", ""), ("x = / {/", ""), ("a / b { c / d }", "{}"), ("return /{/", ""),
    ("try? /{/", ""), ("self / 2 { a / 3 }", "{}"), ("xs.reduce(1, /) { $0 / 2 }", "{}"),
    ("f(/Action.tap) { a/b }", "{}"), ("f(/a { b /c }", "{}"), ("f(/a { // c\n}", "{}"), ("x = / {\n}", "}"),
    ("x = /[/]{/", "{"), (#"x = /a\/{/"#, ""), ("x.default / 2; if a { _ = b / 3 }", "{}"),
  ])
  func regexesAreToldFromDivision(source: String, expected: String) { #expect(braces(source) == expected) }

  @Test(arguments: [
    ("`a { \" //` }", "}"), ("` {\n`", "{"), ("x =<#a {#> }", "}"), ("a <#b {\n#>", "{"), ("<# { <#a#>", "{"),
    ("<<<<<<< a\n{\n=======\n{\n>>>>>>> b\n}", "}"), ("<<<<<<< a\n{", "{"), (">>>> a\n{\n<<<<\n}", "}"),
    ("#if A\n{\n#else\n{\n#endif", "{{"),
  ])
  func otherPlacesHideBraces(source: String, expected: String) { #expect(braces(source) == expected) }

  @Test func operatorsAreRunsAndAngleBracketsAreNeverPaired() {
    #expect(tokens("A<B<C>>? SwiftUI::View a×b größe") == "A < B < C >>? SwiftUI :: View a × b größe".pieces(" "))
  }

  @Test func offsetsCountTheByteOrderMarkAndInvalidBytesAreSkipped() {
    #expect(TokenizedText(byteOrderMark + [97]).tokens.map(\.start) == [3])
    #expect(tokens([97, 32, 0xFF, 0xC3, 123, 0xE2]) == ["a", "{"])
  }

  @Test(arguments: [
    "let s = \"\\(f {\n", "f(/, { a/b })\n", "}\n)\n", "func f() { g([1, }\n", "func half() {\n  Tag(\n",
    "#if compiler(>=99)\n{ ( [\n#endif\n", "#if A\nfunc f() {\n#else\nfunc f(a: A) {\n#endif\n}\n", "let s = \"open\n",
  ])
  func brokenCodeLeavesTheNextDeclarationWhole(broken: String) throws {
    let outline = Outline(TokenizedText(Array((broken + "func after() {\n  Tag()\n}\n").utf8)))
    let function = try #require(outline.declarations.last)
    #expect(outline.source(of: function.range) == "func after() {\n  Tag()\n}")
    #expect(function.parent == nil)
  }
}

@Suite struct RelexTests {
  static let fragments = [
    "{", "}", "(", ")", "[", "]", "\"", "\"\"\"", "#", "\\", "\\(", "/", "/*", "*/", "//", "\n", "\n", "\n", "\r\n",
    "\r",
    " ", " ", "a", "func ", "return ", "try?", ".", ",", "=", "`", "<#", "#>", "#/", "/#", "é", "“", "”", "'", "1",
    ".5",
    "<<<<<<< ", ">>>>>>> ", "#if ", "!", ":", "let x = f(y)\n", "\"a \\(b) c\"\n", "x = /a{/\n",
  ]

  @Test(arguments: 0..<40)
  func randomEditsGiveTheTokensOfAFullLex(seed: Int) {
    var random = Seeded(seed)
    // Half of the runs leave out what makes the lexer start over, to exercise the incremental path.
    let fragments = Self.fragments.filter { seed % 2 == 0 || !["#/", "<<<<<<< "].contains($0) }
    let piece = { (count: Int) in Array((0..<count).map { _ in fragments.randomElement(using: &random)! }.joined().utf8)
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
    #expect(text.replace(45_005..<45_005, with: [120]) < 30)
  }
}

@Suite struct LineMapTests {
  @Test func eachEncodingCountsItsOwnUnits() {
    let bytes = Array("a\r\né😀x\ry".utf8)
    #expect([ColumnUnit.utf8, .utf16, .utf32].map { LineMap(bytes, unit: $0).position(at: 9).column } == [6, 3, 2])
    #expect(LineMap(bytes, unit: .utf16).position(at: 11) == TextPosition(line: 2, column: 0))
  }

  @Test func absurdPositionsAreClamped() {
    let lines = LineMap(Array("😀a\nb".utf8), unit: .utf16)
    let positions = [(0, 1), (0, 99), (7, 0), (Int.max, Int.max), (-1, -1)]
    #expect(positions.map { lines.offset(at: TextPosition(line: $0, column: $1)) } == [0, 5, 7, 7, 0])
  }
}
