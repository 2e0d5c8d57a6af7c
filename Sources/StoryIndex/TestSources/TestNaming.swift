import Basics

// How teams name their tests, and how those names are shown.
extension String {
  private static let testSuffixes = ["TestCase", "Tests", "Test", "Specs", "Spec"]
  private static let kindSuffixes = ["SnapShots", "SnapShot", "Snapshots", "Snapshot", "Screenshots", "Screenshot"]

  /// Whether this is the name of a test class, a file of tests or a folder of them.
  var isNamedLikeTests: Bool {
    let name = diskKey
    return hasSuffix("Test") || name.hasSuffix(".test") || name.hasSuffix("_test")
      || ["tests", "testcase", "spec", "specs"].contains(where: name.hasSuffix)
  }

  /// `Tag` for `TagSnapshotTests`, `Tag+Dark+Tests`, `Tag.test` and `TestTag`. A name that is nothing else stays.
  var testedName: String {
    var name = (cut(atFirst: "+")?.before.nonEmpty ?? self).dropping(".test", ".tests", ".spec")
    if !name.hasSuffix("SwiftUITests") { name = name.dropping("UITests") }
    while let shorter = (Self.testSuffixes + Self.kindSuffixes + ["_"]).lazy.compactMap({
      name.withoutSuffix($0)?.nonEmpty
    }).first {
      name = shorter
    }
    if name == self, let rest = withoutPrefix("Test"), rest.utf8.first?.isUppercase == true { return rest }
    return name
  }

  /// `Sold out` for `testSoldOut` and for `test_sold_out`. Acronyms and numbers stay as they are.
  var readableTestName: String {
    guard !includes(" ") else { return firstUppercased }
    var words = identifierWords
    if words.count > 1, words[0] == "test" { words.removeFirst() }
    let plain = words.map { word in word.dropFirst().contains(where: \.isUppercase) ? word : word.lowercased() }
    let text = plain.joined(separator: " ")
    guard let first = plain.first else { return self }
    return first.contains(where: \.isUppercase) ? text : text.firstUppercased
  }

  /// The words of a Swift name: `URLCard_dark2` has `URL`, `Card`, `dark` and `2`. `iPad` and `iOS` are one each.
  var identifierWords: [String] {
    pieces("_").flatMap { piece in
      let letters = Array(piece)
      var words: [String] = []
      var word = ""
      for (index, letter) in letters.enumerated() {
        if index > 0, word != "i", startsWord(letter, after: letters[index - 1], before: letters[safe: index + 1]) {
          words.append(word)
          word = ""
        }
        word.append(letter)
      }
      return words + [word]
    }
  }
}

private func startsWord(_ letter: Character, after previous: Character, before next: Character?) -> Bool {
  if letter.isNumber { return previous.isLowercase }
  guard letter.isUppercase else { return false }
  return previous.isLowercase || next?.isLowercase == true
}
