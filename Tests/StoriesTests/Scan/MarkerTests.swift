import Basics
import Foundation
import SwiftScan
import Testing

@testable import StoryDaemon
@testable import StoryIndex

@Suite struct MarkerTests {
  @Test(arguments: 0..<20)
  func theSearchAgreesWithAPlainOneAtEveryAlignmentAndLength(seed: Int) {
    var random = Seeded(seed)
    func word(_ length: Int) -> String { String((0..<length).compactMap { _ in "ab".randomElement(using: &random) }) }
    let markers = (3..<12).map { (topics: UInt64(1) << $0, texts: [word($0)]) }
    let search = MarkerSet(markers)
    for length in 0..<200 {
      let text = word(length % 70)
      var expected: UInt64 = 0
      for marker in markers where text.includes(marker.texts[0]) { expected |= marker.topics }
      #expect(search.topics(in: Array(text.utf8)) == expected)
    }
  }

  @Test(arguments: [("story_", 3), ("func story_A", 3), ("`story_A`", 3), ("history_", 2), ("history_ story_", 3)])
  func aMarkerThatStartsAWordDoesNotCountInsideOne(text: String, topics: UInt64) {
    let search = MarkerSet([(1, ["story_"]), (2, ["story_"])], startingWords: 1)
    for margin in 0..<20 {
      #expect(search.topics(in: Array((String(repeating: " ", count: margin) + text).utf8)) == topics)
    }
  }

  /// The tests' own fixtures hold every dialect and convention, so they serve as the corpus.
  @Test func theSearchNeverChangesWhatIsExtracted() throws {
    let extractor = Extractor(Settings(), unit: .utf16)
    var kinds = Set<StoryKind>()
    for source in try fixtureTexts() {
      let outline = Outline(TokenizedText(Array(source.utf8)))
      let whole = extractor.unfilteredFacts(of: outline)
      let searched = extractor.facts(of: outline.bytes) { outline }
      // A test that names no story, provider or snapshot library can link nothing.
      let links = whole.tests.facts.functions.contains { test in
        !test.assertions.isEmpty
          || test.references.contains {
            ["previews", "_allPreviews"].contains($0.member) || $0.member.hasPrefix("story_")
          }
      }
      let looksLikeTests = source.includes("XCTest") || source.includes("func test")
      if links, looksLikeTests { #expect(searched.tests.facts == whole.tests.facts, "\(source)") }
      #expect(searched.linkable == whole.linkable, "\(source)")
      kinds.formUnion(whole.linkable.stories.map(\.kind))
    }
    #expect(kinds.count == 9)
  }

  @Test func aSkimMissesNoNameThatReadingFinds() throws {
    let extractor = Extractor(Settings(), unit: .utf16)
    var skimmed = 0
    for source in try fixtureTexts() + projectSources(in: ["Tests/StoriesTests"]).map(\.text) {
      let outline = Outline(TokenizedText(Array(source.utf8)))
      guard let skim = Skim(outline.bytes), !skim.functions.contains("spec") else { continue }
      let tests = extractor.unfilteredFacts(of: outline).tests.facts
      #expect(Set(tests.types.map(\.name)).subtracting(skim.types) == [], "\(source)")
      #expect(Set(tests.types.flatMap(\.parents)).subtracting(skim.parents) == [], "\(source)")
      #expect(Set(tests.functions.map(\.name)).subtracting(skim.functions) == [], "\(source)")
      let helpers = tests.functions.filter { !$0.isTest && $0.name.hasPrefix("test") }
      #expect(Set(helpers.map(\.name)).subtracting(skim.functionsWithValues) == [], "\(source)")
      skimmed += tests.functions.count
    }
    #expect(skimmed > 500)
  }

  @Test func skimmingChangesNothingButWhenTestsAreRead() throws {
    let extractor = Extractor(Settings(), unit: .utf16)
    var skimmed = 0
    for source in try fixtureTexts() + projectSources(in: ["Tests/StoriesTests"]).map(\.text) {
      let outline = Outline(TokenizedText(Array(source.utf8)))
      let eager = extractor.facts(of: outline.bytes) { outline }
      let lazy = extractor.facts(of: outline.bytes, skimming: true) { outline }
      #expect(lazy.linkable == eager.linkable, "\(source)")
      #expect(lazy.tests.facts == eager.tests.facts, "\(source)")
      #expect(lazy.tests.hidesCode == eager.tests.hidesCode, "\(source)")
      guard lazy.skim != nil else { continue }
      #expect(eager.tests.facts.functions.allSatisfy { $0.libraryCalls.isEmpty }, "\(source)")
      skimmed += 1
    }
    #expect(skimmed > 10)
  }

  /// The tests and the examples, cut at each multi-line literal and at each file within one.
  private func fixtureTexts() throws -> [String] {
    var texts: [String] = []
    for file in try projectSources(in: ["Tests/StoriesTests", "Examples"]) {
      for literal in file.text.components(separatedBy: "\"\"\"") {
        texts += literal.components(separatedBy: "//- ")
      }
    }
    return texts
  }
}
