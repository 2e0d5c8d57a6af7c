import Basics

// Following a test's calls to the helpers that choose the folder and the names of its images.
extension TestList {
  private static let helperDepthLimit = 3
  /// A name that many helpers have says nothing of one call.
  private static let mostOverloads = 16

  /// Whether swift-snapshot-testing surely chooses the folder of all its images, and by the test's own file.
  func writesBesideItsFile(_ test: Test) -> Bool {
    let assertions = test.function.assertions
    guard test.function.isTest, !assertions.isEmpty, !shadowsLibrary, !hasHiddenAssertions(test.function) else {
      return false
    }
    return assertions.allSatisfy { !$0.choosesFile && leavesFolderToLibrary($0, depth: 0) }
  }

  /// Nimble-Snapshots names the folder after the file that holds `expect`. That is another one if the example records
  /// only through a helper that takes no file.
  func fileOfNimbleHelper(of example: Test) -> WorkspacePath? {
    let function = example.function
    let called = function.calledHelpers.flatMap(helpers(named:))
    let recording = called.filter { !$0.function.assertions.isEmpty }
    guard function.role == .quickExample, !function.callsNimbleMatcher, let path = Set(recording.map(\.path)).only
    else {
      return nil
    }
    let keepsItsFile = recording.allSatisfy {
      $0.function.callsNimbleMatcher && !$0.function.signature.diskKey.includes("file")
    }
    return keepsItsFile && path != example.path ? path : nil
  }

  private func leavesFolderToLibrary(_ assertion: Assertion, depth: Int) -> Bool {
    guard !assertion.choosesFolder else { return false }
    guard let name = assertion.helper?.name else { return true }
    let overloads = helpers(named: name).map(\.function)
    guard depth < Self.helperDepthLimit, (1...Self.mostOverloads).contains(overloads.count) else { return false }
    return overloads.allSatisfy { helper in
      !helper.assertions.isEmpty && !hasHiddenAssertions(helper)
        && helper.assertions.allSatisfy { $0.forwardsFile && leavesFolderToLibrary($0, depth: depth + 1) }
    }
  }

  /// Whether it, or a helper that it calls, may give the test's name another start.
  func respellsName(of function: TestFunction, depth: Int = 0) -> Bool {
    if function.assertions.contains(where: \.respellsTestName) { return true }
    guard depth < Self.helperDepthLimit else { return false }
    let called = function.calledHelpers.uniqued().flatMap(helpers(named:)).prefix(Self.mostOverloads)
    return called.contains { respellsName(of: $0.function, depth: depth + 1) }
  }

  /// What it passes in the place of its own name, folded. A computed one is empty, since any name starts so.
  func pinnedNames(of function: TestFunction) -> [String] {
    let pinned = function.passedNames.filter { passed in
      guard let helper = passed.helper else { return true }
      return helpers(named: helper).contains { $0.function.nameLabels.contains(passed.label) }
    }
    return pinned.map { Sanitizer.folded($0.text ?? "") }
  }

  /// Whether it calls something that does not look as if it recorded, and does.
  func hasHiddenAssertions(_ function: TestFunction) -> Bool {
    (function.otherHelpers + function.methods).flatMap(helpers(named:)).contains { !$0.function.assertions.isEmpty }
  }
}

extension TestFunction {
  var callsNimbleMatcher: Bool { assertions.contains { $0.helper?.isNimbleMatcher == true } }
}

extension Assertion.Helper {
  var isNimbleMatcher: Bool { name.hasPrefix("haveValid") }
}
