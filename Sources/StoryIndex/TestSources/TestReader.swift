import Basics
import SourceModel
import SwiftScan

/// Reads the types and functions of a file of tests.
struct TestReader {
  /// A longer literal is a sentence, and no part of a name.
  private static let longestWordLiteral = 64
  private static let longestPathLiteral = 256
  /// Conditions that hold in every test run on iOS.
  private static let usualConditions: Set = [
    "DEBUG", "os(iOS)", "canImport(UIKit)", "canImport(SwiftUI)", "canImport(XCTest)", "canImport(Testing)",
  ]

  private let outline: Outline
  private let lines: LineMap
  private let calls: AssertionReader
  /// Whether the file has a word of snapshots or stories. Most unit tests have none, and need less reading.
  private let mentionsSnapshots: Bool

  private(set) var facts = TestFacts()
  /// One for each of `facts.functions`.
  private(set) var functionPlaces: [StoryPlace] = []
  /// One for each of `facts.types`.
  private(set) var typePlaces: [StoryPlace] = []

  init(_ outline: Outline, lines: LineMap, functionPrefixes: [String], mentionsSnapshots: Bool) {
    self.outline = outline
    self.lines = lines
    self.mentionsSnapshots = mentionsSnapshots
    calls = AssertionReader(outline: outline, functionPrefixes: functionPrefixes, readsReferences: mentionsSnapshots)
    readCommentedOutTests()
    guard looksLikeTests else { return }
    for declaration in outline.declarations where outline.parent(of: declaration)?.isType ?? true {
      if declaration.isType {
        readType(declaration)
      } else if declaration.keyword == .func {
        readFunction(declaration)
      }
    }
    if mentionsSnapshots {
      readLiterals()
      facts.asksForScale =
        outline.indexes(of: "fileNameOptions").count == 1 && outline.indexes(of: "screenScale").count == 1
    }
    if outline.declarations.contains(where: makesTests) { facts.hasHiddenTests = true }
    facts.filtersPreviews = facts.functions.contains { function in
      function.name.withBytes { $0.includesInAnyCase("snapshotpreview") }
    }
  }

  private var looksLikeTests: Bool {
    let importsTestLibrary = outline.importedModules.contains { module in
      ["XCTest", "Testing", "Quick"].contains(module) || Topics.testLibraryWords.contains(where: module.includes)
    }
    return importsTestLibrary
      || outline.declarations.contains { declaration in
        if declaration.keyword == .func { return isMarkedAsTest(declaration) || isNamedLikeTest(declaration) }
        let parents = outline.inheritedNames(of: declaration)
        guard declaration.keyword == .class, !parents.isEmpty else { return false }
        return outline.name(of: declaration).hasSuffix("Tests") || parents.contains(where: \.isNamedLikeTests)
      }
  }

  /// Whether a declaration builds a suite at run time, or has a macro that may write tests.
  private func makesTests(_ declaration: Declaration) -> Bool {
    let name = declaration.nameIndex
    if outline.spells(name, "defaultTestSuite") || outline.spells(name, "testInvocations") { return true }
    return outline.topLevel(declaration.range.lowerBound..<declaration.keywordIndex).contains { index in
      guard outline.kind(index - 1) == .at, let attribute = outline.name(index) else { return false }
      return attribute != "Test" && (attribute.includes("Test") || attribute.includes("Snapshot"))
    }
  }

  private func role(of function: Declaration) -> TestFunction.Role {
    if isMarkedAsTest(function) { return .swiftTesting }
    return isNamedLikeTest(function) && !takesOrReturnsValue(function) ? .xcTest : .helper
  }

  private func isMarkedAsTest(_ function: Declaration) -> Bool {
    outline.has("Test", function) || outline.has("SnapshotTest", function)
  }

  private func isNamedLikeTest(_ function: Declaration) -> Bool { outline.name(function.nameIndex, startsWith: "test") }

  /// XCTest runs no such method, whatever its name.
  private func takesOrReturnsValue(_ function: Declaration) -> Bool {
    guard let parameters = outline.parameterList(of: function), let body = function.body else { return false }
    guard outline.contents(of: parameters).isEmpty else { return true }
    guard let arrow = span(outline.after(parameters), body).first(where: { outline.spells($0, "->") }) else {
      return false
    }
    return !["Void", "Swift.Void", "()"].contains(outline.source(of: span(arrow + 1, body)))
  }

  private mutating func readType(_ type: Declaration) {
    let parents = outline.inheritedNames(of: type)
    let isOutermost = type.parent == nil
    let storyTypes = mentionsSnapshots && isOutermost ? type.range.filter(outline.namesStoriesType) : []
    var generatedComponent: String?
    if parents == ["StorySnapshotTestCase"] {
      generatedComponent = outline.string(outline.calls(to: "verifyStories", in: type.range).only?["of"])
    }
    facts.types.append(
      TestType(
        name: outline.name(of: type), isExtension: type.keyword == .extension, parents: parents,
        storyTypes: storyTypes.map(outline.word).uniqued(), generatedComponent: generatedComponent))
    typePlaces.append(place(tokens: type.range, selection: type.nameIndex, snippet: outline.offsets(of: type.range)))
  }

  private mutating func readFunction(_ declaration: Declaration) {
    guard let body = declaration.body else { return }
    let name = outline.name(of: declaration)
    let owner = outline.parent(of: declaration).map(outline.name(of:))
    if name == "spec" { return readExamples(in: body, owner: owner, isClassMethod: outline.has("class", declaration)) }

    let parameters = outline.parameterList(of: declaration).map { outline.commaSeparated(outline.contents(of: $0)) }
    let labels = (parameters ?? []).map { outline.word($0.lowerBound) + ":" }
    var function = TestFunction(
      role: role(of: declaration), name: name, signature: "\(name)(\(labels.joined()))", owner: owner)
    function.outerOwner = outline.ancestors(of: declaration).dropFirst().last.map(outline.name(of:))
    function.displayName = displayName(of: declaration)
    if outline.has("SnapshotTest", declaration) { function.signature = function.displayName ?? function.signature }
    function.nameLabels = calls.nameLabels(among: parameters ?? [], body: body)
    function.selector = selector(of: declaration)
    function.isPrivate = outline.has("private", declaration) || outline.has("fileprivate", declaration)
    // A test with arguments runs once for each.
    calls.read(body: body, isRepeated: !labels.isEmpty, into: &function)
    if !function.assertions.isEmpty {
      // XCTest finds no private method.
      function.mayNotRun = mayNotRun(declaration) || function.role == .xcTest && function.isPrivate
      function.isForOtherPlatform = !Self.usualConditions.isSuperset(of: outline.conditions(at: body))
    }
    facts.functions.append(function)
    functionPlaces.append(
      place(tokens: declaration.range, selection: declaration.nameIndex, snippet: outline.innerOffsets(of: body)))
  }

  private mutating func readExamples(in spec: Int, owner: String?, isClassMethod: Bool) {
    let reader = QuickReader(outline, spec: spec)
    facts.hasHiddenTests = facts.hasHiddenTests || reader.hasHiddenTests
    if facts.exampleLabels.isEmpty {
      facts.exampleLabels = outline.calls(to: "it").compactMap { outline.string($0.unlabelled.first) }.uniqued()
    }
    for example in reader.examples {
      var function = TestFunction(role: .quickExample, name: example.name, signature: example.name, owner: owner)
      function.computedName = example.pattern.exact == nil ? example.pattern : nil
      function.isInClassSpec = isClassMethod
      function.mayNotRun = example.isPending || skips(example.tokens)
      if let body = example.body { calls.read(body: body, isRepeated: false, into: &function) }
      if example.isShared { function.otherHelpers.append(outline.word(example.tokens.lowerBound)) }
      facts.functions.append(function)
      let snippet = example.isShared ? nil : example.body.map(outline.closureOffsets)
      functionPlaces.append(
        place(tokens: example.tokens, selection: example.label, snippet: snippet ?? outline.offsets(of: example.tokens))
      )
    }
  }

  private func place(tokens: Range<Int>, selection: Int, snippet: Range<Int>) -> StoryPlace {
    StoryPlace(
      range: lines.range(outline.offsets(of: tokens)),
      selection: lines.range(outline.offsets(of: selection..<outline.after(selection))), tokens: tokens,
      documentedToken: tokens.lowerBound, snippetOffsets: [snippet])
  }

  private func displayName(of function: Declaration) -> String? {
    let attributes = function.range.lowerBound..<function.keywordIndex
    let macros = outline.indexes(of: "Test", in: attributes) + outline.indexes(of: "SnapshotTest", in: attributes)
    guard let attribute = macros.first else { return nil }
    return outline.string(outline.call(at: attribute).unlabelled.first)?.trimmed.nonEmpty
  }

  private func selector(of function: Declaration) -> String? {
    let attribute = outline.indexes(of: "objc", in: function.range.lowerBound..<function.keywordIndex).first
    if let attribute, outline.kind(attribute + 1) == .leftParen {
      return outline.source(of: outline.contents(of: attribute + 1))
    }
    guard let effect = outline.parameterList(of: function).map(outline.after) else { return nil }
    if outline.spells(effect, "async") { return outline.name(of: function) + "WithCompletionHandler:" }
    return outline.spells(effect, "throws") ? outline.name(of: function) + "AndReturnError:" : nil
  }

  private func mayNotRun(_ function: Declaration) -> Bool {
    let attributes = ([function] + outline.ancestors(of: function)).flatMap { $0.range.lowerBound..<$0.keywordIndex }
    let hasCondition = attributes.contains {
      outline.spells($0, "disabled") || outline.spells($0, "enabled") || outline.spells($0, "unavailable")
    }
    // A newer system may be needed to run it, and `@objc(…)` gives it another name.
    let isSpecial = span(function.range.lowerBound, function.keywordIndex).contains {
      outline.spells($0, "available") || outline.spells($0, "objc") && outline.kind($0 + 1) == .leftParen
    }
    let conditions = { (index: Int) in outline.conditions(at: index).filter { $0 != "DEBUG" } }
    let isBuiltWithItsFile = conditions(function.nameIndex) == conditions(outline.declarations[0].nameIndex)
    return hasCondition || isSpecial || !isBuiltWithItsFile || skips(function.range) || setUpSkips(around: function)
  }

  private func skips(_ code: Range<Int>) -> Bool {
    code.contains { index in
      outline.name(index, startsWith: "XCTSkip") || outline.name(index, startsWith: "XCTExpectFailure")
        || outline.name(index, startsWith: "skip") || leavesEarly(at: index)
    }
  }

  private func leavesEarly(at index: Int) -> Bool {
    guard outline.keyword(index) == .return, let block = outline.opener(around: index) else { return false }
    let introducer = outline.keyword(outline.startOfHeader(before: block))
    return outline.keyword(block - 1) == .else || introducer == .if
  }

  /// `setUp` comes early in a type, and looking at every member for every test would be quadratic.
  private func setUpSkips(around function: Declaration) -> Bool {
    let membersToSearch = 16
    guard let type = function.parent else { return false }
    return outline.declarations[type...].prefix(membersToSearch).contains {
      outline.name($0.nameIndex, startsWith: "setUp") && skips($0.range)
    }
  }

  private mutating func readLiterals() {
    var texts: [String] = []
    for index in outline.all where outline.isStringPiece(index) {
      let text = outline.bytes[outline.offsets(of: index..<index + 1)]
      if text.count < Self.longestPathLiteral { texts.append(String(utf8: text)) }
    }
    facts.shortLiterals = Set(texts.filter { $0.utf8.count < Self.longestWordLiteral })
    let choices = Array(outline.indexes(of: "snapshotDirectory")) + outline.indexes(of: "folderName")
    facts.choosesFolders = !choices.isEmpty
    facts.namesFoldersAfterValues = takesTypeOfValue(inFunctionOf: choices)
    guard facts.choosesFolders || texts.contains(where: { $0.includes("__Snapshots__") || $0.includes(".swift") })
    else {
      return
    }
    for text in texts {
      let names = text.split { "/\"".contains($0) }.map { String($0).dropping(".swift").diskKey }
      facts.folderNames.formUnion(names)
    }
  }

  /// Whether a function with one of these tokens has `type(of:)`, for anything but the test itself.
  private func takesTypeOfValue(inFunctionOf tokens: [Int]) -> Bool {
    let function = { (token: Int) in outline.declarations(around: token).first { $0.keyword == .func }?.nameIndex }
    let functions = Set(tokens.compactMap(function))
    guard !functions.isEmpty else { return false }
    return outline.indexes(of: "type").contains { index in
      outline.spells(index + 2, "of") && !outline.spells(index + 4, "self")
        && function(index).map(functions.contains) == true
    }
  }

  private mutating func readCommentedOutTests() {
    for line in outline.text.commentsAboveLines(including: "func ").flatMap(\.lines) {
      guard let declaration = line.cut(atFirst: "func ")?.after.cut(atFirst: "(") else { continue }
      facts.commentedOutTests.append(declaration.before.trimmed)
    }
  }
}
