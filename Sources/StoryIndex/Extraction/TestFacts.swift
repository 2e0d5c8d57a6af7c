import Basics
import SwiftScan

/// What a file's snapshot tests render and how they name their images.
struct TestFacts: Equatable, Sendable {
  var functions: [TestFunction] = []
  /// For each test class, the `…Stories` types that it mentions.
  var storyTypes: [String: [String]] = [:]
  /// For each class of `generate tests`, the component that it runs.
  var generatedClasses: [String: String] = [:]
  /// The words of the file's string literals, from which its helpers build variant names.
  var words: Set<String> = []
  /// Some image is not named after the function that takes it.
  var computesTestNames = false
  /// Emerge's tests narrow which previews they export.
  var filtersPreviews = false
}

struct TestFunction: Equatable, Sendable {
  let name: String
  /// The function's signature as `#function` spells it.
  let signature: String
  let owner: String?
  let isTest: Bool
  /// Each `Type.member` in the body, and each story function.
  let references: [Reference]
  let assertions: [Assertion]
  /// It calls a helper, which may write more images under its name.
  let callsHelpers: Bool
  /// It is disabled, skips itself, or is built for fewer platforms than the rest of its file.
  let mayNotRun: Bool
}

struct Reference: Hashable, Sendable {
  let type: String?
  let member: String
}

/// One call of swift-snapshot-testing's `assertSnapshot` or `assertSnapshots`.
struct Assertion: Equatable, Sendable {
  enum NamePart: Equatable, Sendable {
    case text(String)
    case displayName(fallback: [NamePart])
    case index
    case unknown
  }

  var subjects: [Reference] = []
  /// One for each image that a call writes; nil where the library's counter names it.
  var names: [[NamePart]?] = []
  /// A literal `testName:`.
  var testName: String?
  /// It runs once for each element of `_allPreviews`.
  var isPerPreview = false
  /// Nothing around it repeats or skips it, and all its strategies could be counted.
  var isCertain = true
  var writesImages = false
}
