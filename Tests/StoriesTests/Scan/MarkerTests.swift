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
      var whole = extractor.unfilteredFacts(of: outline).linkable
      let searched = extractor.facts(of: outline.bytes) { outline }.linkable
      // A test that names no story, provider or snapshot library can link nothing.
      let links = whole.tests.functions.contains { test in
        !test.assertions.isEmpty
          || test.references.contains {
            ["previews", "_allPreviews"].contains($0.member) || $0.member.hasPrefix("story_")
          }
      }
      let looksLikeTests = source.includes("XCTest") || source.includes("func test")
      if !links || !looksLikeTests { whole.tests = searched.tests }
      #expect(searched == whole, "\(source)")
      kinds.formUnion(whole.stories.map(\.kind))
    }
    #expect(kinds.count == 9)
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
