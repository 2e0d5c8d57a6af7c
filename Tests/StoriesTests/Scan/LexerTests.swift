import Basics
import Testing

@testable import SwiftScan

private func tokens(_ bytes: [UInt8]) -> [String] {
  TokenizedText(bytes).tokens.map { String(utf8: bytes[$0.start..<$0.end]) }
}

private func tokens(_ source: String) -> [String] { tokens(Array(source.utf8)) }

/// The braces that count as code.
private func braces(_ source: String) -> String {
  let bytes = Array(source.utf8)
  let braces = TokenizedText(bytes).tokens.filter { $0.kind == .leftBrace || $0.kind == .rightBrace }
  return String(utf8: braces.map { bytes[$0.start] })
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
    #expect(TokenizedText(byteOrderMark + "a".utf8).tokens.map(\.start) == [3])
    #expect(tokens(Array("a ".utf8) + [0xFF, 0xC3, UInt8(ascii: "{"), 0xE2]) == ["a", "{"])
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

@Suite struct SavedTextTests {
  @Test func halfAUnitOfUTF16IsNoText() {
    #expect(decodedText([0xFF, 0xFE, 0x61, 0]) == [0x61])
    #expect(decodedText([0xFF, 0xFE, 0x61, 0, 0x62]) == nil)
  }

  @Test(arguments: [("/** List:\n * a\n * b\n */", "List:\na\nb"), ("/**\nList:\n* a\n*/", "List:\n* a")])
  func starsAreDroppedOnlyWhereEveryLineHasOne(comment: String, text: String) {
    #expect(TokenizedText(Array((comment + "\nfunc f() {}").utf8)).documentation(before: 0) == text)
  }
}
