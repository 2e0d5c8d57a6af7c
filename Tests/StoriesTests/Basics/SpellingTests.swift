import Basics
import Testing

@Suite struct SpellingTests {
  @Test(arguments: [("prise", "price"), ("pirce", "price"), ("TITLE", "Title"), ("tile", "Title"), ("footer", nil)])
  func theIndexFindsTheNearestWord(word: String, nearest: String?) {
    #expect(SpellingIndex(["title", "price", "Title", "prices", "subtitle"]).nearest(to: word) == nearest)
  }

  @Test(arguments: 0..<20) func theIndexAgreesWithComparingEveryWord(seed: Int) {
    var random = Seeded(seed)
    let words = (0..<80).map { _ in
      String((0..<Int.random(in: 0...8, using: &random)).compactMap { _ in "abcAé".randomElement(using: &random) })
    }
    let candidates = words.prefix(seed * 3)
    let index = SpellingIndex(candidates)
    #expect(words.map(index.nearest) == words.map { nearestSpelling(to: $0, among: candidates) })
  }
}
