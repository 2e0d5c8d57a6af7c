import Basics
import Incremental

/// References that a team's own comparison reads from any folder of a test target, each by a literal in its test.
struct LiteralConvention: Convention {
  /// Without one of these in a folder's or a helper's name, a picture may be a test's input.
  private static let referenceWords = ["expect", "reference", "golden", "baseline", "snapshot", "screenshot"]

  private let lookups: Lookups
  private let byLiteral: Lookup<String, TestFile>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    byLiteral = lookups.tests.files.lookup { $0.facts.functions.flatMap(Self.literals) }
  }

  func home(of folder: ImageFolder) -> WorkspacePath? {
    // A folder that is named after tests holds no other test's images.
    guard target(of: folder.path) != nil, lookups.testFolders[folder.path]?.name == nil else { return nil }
    return folder.path
  }

  /// A literal stays as it is, whatever is renamed.
  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] { [] }

  func claim(_ home: ImageHome) -> Claim? {
    guard let target = target(of: home.path) else { return nil }
    let isOfReferences = Self.speaksOfReferences(home.path.relative(to: target)?.text ?? "")
    var claim = Claim(.testNames, folder: home.path)
    for image in home.images where !image.isFailureCopy {
      let test = [image.name, image.path.fileName, image.testName].lazy.compactMap { onlyTest(naming: $0, in: target) }
        .first
      guard let test else { continue }
      let helpers = test.function.assertions.compactMap(\.helper?.name)
      guard isOfReferences || helpers.contains(where: Self.speaksOfReferences) else { continue }
      claim.links.append(Link(image, to: .test(test), variant: image.name, hints: LabelHints(test: test)))
    }
    return claim.links.isEmpty ? nil : claim
  }

  private func onlyTest(naming name: String, in target: WorkspacePath) -> Test? {
    let key = Sanitizer.words(name)
    let files = byLiteral[key].filter { $0.path.isInside(target) }
    return files.flatMap(\.functions).filter { Self.literals(of: $0.function).contains(key) }.only
  }

  private func target(of folder: WorkspacePath) -> WorkspacePath? {
    ([folder] + folder.ancestors).first { $0.fileName.isNamedLikeTests }
  }

  private static func literals(of function: TestFunction) -> [String] {
    function.isTest ? function.givenNames.compactMap(\.exact).map(Sanitizer.words).filter { !$0.isEmpty } : []
  }

  private static func speaksOfReferences(_ name: String) -> Bool {
    referenceWords.contains(where: name.diskKey.includes)
  }
}
