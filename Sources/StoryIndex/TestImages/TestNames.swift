import Basics

/// The names that some tests can give to images, for finding the test behind an image's name.
struct TestNames {
  enum Basis {
    /// The test's own name, or an example's labels.
    case function
    /// A text in the test, or its name without `test`.
    case givenName
    /// The name of a helper that does not pass on its caller's.
    case helper
  }

  struct Match {
    let tests: [Test]
    let basis: Basis
    /// What stands before and after the name, with the separators.
    var before = ""
    var after = ""
  }

  /// The functions of the file or the type that the folder is named after.
  let own: [Test]
  /// Those, and the functions of others that can write there.
  let all: [Test]
  /// By the name that swift-snapshot-testing gives.
  private var byExactName: [String: [Test]] = [:]
  private let ownSet: Set<Test>
  private let words: WordTables

  /// The tables that compare words, which most folders never need.
  private final class WordTables {
    typealias Pattern = (pattern: NamePattern, test: Test)

    let functions: [Test]
    lazy var byFunction = table { Self.spellings(of: $0) }
    lazy var byGivenName = table { function in
      let stripped = function.role == .xcTest ? function.name.withoutPrefix("test") : nil
      return function.givenNames.compactMap(\.exact) + [stripped].compactMap { $0 }
    }
    /// Partly computed names, the best known first.
    lazy var patterns: [Pattern] = functions.flatMap(Self.patterns).sorted {
      $0.pattern.knownLength > $1.pattern.knownLength
    }

    init(_ functions: [Test]) { self.functions = functions }

    private static func patterns(of test: Test) -> [Pattern] {
      guard test.function.isTest else { return [] }
      let computed: [NamePattern] = test.function.computedName.map { [$0] } ?? []
      let loose = computed + test.function.givenNames.filter { $0.exact == nil }
      return loose.map { $0.sanitized(by: Sanitizer.words) }.filter { $0.knownLength > 1 }.map { ($0, test) }
    }

    private static func spellings(of function: TestFunction) -> [String] {
      guard function.computedName == nil else { return [] }
      return function.forms(likeliestFor: nil).map(function.name(in:)).uniqued()
    }

    private func table(_ names: (TestFunction) -> [String]) -> [String: [Test]] {
      var table: [String: [Test]] = [:]
      for test in functions where test.function.isTest {
        for key in names(test.function).map(Sanitizer.words).uniqued() where !key.isEmpty {
          table[key, default: []].append(test)
        }
      }
      return table
    }
  }

  init(own: [Test], others: [Test]) {
    self.own = own
    ownSet = Set(own)
    var seen = ownSet
    all = own + others.filter { seen.insert($0).inserted }
    words = WordTables(all)
    for test in all where test.function.role != .quickExample || !test.function.libraryCalls.isEmpty {
      byExactName[test.nameKey, default: []].append(test)
    }
  }

  /// The tests that a folder such as `test_set()` is named after.
  func tests(namedLike level: String) -> [Test] {
    byExactName[Sanitizer.snapshotTesting(level).diskKey]?.filter(\.function.isTest) ?? []
  }

  func match(_ image: Image) -> Match? {
    guard !all.isEmpty else { return nil }
    let exact = byExactName[image.testName.diskKey] ?? []
    if let tests = choose(exact.filter(\.function.isTest), for: image) { return Match(tests: tests, basis: .function) }
    if let match = matchWords(of: image) { return match }
    return choose(exact.filter(\.function.mayRecord), for: image).map { Match(tests: $0, basis: .helper) }
  }

  /// The longest name that the image's starts with, and else a test's name further in.
  private func matchWords(of image: Image) -> Match? {
    let name = Words(image.testName)
    for end in name.indices.reversed() {
      let run = 0..<end + 1
      let key = name.key(run)
      if let tests = choose(words.byFunction[key], for: image) {
        // In `Tag-soldOut` the first word is a type's name, even if a test is called `tag`.
        let isSpeltAlike =
          tests[0].function.role != .swiftTesting || image.testName.first == tests[0].function.name.first
        return (isSpeltAlike ? nil : matchFurtherIn(name, of: image)) ?? name.match(run, tests, .function)
      }
      if key != "test", let tests = choose(words.byGivenName[key], for: image) {
        return name.match(run, tests, .givenName)
      }
    }
    return matchPattern(name) ?? matchFurtherIn(name, of: image)
  }

  private func matchFurtherIn(_ name: Words, of image: Image) -> Match? {
    // What starts with `test` is a test's name itself, and no decoration of another.
    guard !image.testName.hasDiskPrefix("test") else { return nil }
    for start in name.indices.dropFirst() {
      for end in name.indices.dropFirst(start).reversed() {
        guard let tests = choose(words.byFunction[name.key(start..<end + 1)], for: image) else { continue }
        return name.match(start..<end + 1, tests, .function)
      }
    }
    return nil
  }

  /// A name such as `cart.testCheckout-iPhone`, in which the test stands after the dot.
  func matchAfterDot(_ image: Image) -> Match? {
    guard all.count > own.count, !image.testName.hasDiskPrefix("test") else { return nil }
    let name = Words(image.identifier)
    for end in name.indices.reversed() {
      let namesakes = words.byFunction[name.key(0..<end + 1)]?.filter { !ownSet.contains($0) }
      if let tests = choose(namesakes, for: image) { return name.match(0..<end + 1, tests, .function) }
    }
    return nil
  }

  private func matchPattern(_ name: Words) -> Match? {
    let key = name.key(name.indices)
    guard let found = words.patterns.first(where: { ($0.pattern + .anything).matches(key) }) else { return nil }
    let knownWords = found.pattern.start.utf8.count { $0.isASCII("-") }
    return name.match(0..<min(knownWords, name.indices.count), [found.test], .givenName)
  }

  /// Of tests with one name: those of the folder's own file, else those whose type the image names.
  private func choose(_ namesakes: [Test]?, for image: Image) -> [Test]? {
    guard var tests = namesakes, !tests.isEmpty else { return nil }
    guard tests.count > 1 else { return tests }
    let preferences: [(Test) -> Bool] = [
      { ownSet.contains($0) },
      { $0.function.mayRecord },
      { $0.function.passesName(of: image) },
      { image.name.diskKey.includes(($0.function.owner ?? $0.path.stem).testedName.diskKey) },
    ]
    for isPreferred in preferences where tests.count > 1 {
      let preferred = tests.filter(isPreferred)
      if !preferred.isEmpty { tests = preferred }
    }
    return tests.allSatisfy { $0.path == tests[0].path } ? tests : nil
  }
}

/// A name cut into its words, whatever a tool put between them.
private struct Words {
  private static let limit = 48

  private let text: String
  private var ranges: [Range<String.Index>] = []
  private var keys: [String] = []

  init(_ text: String) {
    self.text = text
    let runs = text.unicodeScalars.split { !Sanitizer.isLetterOrDigit($0) }.prefix(Self.limit)
    ranges = runs.map { $0.startIndex..<$0.endIndex }
    keys = runs.map { String($0).diskKey }
  }

  var indices: Range<Int> { keys.indices }

  func key(_ run: Range<Int>) -> String { keys[run].joined(separator: "-") }

  func match(_ run: Range<Int>, _ tests: [Test], _ basis: TestNames.Basis) -> TestNames.Match {
    guard !run.isEmpty else { return TestNames.Match(tests: tests, basis: basis, after: text) }
    let before = text.unicodeScalars[..<ranges[run.lowerBound].lowerBound]
    let after = text.unicodeScalars[ranges[run.upperBound - 1].upperBound...]
    return TestNames.Match(tests: tests, basis: basis, before: String(before), after: String(after))
  }
}
