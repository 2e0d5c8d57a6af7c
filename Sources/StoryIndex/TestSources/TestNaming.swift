import Basics

// How teams name their tests, and how those names are shown.
extension String {
  private static let testSuffixes = ["TestCase", "Tests", "Test", "Specs", "Spec"]
  private static let kindSuffixes = ["SnapShots", "SnapShot", "Snapshots", "Snapshot", "Screenshots", "Screenshot"]
  private static let droppedSuffixes = testSuffixes + kindSuffixes + ["_"]
  private static let matchingVerbs: Set = ["has", "have", "match", "matches", "valid"]
  private static let lookingVerbs: Set = ["look", "looks", "render", "renders", "rendered", "displays", "displayed"]
  /// The verbs that may lead up to each last word.
  private static let boilerplateByLastWord = [
    "snapshot": matchingVerbs, "snapshots": matchingVerbs, "correct": lookingVerbs, "correctly": lookingVerbs,
  ]
  private static let fillers: Set = ["a", "the", "its", "it", "is", "should", "then", "reference"]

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
    while let shorter = Self.droppedSuffixes.lazy.compactMap({ name.withoutSuffix($0)?.nonEmpty }).first {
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
    let plain = words.map { word in word.hasCapital(from: 1) ? word : word.diskKey }
    let text = plain.joined(separator: " ")
    guard let first = plain.first else { return self }
    return first.hasCapital(from: 0) ? text : text.firstUppercased
  }

  /// `Sold out` for `Sold out has valid snapshot`, which every test of a project may say.
  var withoutTestBoilerplate: String {
    var words = pieces(" ")
    guard let last = words.popLast()?.lowercased(), let verbs = Self.boilerplateByLastWord[last] else { return self }
    let fillers = words.reversed().prefix { verbs.contains($0.lowercased()) || Self.fillers.contains($0.lowercased()) }
    let hasVerb = fillers.contains { verbs.contains($0.lowercased()) }
    guard hasVerb || last == "snapshot" && !words.isEmpty else { return self }
    return words.dropLast(fillers.count).joined(separator: " ").dropping(",").nonEmpty ?? "Default"
  }

  /// The words of a Swift name: `URLCard_dark2` has `URL`, `Card`, `dark` and `2`. `iPad` and `URLs` are one each.
  var identifierWords: [String] {
    pieces("_").flatMap { piece -> [String] in
      guard piece.isASCII else { return splitIntoWords(Array(piece)).map { String($0) } }
      return splitIntoWords(Array(piece.utf8)).map { String(utf8: $0) }
    }
  }

  private func hasCapital(from start: Int) -> Bool {
    guard isASCII else { return dropFirst(start).contains(where: \.isUppercase) }
    return withBytes { $0.dropFirst(start).contains(where: \.isUppercase) }
  }
}

/// A character, or a byte of an ASCII name, which is tens of times faster to test.
private protocol Letter: Equatable {
  init(letter: Unicode.Scalar)
  var isNumber: Bool { get }
  var isLowercase: Bool { get }
  var isUppercase: Bool { get }
}

extension Character: Letter {
  fileprivate init(letter: Unicode.Scalar) { self.init(letter) }
}

extension UInt8: Letter {
  fileprivate init(letter: Unicode.Scalar) { self.init(ascii: letter) }
  fileprivate var isNumber: Bool { isDigit }
}

private func splitIntoWords<Unit: Letter>(_ letters: [Unit]) -> [ArraySlice<Unit>] {
  var words: [ArraySlice<Unit>] = []
  var start = 0
  for index in letters.indices.dropFirst() {
    guard startsWord(letters[index], after: letters[index - 1], before: letters[safe: index + 1]) else { continue }
    let word = letters[start..<index]
    guard word.only != Unit(letter: "i"), !endsPluralAcronym(at: index, in: letters, from: start) else { continue }
    words.append(word)
    start = index
  }
  words.append(letters[start...])
  return words
}

/// The acronyms whose plurals end like the words `Is`, `As` and `Us`.
private let acronymsLikeWords = ["API", "URI", "UI", "CTA", "CPU", "GPU", "SKU"]

/// Whether the capital at `index` is the `L` of `URLs`.
private func endsPluralAcronym<Unit: Letter>(at index: Int, in letters: [Unit], from start: Int) -> Bool {
  guard letters[index - 1].isUppercase, letters[safe: index + 1] == Unit(letter: "s") else { return false }
  guard letters[safe: index + 2]?.isLowercase != true else { return false }
  let mayBeWord = "IAU".unicodeScalars.contains { Unit(letter: $0) == letters[index] }
  return !mayBeWord
    || acronymsLikeWords.contains { letters[start...index].elementsEqual($0.unicodeScalars.map(Unit.init)) }
}

private func startsWord<Unit: Letter>(_ letter: Unit, after previous: Unit, before next: Unit?) -> Bool {
  if letter.isNumber { return previous.isLowercase }
  guard letter.isUppercase else { return false }
  return previous.isLowercase || next?.isLowercase == true
}
