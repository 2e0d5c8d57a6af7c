import Basics
import Incremental

/// A test, a Quick example or a helper, with the file that it is in.
final class Test: Hashable, Located {
  let path: WorkspacePath
  /// Its index among the functions of its file.
  let slot: Int
  let function: TestFunction
  /// What `#function` is in its body, as swift-snapshot-testing puts it before the dot.
  private(set) lazy var functionName =
    function.role == .quickExample && !function.libraryCalls.isEmpty ? "spec" : function.name(in: .function)
  private(set) lazy var nameKey = functionName.diskKey

  fileprivate init(path: WorkspacePath, slot: Int, function: TestFunction) {
    self.path = path
    self.slot = slot
    self.function = function
  }

  /// `TagTests/testTag`, as Xcode names it.
  var fullName: String { (function.owner ?? path.stem) + "/" + function.name }

  static func == (left: Test, right: Test) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

final class TestFile: Located {
  let path: WorkspacePath
  let facts: TestFacts
  /// `generate` wrote it.
  let isGenerated: Bool
  /// Its tests and its helpers.
  private(set) lazy var functions = facts.functions.enumerated().map { Test(path: path, slot: $0, function: $1) }

  /// By the `diskKey` of the type's name. One file may hold thousands of types.
  private(set) lazy var typesByKey = facts.types.grouped { $0.name.diskKey }
  private(set) lazy var functionsByOwnerKey = functions.grouped { $0.function.owner?.diskKey }
  private(set) lazy var parents = Set(facts.types.flatMap(\.parents))
  /// The words of its string literals, from which its helpers build variant names.
  private(set) lazy var words = Set(facts.shortLiterals.flatMap { Sanitizer.snapshotTesting($0).pieces("-") })
  /// Its short string literals, each as its words.
  private(set) lazy var literals = Set(facts.shortLiterals.map(Sanitizer.words))

  init?(_ facts: TestFacts, at path: WorkspacePath, isGenerated: Bool) {
    guard !facts.isEmpty else { return nil }
    self.path = path
    self.facts = facts
    self.isGenerated = isGenerated
  }

  func declares(_ type: String) -> Bool {
    typesByKey[type.diskKey]?.contains { $0.name == type && !$0.isExtension } == true
  }
}
