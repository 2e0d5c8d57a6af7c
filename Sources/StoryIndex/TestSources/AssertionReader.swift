import Basics
import SourceModel
import SwiftScan

/// Reads the body of one test: the calls that may record, and the stories that it mentions.
struct AssertionReader {
  let outline: Outline
  let functionPrefixes: [String]
  /// False where the file has no word of stories, so that it can mention none.
  let readsReferences: Bool

  static let libraryFunctions: Set = ["assertSnapshot", "assertSnapshots", "verifySnapshot"]
  private static let imageWords: [StaticString] = ["snapshot", "screenshot", "golden"]
  private static let checkingWords: [StaticString] = ["assert", "verify", "check", "compare", "record", "capture"]
  /// Calls of Swift and of the test frameworks, which record nothing.
  private static let harmlessFunctions: Set = [
    "print", "sleep", "usleep", "wait", "waitForExpectations", "fulfillment", "addTeardownBlock", "measure",
    "autoreleasepool", "withExtendedLifetime", "withSnapshotTesting", "withKnownIssue", "withDependencies",
    "fatalError",
    "waitUntil",
  ]
  /// The starts of XCTest's own assertions. A team's helper may be called `XCTAssertSnapshot`.
  private static let valueChecks: [StaticString] = [
    "XCTAssertEqual", "XCTAssertTrue", "XCTAssertFalse", "XCTAssertN", "XCTAssertThrows", "XCTAssertGreater",
    "XCTAssertLess", "XCTAssertIdentical", "XCTUnwrap", "XCTFail",
  ]
  /// Words of a strategy that say nothing of how its picture looks.
  private static let plainStrategyWords: Set = [
    "image", "imageHEIC", "init", "device", "fixed", "wait", "self", "true", "false", "nil",
  ]
  private static let mostAssertions = 512
  private static let longestArgument = 256

  /// `body` is the brace of the function or closure. `isRepeated` says that it runs several times.
  func read(body: Int, isRepeated: Bool, into function: inout TestFunction) {
    let code = outline.contents(of: body)
    if readsReferences { function.references = code.compactMap(reference).uniqued() }
    for index in code {
      if checksValue(at: index) {
        function.checksValues = true
      } else if isCall(at: index) {
        readCall(at: index, within: body, isRepeated: isRepeated, into: &function)
      }
    }
    function.otherHelpers = function.otherHelpers.uniqued()
    if function.assertions.contains(where: { $0.helper == nil }) {
      function.methods = code.filter(isMethodCall).map(outline.word).uniqued()
    }
    function.givenNames = function.givenNames.uniqued()
  }

  private func readCall(at index: Int, within body: Int, isRepeated: Bool, into function: inout TestFunction) {
    let speaksOfImages = isNamedForImages(index)
    let isStatement = !outline.isCapitalized(index) && startsStatement(index)
    let isCheck = isNamedLikeCheck(index)
    guard speaksOfImages || isStatement || isCheck && isMethodOrOfImage(index) else { return }
    let name = outline.word(index)
    guard !Self.harmlessFunctions.contains(name) else { return }

    let call = outline.call(at: index)
    function.givenNames += givenNames(in: call)
    function.passedNames += passedNames(in: call, to: name, isExample: function.role == .quickExample)
    if let name = call["named"] ?? call["identifier"], outline.usesFunctionName(name) {
      function.namesAfterItself = true
    }
    let seemsToRecord = speaksOfImages || isCheck || call["testName"] != nil || showsStory(call)
    guard seemsToRecord, function.assertions.count < Self.mostAssertions else {
      function.otherHelpers.append(name)
      return
    }
    var assertion = self.assertion(call, speaksOfImages: speaksOfImages)
    readSurroundings(of: call, within: body, into: &assertion)
    if isRepeated { assertion.isCertain = false }
    function.assertions.append(assertion)
  }

  // MARK: Calls

  private func isNamedForImages(_ index: Int) -> Bool {
    outline.withWord(index) { name in Self.imageWords.contains(where: name.includesInAnyCase) }
  }

  private func isNamedLikeCheck(_ index: Int) -> Bool {
    outline.withWord(index) { name in Self.checkingWords.contains { name.hasInAnyCase($0, at: 0) } }
  }

  /// Whether a check is made for its effect, though it stands inside an expression.
  private func isMethodOrOfImage(_ index: Int) -> Bool {
    outline.kind(index - 1) == .dot || outline.withWord(index) { $0.includesInAnyCase("image") }
  }

  private func isCall(at index: Int) -> Bool {
    guard outline.kind(index) == .name, outline.keyword(index) == .none else { return false }
    let takesArguments = outline.kind(index + 1) == .leftParen
    let takesClosure = outline.kind(index + 1) == .leftBrace && outline.startsLine(index)
    return (takesArguments || takesClosure) && outline.keyword(index - 1) != .func
  }

  private func isMethodCall(at index: Int) -> Bool {
    outline.kind(index - 1) == .dot && isCall(at: index)
      && outline.opener(around: index).map(outline.kind) == .leftBrace
  }

  private func checksValue(at index: Int) -> Bool {
    if outline.kind(index) == .poundWord {
      return outline.spells(index, "#expect") || outline.spells(index, "#require")
    }
    guard outline.name(index, startsWith: "XCT") else { return outline.spells(index, "expect") }
    return outline.spells(index, "XCTAssert") || Self.valueChecks.contains { outline.name(index, startsWith: $0) }
  }

  /// Whether the call is made for its effect, on no other receiver than the test itself.
  private func startsStatement(_ index: Int) -> Bool {
    var start = index
    if outline.kind(index - 1) == .dot {
      guard outline.spells(index - 2, "self") || outline.spells(index - 2, "Self") else { return false }
      start -= 2
    }
    while outline.keyword(start - 1) == .try || outline.keyword(start - 1) == .await { start -= 1 }
    if outline.kind(start - 1) == .leftBrace || outline.kind(start - 1) == .semicolon { return true }
    let beginsStatement = outline.startsLine(start) || outline.keyword(start - 1) == .in
    return beginsStatement && outline.opener(around: start).map(outline.kind) == .leftBrace
  }

  private func showsStory(_ call: Call) -> Bool {
    guard readsReferences else { return false }
    return call.range.prefix(Self.longestArgument).compactMap(reference).contains { reference in
      reference.type?.includes("Preview") == true || functionPrefixes.contains(where: reference.member.hasPrefix)
    }
  }

  private func assertion(_ call: Call, speaksOfImages: Bool) -> Assertion {
    var assertion = Assertion()
    assertion.testName = testName(of: call)
    assertion.respellsTestName = call["testName"].map { outline.mayRespellFunctionName($0) } ?? false
    assertion.choosesFolder = call["snapshotDirectory"] != nil
    assertion.choosesFile = call["file"] != nil || call["filePath"] != nil
    assertion.forwardsFile = (call["file"] ?? call["filePath"]).map(isCallersFile) ?? false
    let name = outline.word(call.nameIndex)
    let isLibrary = Self.libraryFunctions.contains(name)
    let receiver = outline.startOfChain(endingAt: call.nameIndex)..<call.nameIndex
    let subject = call["of"] ?? call["matching"] ?? (isLibrary ? receiver : call.arguments.first?.value ?? receiver)
    if readsReferences { assertion.subjects = references(in: subject) }
    assertion.subjectName = outline.name(subject.lowerBound)
    if isLibrary, let outputs = outputs(of: call) {
      assertion.outputs = outputs
    } else {
      assertion.helper = Assertion.Helper(
        name: name, labels: call.arguments.map { $0.label ?? "_" }, constants: constants(in: call),
        speaksOfImages: speaksOfImages, takesName: call.arguments.contains(where: isName))
    }
    return assertion
  }

  private func isCallersFile(_ value: Range<Int>) -> Bool {
    guard let index = value.only, let name = outline.name(index) else { return false }
    return outline.localValue(named: name, before: index) == nil && outline.defaultsToFile(parameter: name, at: index)
  }

  private func testName(of call: Call) -> Assertion.TestName {
    guard let value = call["testName"] else { return .function }
    if let text = outline.nameParts(of: value).pattern(for: nil).exact { return .literal(text) }
    guard outline.usesFunctionName(value) else { return .computed }
    return value.count == 1 && outline.kind(value.lowerBound) == .poundWord ? .function : .decoratedFunction
  }

  /// Notes what the loops and conditions around a call do to it.
  private func readSurroundings(of call: Call, within body: Int, into assertion: inout Assertion) {
    for brace in outline.openers(around: call.nameIndex).prefix(while: { $0 != body }) {
      guard outline.kind(brace) == .leftBrace else { continue }
      let header = outline.startOfHeader(before: brace)..<brace
      let previews = readsReferences ? references(in: header).filter { $0.member == "_allPreviews" } : []
      if !previews.isEmpty, outline.isLoop(brace) {
        assertion.subjects = previews
        assertion.isPerPreview = true
        if !visitsEveryPreview(header: header, body: brace) { assertion.isCertain = false }
      } else if !outline.spells(header.lowerBound, "withSnapshotTesting") {
        assertion.isCertain = false
      }
    }
    if outline.conditions(at: call.nameIndex) != outline.conditions(at: body) { assertion.isCertain = false }
  }

  private func visitsEveryPreview(header: Range<Int>, body: Int) -> Bool {
    let list = header.first { outline.spells($0, "_allPreviews") } ?? body - 1
    let isNarrowed =
      outline.kind(list + 1) == .leftBracket
      || span(list + 1, body).compactMap(outline.name).contains { $0 != "enumerated" && $0 != "forEach" }
    return !isNarrowed && outline.indexes(of: "continue", in: outline.contents(of: body)).isEmpty
  }

  // MARK: Strategies

  /// Nil where the strategies cannot be counted, or where this is a team's own function of the library's name.
  private func outputs(of call: Call) -> [Assertion.Output]? {
    guard let strategies = call["as"] else { return nil }
    guard outline.spells(call.nameIndex, "assertSnapshots") else {
      return [output(strategy: strategies, name: call["named"])]
    }
    return outline.elements(of: strategies)?.map { element in
      guard let colon = outline.topLevel(element).first(where: { outline.kind($0) == .colon }) else {
        return output(strategy: element, name: nil)
      }
      return output(strategy: span(colon + 1, element.upperBound), name: element.lowerBound..<colon)
    }
  }

  private func output(strategy: Range<Int>, name: Range<Int>?) -> Assertion.Output {
    var output = Assertion.Output(name: name.map { outline.nameParts(of: $0) })
    let tokens = strategy.prefix(Self.longestArgument)
    if tokens.contains(where: { outline.spells($0, "image") }) { output.fileExtension = "png" }
    if tokens.contains(where: { outline.spells($0, "imageHEIC") }) { output.fileExtension = "heic" }
    let words = tokens.filter { !outline.isCapitalized($0) && outline.kind($0 + 1) != .colon }.compactMap(outline.name)
    output.strategyWords = words.filter { !Self.plainStrategyWords.contains($0) && !$0.diskKey.includes("precision") }
    return output
  }

  /// The literals and the enum cases that a call passes after what it draws.
  private func constants(in call: Call) -> [String] {
    call.arguments.dropFirst().flatMap { $0.value.prefix(Self.longestArgument) }.compactMap { index in
      if outline.kind(index) == .string { return outline.string(index..<index + 1) }
      let isCase = outline.kind(index - 1) == .dot && outline.kind(index - 2) != .name
      return isCase || outline.keyword(index) == .value ? outline.name(index) : nil
    }
  }

  // MARK: Stories

  private func reference(at index: Int) -> Reference? {
    guard outline.kind(index) == .name else { return nil }
    guard outline.isCapitalized(index) else {
      guard outline.kind(index + 1) == .leftParen, outline.kind(index - 1) != .dot else { return nil }
      let isStory = outline.name(index, startsWithAnyOf: functionPrefixes)
      return isStory ? Reference(type: nil, member: outline.word(index)) : nil
    }
    let isConstructed = outline.kind(index + 1) == .leftParen && outline.kind(index + 2) == .rightParen
    let dot = index + (isConstructed ? 3 : 1)
    guard outline.kind(dot) == .dot, let member = outline.name(dot + 1), !outline.isCapitalized(dot + 1) else {
      return nil
    }
    // A provider called `Previews` is known by the type around it.
    let isNested = outline.kind(index - 1) == .dot && outline.isCapitalized(index - 2)
    let outerType = isNested ? outline.word(index - 2) + "." : ""
    return Reference(type: outerType + outline.word(index), member: member)
  }

  /// The references in an expression and in the locals that it uses.
  private func references(in expression: Range<Int>, depth: Int = 0) -> [Reference] {
    let depthLimit = 3
    let localsToFollow = 6
    let names = expression.prefix(Self.longestArgument).filter { outline.kind($0) == .name }
    var found = names.compactMap(reference)
    guard depth < depthLimit else { return found.uniqued() }
    let variables = names.filter {
      outline.kind($0 - 1) != .dot && outline.kind($0 + 1) != .colon && !outline.isCapitalized($0)
    }
    for variable in variables.prefix(localsToFollow) {
      guard let value = outline.localValue(named: outline.word(variable), before: expression.lowerBound) else {
        continue
      }
      found += references(in: value, depth: depth + 1)
    }
    return found.uniqued()
  }
}
