import Basics

/// Finds the tests that call a helper exactly as their neighbours do, and have no image where those have theirs.
struct MissingImages {
  /// One neighbour may be the odd one out. The library's own functions need no second witness.
  private static let witnessesNeeded = 2
  private static let libraryHelperPrefix = "FBSnapshotVerify"

  private let folder: TestFolder
  private let recordings: FolderRecordings

  init(in folder: TestFolder, recordings: FolderRecordings) {
    self.folder = folder
    self.recordings = recordings
  }

  var expectations: [Expectation] {
    let candidates = recordings.names.own.filter { plainlyRecords($0.function) }
    var images: [Test: [Image]] = [:]
    for recording in candidates.isEmpty ? [] : recordings.all {
      for test in recording.tests { images[test, default: []].append(recording.image) }
    }
    guard candidates.contains(where: { images[$0] == nil }) else { return [] }
    let alike = Dictionary(grouping: candidates) { $0.function.assertions.compactMap(\.helper).uniqued() }
    return alike.flatMap { helpers, tests -> [Expectation] in
      let recorded = tests.filter { images[$0] != nil }
      let unrecorded = tests.filter {
        images[$0] == nil && !$0.function.mayNotRun && !$0.function.isForOtherPlatform
      }
      let isLibrary = helpers.allSatisfy { $0.name.hasPrefix(Self.libraryHelperPrefix) }
      guard recorded.count >= (isLibrary ? 1 : Self.witnessesNeeded) else { return [] }
      let forms = recorded.map { test in Set(images[test, default: []].compactMap { form(of: $0, by: test) }) }
      guard let shared = forms.reduce(forms[0], { $0.intersection($1) }).min(by: { $0.sortKey < $1.sortKey }) else {
        return []
      }
      return unrecorded.map { Expectation(owner: .test($0), fileName: shared.fileName(for: $0.function)) }
    }
  }

  private func plainlyRecords(_ function: TestFunction) -> Bool {
    let helpers = function.assertions.compactMap(\.helper)
    guard function.isTest, function.computedName == nil, helpers.count == function.assertions.count else {
      return false
    }
    let isSure = function.assertions.allSatisfy { $0.isCertain && $0.testName == .function }
    return isSure && helpers.contains(where: \.speaksOfImages)
      && helpers.allSatisfy { !$0.takesName || !$0.constants.isEmpty }
  }

  /// A file name with a hole where the test's name goes.
  private struct Form: Hashable {
    let before: String
    let spelling: TestNameForm
    let after: String

    var sortKey: String { before + after }

    func fileName(for function: TestFunction) -> String { before + function.name(in: spelling) + after }
  }

  private func form(of image: Image, by test: Test) -> Form? {
    let isClassFolder = folder.typeName != nil && folder.module != nil && test.function.role != .quickExample
    let spellings = isClassFolder ? [.selector] : test.function.forms(likeliestFor: image)
    return spellings.lazy.compactMap { spelling in
      let parts = image.path.fileName.cut(atFirst: test.function.name(in: spelling))
      return parts.map { Form(before: $0.before, spelling: spelling, after: $0.after) }
    }.first
  }
}
