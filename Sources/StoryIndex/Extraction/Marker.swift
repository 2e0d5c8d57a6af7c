/// A word whose presence in a file's bytes shows that the file may hold something of interest.
struct Marker: ExpressibleByStringLiteral {
  let word: String
  /// The part of the word that is searched for. Leaving out a common start keeps the search from stopping often, and
  /// leaving out an end lets one marker stand for several words.
  let searchedPart: String

  init(_ word: String, searchingFor part: String) {
    self.word = word
    searchedPart = part
  }

  init(word: String) { self.init(word, searchingFor: word) }

  init(stringLiteral word: String) { self.init(word: word) }
}
