import Basics
import SwiftScan

// The arguments and the parameters through which an image may get a name that is not its test's.
extension AssertionReader {
  private static let nameLabelEndings: [StaticString] = [
    "name", "named", "identifier", "suffix", "prefix", "id", "key",
  ]
  /// A helper hands the name on once or twice.
  private static let mostTestNameArguments = 8

  func isName(_ argument: Call.Argument) -> Bool {
    guard let label = argument.label else { return false }
    return label.withBytes { label in
      Self.nameLabelEndings.contains { label.hasInAnyCase($0, at: label.count - $0.utf8CodeUnitCount) }
    }
  }

  func givenNames(in call: Call) -> [NamePattern] {
    let isLibrary = call["as"] != nil && Self.libraryFunctions.contains(outline.word(call.nameIndex))
    return call.arguments.compactMap { argument in
      // The library's `named:` follows the test's name, and never replaces it.
      guard !isLibrary || argument.label == "testName" else { return nil }
      let first = outline.kind(argument.value.lowerBound)
      guard first == .string || first == .stringHead || isName(argument) else { return nil }
      let pattern = outline.nameParts(of: argument.value).pattern(for: nil)
      return pattern.start.isEmpty ? nil : pattern
    }
  }

  func passedNames(in call: Call, to name: String, isExample: Bool) -> [PassedName] {
    let isMatcher = isExample && (name.hasPrefix("haveValid") || name == "snapshot")
    return call.arguments.compactMap { argument in
      let label = argument.label ?? "_"
      // Nimble-Snapshots takes it for the whole name.
      let replacesName = label == "testName" || isMatcher && (label == "named" || label == "_")
      let looksLikeName = isName(argument) || label == "function" || outline.kind(argument.value.lowerBound) == .string
      let mayReplaceName = looksLikeName && !Self.libraryFunctions.contains(name)
      guard replacesName || mayReplaceName, !outline.usesFunctionName(argument.value) else { return nil }
      let text = outline.nameParts(of: argument.value).pattern(for: nil).exact
      // That is the assertion's `literalName`.
      guard label != "testName" || text == nil else { return nil }
      return PassedName(helper: replacesName ? nil : name, label: label, text: text)
    }
  }

  /// Of the function with this body, the labels that stand for its caller's name.
  func nameLabels(among parameters: [Range<Int>], body: Int) -> [String] {
    guard readsReferences, !parameters.isEmpty else { return [] }
    let labels = outline.indexes(of: "testName", in: outline.contents(of: body)).prefix(Self.mostTestNameArguments)
    let calls = labels.compactMap(outline.opener(around:)).map { outline.call(at: $0 - 1) }
    // Beside `#function`, another parameter only adds to the name.
    let values = calls.compactMap { $0["testName"] }.filter { !outline.usesFunctionName($0) }
    let used = Set(values.joined().compactMap(outline.name))
    let naming = parameters.filter { parameter in
      if outline.spells(parameter.upperBound - 1, "#function") { return true }
      let innerName = parameter.prefix { outline.kind($0) != .colon }.last
      return innerName.map(outline.word).map(used.contains) ?? false
    }
    return naming.map { outline.word($0.lowerBound) }
  }
}
