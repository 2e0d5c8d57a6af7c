import Basics
import StoryProtocol

// A filter that matches nothing passes in silence, so any doubt gives no filter at all.
extension TestArguments {
  /// `targets` are all the test targets that are known.
  init(running tests: [AffectedTests], orEverything isEverything: Bool, targets: [String]) {
    guard !isEverything, tests.allSatisfy({ $0.target != nil }) else {
      self.init(xcodebuild: [], swiftTest: [])
      return
    }
    let none = AffectedTests(target: targets.first ?? Self.nothing, suite: Self.nothing, path: "")
    let whole = Set(tests.filter { $0.suite == nil }.map(\.target))
    let chosen = tests.isEmpty ? [none] : tests.filter { $0.suite == nil || !whole.contains($0.target) }
    self.init(
      xcodebuild: Set(chosen.map(\.xcodebuildArgument)).sorted(),
      swiftTest: Set(chosen.map(\.swiftTestArgument)).sorted())
  }
}

extension AffectedTests {
  fileprivate var xcodebuildArgument: String {
    "-only-testing:" + [target, suite].compactMap { $0 }.joined(separator: "/")
  }

  /// It takes a regular expression, and the module's name in place of the target's.
  fileprivate var swiftTestArgument: String {
    let module = String((target ?? "").map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return "--filter=^\(module)\\." + (suite.map { $0 + "/" } ?? "")
  }
}
