import Basics

/// The images that one test function's assertions write, worked out from its source.
struct TestPlan {
  struct Entry {
    /// The sanitised name after the dot.
    let name: NamePattern
    /// Empty where the assertion draws something that is no story.
    let stories: [Story]
    /// Nil takes it from the image's name.
    let variant: String?
    /// Set where the image is sure to be written.
    let expectedExtension: String?
    let assertion: Int
    /// For a numbered image, the words that may tell it from the others.
    var words: [String] = []
  }

  /// The assertions that take turns for each preview of a loop, or one assertion outside any.
  private typealias Turn = ArraySlice<Assertion>

  private(set) var entries: [Entry] = []
  /// Every image of the test is accounted for, so any other is dead.
  private(set) var isComplete = true
  private var exact = NameTable<Entry>([], name: \.name.start)
  /// The entries with unknown parts, the best known first.
  private var loose: [Entry] = []
  /// The number that the library gives the next unnamed image, for as long as that is known.
  private var counter: Int? = 1

  /// Nil where the test does not call the library itself. `numberedImages` is how many the test has on disk.
  init?(_ all: [Assertion], numberedImages: Int, subjects: (Assertion) -> [Story]) {
    let isTeamsOwn = { (assertion: Assertion) in
      assertion.helper.map { AssertionReader.libraryFunctions.contains($0.name) } ?? false
    }
    guard all.contains(where: { $0.helper == nil }), !all.contains(where: isTeamsOwn) else { return nil }
    let assertions = Self.resolvingHelpers(in: all, numberedImages: numberedImages)
    var rest = assertions[...]
    while let first = rest.first {
      // Two assertions in a loop write 1 and 2 for the first preview, and 3 and 4 for the second.
      let loop = rest.prefix { $0.isPerPreview && first.isPerPreview && $0.subjects == first.subjects }
      let turn = rest.prefix(max(loop.count, 1))
      rest = rest.dropFirst(turn.count)
      add(turn, showing: subjects(first), isWholeTest: turn.count == assertions.count)
    }
    exact = NameTable(entries.filter { $0.name.exact != nil }, name: \.name.start)
    loose = entries.filter { $0.name.exact == nil }.sorted { $0.name.knownLength > $1.name.knownLength }
  }

  /// The entries that can have written an image with this name after the dot.
  func entries(writing identifier: String) -> [Entry] {
    if let found = exact[identifier] { return found }
    return loose.first { $0.name.matches(identifier) }.map { [$0] } ?? []
  }

  /// The entries of each file name that several assertions are sure to write.
  var rivals: [[Entry]] {
    exact.entries.values.map { $0.filter { $0.expectedExtension != nil } }.filter { $0.count > 1 }
  }

  /// A helper may take one of the counter's numbers. The images on disk tell whether each takes one, or none does.
  private static func resolvingHelpers(in assertions: [Assertion], numberedImages: Int) -> [Assertion] {
    let own = assertions.filter { $0.helper == nil }
    let ownNumbers = own.flatMap(\.outputs).count { $0.name == nil }
    let canCount = assertions.allSatisfy { $0.isCertain && !$0.isPerPreview }
    guard own.count < assertions.count, canCount, numberedImages > ownNumbers else { return own }
    let eachTakesOne = numberedImages == ownNumbers + assertions.count - own.count
    return assertions.map { assertion in
      guard assertion.helper != nil else { return assertion }
      var numbered = assertion
      numbered.outputs = [Assertion.Output()]
      numbered.isCertain = eachTakesOne
      return numbered
    }
  }

  private mutating func add(_ turn: Turn, showing shown: [Story], isWholeTest: Bool) {
    guard let first = turn.first else { return }
    // `_allPreviews[1]` is one view, and which is not worked out.
    let picksOne = shown.count > 1 && first.subjects.contains { $0.member == "_allPreviews" }
    if first.isPerPreview ? shown.isEmpty : picksOne {
      isComplete = false
      counter = nil
    } else if first.isPerPreview {
      for preview in shown {
        let takesEveryNumber = isWholeTest && (shown.count == 1 || preview.candidate.isRepeated)
        addPass(over: turn, showing: [preview], preview: preview.candidate, takesEveryNumber: takesEveryNumber)
      }
    } else {
      addPass(over: turn, showing: shown, preview: nil, takesEveryNumber: isWholeTest && shown.count == 1)
    }
    let needsCounter = turn.contains { $0.outputs.contains { $0.name == nil } }
    if needsCounter, counter == nil { isComplete = false }
  }

  /// Adds the images of one pass over `turn`. `preview` is the loop's element, if there is a loop. With
  /// `takesEveryNumber`, numbered images are the subject's even where the counter is lost.
  private mutating func addPass(
    over turn: Turn, showing shown: [Story], preview: StoryCandidate?, takesEveryNumber: Bool
  ) {
    if preview?.isRepeated == true { counter = nil }
    let isPlain = preview?.isPredictable ?? true
    let numberedCount = turn.flatMap(\.outputs).count { $0.name == nil }
    var step = 0
    for (index, assertion) in zip(turn.indices, turn) {
      let isSure = assertion.isCertain && isPlain
      isComplete = isComplete && isSure
      for output in assertion.outputs {
        let entry = { (name: NamePattern, variant: String?) in
          Entry(
            name: name, stories: shown, variant: variant, expectedExtension: isSure ? output.fileExtension : nil,
            assertion: index)
        }
        if let name = output.name {
          let shared = name.filter(\.isSharedByPreviews).pattern(for: nil).sanitized(by: Sanitizer.snapshotTesting)
          let pattern = name.pattern(for: preview).sanitized(by: Sanitizer.snapshotTesting)
          entries.append(entry(pattern, preview == nil ? nil : shared.exact))
        } else if let number = counter, assertion.isCertain {
          step += 1
          counter = number + 1
          var numbered = entry(NamePattern(String(number)), numberedCount > 1 ? String(step) : "")
          numbered.words = (shown.isEmpty ? [assertion.subjectName].compactMap { $0 } : []) + output.strategyWords
          entries.append(numbered)
        } else {
          counter = nil
          if takesEveryNumber { entries.append(entry(.anything, nil)) }
        }
      }
    }
  }
}

extension StoryCandidate {
  /// How many previews it is at most, if its source tells.
  var viewCount: Int? {
    guard let view, !view.isOpaque, !view.isInherited else { return nil }
    return isRepeated ? view.loopLength : 1
  }

  /// It is one view, that is always there, under the name that its source gives.
  var isPredictable: Bool { !isDynamic && view?.isConditional != true && view?.isOpaque != true }
}
