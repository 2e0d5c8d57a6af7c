import Basics

/// Judges the images of a folder that no test's name explains. An orphan must be provable, since users delete it.
struct UnexplainedImages {
  enum Classification {
    case orphan(reason: String)
    case disabled(reason: String)
    /// Tests that compute their names may have written it.
    case computed(by: [Test])
    case unknown
  }

  private let folder: TestFolder
  private let lookups: Lookups
  private let recordings: FolderRecordings
  private let tests: [Test]
  /// The tests that have an image under their own name.
  private let explained: Set<Test>
  /// The helper calls that are known to name an image after the test that makes them.
  private var provenCalls: Set<[String]> = []
  private var provenHelpers: Set<String> = []
  /// The tests with a call that may give an image any name.
  private var unproven: [Test] = []
  private let inheritsUnseenTests: Bool

  init(in folder: TestFolder, recordings: FolderRecordings, _ lookups: Lookups) {
    self.folder = folder
    self.lookups = lookups
    self.recordings = recordings
    inheritsUnseenTests = lookups.tests.inheritsUnseenTests(folder)
    tests = recordings.names.all.filter(\.function.isTest)
    explained = Set(recordings.all.filter { $0.basis == .function }.flatMap { $0.tests })
    for test in tests where explained.contains(test) {
      let helpers = test.function.assertions.compactMap(\.helper)
      // Beside another call, one that takes a name may be naming images of its own.
      let proven = helpers.filter { !$0.takesName || Set(helpers.map(\.form)).count == 1 }
      provenCalls.formUnion(proven.map(\.form))
      provenHelpers.formUnion(test.function.otherHelpers)
    }
    let local = Dictionary(grouping: recordings.names.all.map(\.function).filter { !$0.isTest }, by: \.name)
    unproven = tests.filter { mayGiveAnyName($0, localHelpers: local) }
  }

  func classify(_ image: Image) -> Classification {
    guard !folder.files.isEmpty else { return .unknown }
    if let reason = switchedOffReason(of: image) { return .disabled(reason: reason) }
    // A picture outside a snapshot folder, or beside Objective-C, may be anybody's.
    guard folder.root != nil || folder.module != nil, !lookups.hasObjectiveC(named: subjectName) else {
      return .unknown
    }
    if let helper = lookups.tests.helper(writing: image.testName) {
      let callers = tests.filter { $0.function.calls(helper) }
      return callers.isEmpty ? .unknown : .computed(by: callers)
    }
    let looksLikeATests = isNamedLikeATests(image)
    let writers = unproven.filter { test in
      test.function.assertions.contains { $0.testName == .computed }
        || !looksLikeATests && !test.function.assertions.isEmpty
    }
    if !writers.isEmpty { return .computed(by: writers) }
    guard looksLikeATests, unproven.isEmpty, isProvablyGone(image) else { return .unknown }
    return .orphan(reason: "\(subjectName) has no test that this name comes from")
  }

  private var subjectName: String { folder.typeName ?? folder.files.first?.path.stem ?? "" }

  // MARK: Tests that may name images freely

  private func mayGiveAnyName(_ test: Test, localHelpers: [String: [TestFunction]]) -> Bool {
    let function = test.function
    if lookups.tests.pinnedNames(of: function).contains(where: \.isEmpty) { return true }
    let isExplained = explained.contains(test)
    for assertion in function.assertions {
      if assertion.testName == .computed, !isExplained || function.assertions.count > 1 { return true }
      guard let helper = assertion.helper, !provenCalls.contains(helper.form) else { continue }
      // Nimble-Snapshots names an image after its example, unless it is given a name.
      if helper.isNimbleMatcher, helper.labels.isEmpty { continue }
      if !isHarmless(helper.name, localHelpers: localHelpers) { return true }
    }
    guard !isExplained else { return false }
    if function.assertions.isEmpty, function.otherHelpers.isEmpty { return function.mayRecord }
    return function.otherHelpers.contains { !provenHelpers.contains($0) && !isHarmless($0, localHelpers: localHelpers) }
  }

  /// A helper of the same file that calls nothing, or only the library and with its caller's name.
  private func isHarmless(_ name: String, localHelpers: [String: [TestFunction]]) -> Bool {
    guard let overloads = localHelpers[name] else { return false }
    return overloads.allSatisfy { !$0.callsHelpers && $0.assertions.allSatisfy { $0.testName != .computed } }
  }

  // MARK: Proof

  private func isNamedLikeATests(_ image: Image) -> Bool {
    let roles = Set(tests.map(\.function.role))
    if startsLikeATests(image) { return true }
    // Swift Testing's functions and Quick's examples have any name, so only the library's shape tells.
    if roles.contains(.swiftTesting), !image.identifier.isEmpty, !image.identifier.includes(".") { return true }
    return roles.contains(.quickExample) && recordings.all.contains { $0.basis == .function }
  }

  private func isProvablyGone(_ image: Image) -> Bool {
    guard folder.isCertain, !folder.files.contains(where: \.facts.hasHiddenTests) else { return false }
    guard !inheritsUnseenTests, !lookups.tests.mayGetTestFromExtension(of: image, in: folder) else { return false }
    let isPlain = { (test: Test) in test.function.namesImagesPlainly && !lookups.tests.shadowsLibrary }
    let name = Sanitizer.folded(image.testName)
    let mayBeDecorated = tests.contains { test in
      test.function.mayRecord && !isPlain(test) && name.includes(Sanitizer.folded(test.function.name))
    }
    let mayBeAHelpers = recordings.names.all.contains { helper in
      helper.function.buildsNamesFromItsOwn && name.includes(Sanitizer.folded(helper.function.name))
    }
    let labels = folder.files.flatMap(\.facts.exampleLabels).map(Sanitizer.folded)
    let isSpeltOut = folder.files.contains { $0.literals.contains(Sanitizer.words(image.testName)) }
    guard !mayBeDecorated, !mayBeAHelpers, !isSpeltOut, !labels.contains(where: name.includes) else { return false }
    // A suite's initialiser records under its own name, and a test with no folder may pass another file's.
    let homeless = folder.isNamedAfterClass ? nil : folder.root.map(lookups.testFolders.namesOfHomelessTests)
    guard image.testName != "init", homeless?.match(image)?.basis != .function else { return false }
    // A name that does not start with `test` could be anything that a helper makes up.
    guard startsLikeATests(image) || isEveryCallProvenAlone else { return false }
    let hasLivingNeighbour = recordings.all.contains {
      $0.basis == .function && $0.image.identifier.isEmpty == image.identifier.isEmpty
    }
    if hasLivingNeighbour { return true }
    let recording = tests.filter(\.function.mayRecord)
    return folder.isDefault && !image.identifier.isEmpty && !tests.isEmpty && recording.allSatisfy(isPlain)
  }

  private func startsLikeATests(_ image: Image) -> Bool { image.testName.pieces("-").contains { $0.hasPrefix("test") } }

  /// Each form of helper call is the only recording call of some test that has images under its own name.
  private var isEveryCallProvenAlone: Bool {
    let forms = { (test: Test) in Set(test.function.assertions.map { $0.helper?.form }) }
    let proven = Set(tests.filter { explained.contains($0) }.compactMap { forms($0).only })
    return tests.flatMap(forms).allSatisfy { $0 == nil || proven.contains($0) }
  }

  // MARK: Switched-off tests

  private func switchedOffReason(of image: Image) -> String? {
    let name = Sanitizer.words(image.testName)
    let isNamed = { (test: String) in
      let key = Sanitizer.words(test)
      return !key.isEmpty && "-\(name)-".includes("-\(key)-")
    }
    for file in folder.files {
      if let test = file.facts.commentedOutTests.first(where: { isNamed($0) || isNamed($0 + "AndReturnError") }) {
        return "`\(test)` is commented out"
      }
    }
    for function in recordings.names.own.map(\.function) where !function.isTest {
      guard let original = Self.nameBeforeSwitchingOff(function.name) else { continue }
      guard isNamed(original) || isNamed(original + "AndReturnError") else { continue }
      if original != function.name { return "it is called `\(function.name)` now" }
      let isCalled = recordings.names.all.contains { $0.function.calls(function.name) }
      if !isCalled, !function.assertions.isEmpty { return "`\(function.signature)` takes or returns a value" }
    }
    return nil
  }

  /// `testTag` for `x_testTag`, `FLAKY_testTag`, `disabledTestTag` and `skip_Tag`.
  private static func nameBeforeSwitchingOff(_ name: String) -> String? {
    if let rest = (name.cut(atFirst: "test") ?? name.cut(atFirst: "Test"))?.after.nonEmpty { return "test" + rest }
    let marks = ["disabled", "disable", "skipped", "skip", "ignored", "ignore", "flaky"]
    return marks.lazy.compactMap { name.withoutDiskPrefix($0)?.nonEmpty }.first.map { rest in
      "test" + (rest.hasPrefix("_") && rest.dropFirst().first?.isUppercase == true ? String(rest.dropFirst()) : rest)
    }
  }
}

extension Assertion.Helper {
  /// Calls of one form name their images in the same way.
  fileprivate var form: [String] { [name] + labels }
}

extension TestFunction {
  /// A helper whose images would look like a test's.
  fileprivate var buildsNamesFromItsOwn: Bool {
    guard !isTest, name.hasPrefix("test"), name != "test" else { return false }
    return namesAfterItself || assertions.contains { $0.testName == .decoratedFunction }
  }

  func calls(_ helper: String) -> Bool {
    otherHelpers.contains(helper) || assertions.contains { $0.helper?.name == helper }
  }
}
