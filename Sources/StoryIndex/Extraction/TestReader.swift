import Basics
import SwiftScan

extension TestFacts {
  init(_ outline: Outline, functionPrefixes: [String]) {
    let functions = outline.declarations.filter { $0.keyword == .func && $0.body != nil }
    guard outline.looksLikeTests(functions) else { return }
    let reader = TestReader(outline: outline, functionPrefixes: functionPrefixes)
    self.functions = functions.filter { outline.parent(of: $0)?.isType ?? true }.map(reader.read)
    for type in outline.declarations where type.isType && type.parent == nil {
      let mentioned = type.range.filter(outline.namesStoriesType)
      storyTypes[outline.name(of: type), default: []] += mentioned.map(outline.word).uniqued()
      guard outline.inheritedNames(of: type) == ["StorySnapshotTestCase"] else { continue }
      generatedClasses[outline.name(of: type)] = outline.string(
        outline.calls(to: "verifyStories", in: type.range).only?["of"])
    }
    for index in outline.all where [.string, .stringHead, .stringMiddle, .stringTail].contains(outline.kind(index)) {
      let text = outline.bytes[outline.offsets(of: index..<index + 1)]
      if text.count < 64 { words.formUnion(Sanitizer.snapshotTesting(String(utf8: text)).pieces("-")) }
    }
    computesTestNames = outline.indexes(of: "testName").contains { label in
      let isArgument = outline.kind(label + 1) == .colon && !outline.spells(label + 2, "String")
      let isPassedOn = outline.spells(label + 2, "testName") && [.comma, .rightParen].contains(outline.kind(label + 3))
      return isArgument && !isPassedOn && outline.kind(label + 2) != .string && !outline.spells(label + 2, "#function")
    }
    filtersPreviews = self.functions.contains { $0.name.includes("napshotPreview") }
  }
}

extension Outline {
  fileprivate func looksLikeTests(_ functions: [Declaration]) -> Bool {
    functions.contains(where: isTest) || imports("SnapshotTesting") || imports("SnapshottingTests") || imports("XCTest")
  }

  fileprivate func isTest(_ function: Declaration) -> Bool {
    bytes.has("test", at: tokens[function.nameIndex].start) || has("Test", function)
  }
}

private struct TestReader {
  let outline: Outline
  let functionPrefixes: [String]

  func read(_ function: Declaration) -> TestFunction {
    let body = function.body.map(outline.contents) ?? 0..<0
    let parameters = outline.parameterList(of: function).map { outline.commaSeparated(outline.contents(of: $0)) } ?? []
    let name = outline.name(of: function)
    let calls = ["assertSnapshot", "assertSnapshots", "verifySnapshot"].flatMap { outline.calls(to: $0, in: body) }
    return TestFunction(
      name: name, signature: "\(name)(\(parameters.map { outline.word($0.lowerBound) + ":" }.joined()))",
      owner: outline.parent(of: function).map(outline.name(of:)), isTest: outline.isTest(function),
      references: body.compactMap(reference).uniqued(),
      assertions: calls.sorted { $0.nameIndex < $1.nameIndex }.prefix(512).map { assertion($0, in: function) },
      callsHelpers: body.contains(where: isHelperCall), mayNotRun: mayNotRun(function))
  }

  /// A call made for its effect: one of the test's own methods as a statement, or any with a snapshot word in it.
  private func isHelperCall(at index: Int) -> Bool {
    guard outline.kind(index) == .name, outline.kind(index + 1) == .leftParen, !outline.isCapitalized(index),
      outline.keyword(index) == .none
    else { return false }
    let name = outline.word(index)
    guard !["assertSnapshot", "assertSnapshots", "verifySnapshot", "withSnapshotTesting", "print"].contains(name) else {
      return false
    }
    var start = outline.kind(index - 1) == .dot && outline.spells(index - 2, "self") ? index - 2 : index
    while [.try, .await].contains(outline.keyword(start - 1)) { start -= 1 }
    let isStatement =
      [.leftBrace, .semicolon].contains(outline.kind(start - 1))
      || outline.startsLine(start) && outline.opener(around: start).map(outline.kind) == .leftBrace
    return isStatement || ["assert", "verify", "napshot"].contains(where: name.includes)
  }

  private func mayNotRun(_ function: Declaration) -> Bool {
    let attributes = ([function] + outline.ancestors(of: function)).flatMap { $0.range.lowerBound..<$0.keywordIndex }
    let conditions = { outline.conditions(at: $0).filter { $0 != "DEBUG" } }
    return attributes.contains { outline.spells($0, "disabled") || outline.spells($0, "enabled") }
      || function.range.contains { outline.bytes.has("XCTSkip", at: outline.tokens[$0].start) }
      || conditions(function.nameIndex) != conditions(outline.declarations[0].nameIndex)
  }

  private func reference(at index: Int) -> Reference? {
    guard outline.kind(index) == .name else { return nil }
    guard outline.isCapitalized(index) else {
      guard outline.kind(index + 1) == .leftParen, outline.kind(index - 1) != .dot else { return nil }
      let isStory = functionPrefixes.contains { outline.name(index, startsWith: $0) }
      return isStory ? Reference(type: nil, member: outline.word(index)) : nil
    }
    let isConstructed = outline.kind(index + 1) == .leftParen && outline.kind(index + 2) == .rightParen
    let dot = index + (isConstructed ? 3 : 1)
    guard outline.kind(dot) == .dot, let member = outline.name(dot + 1), !outline.isCapitalized(dot + 1) else {
      return nil
    }
    // A provider called `Previews` is known by the type around it.
    let isNested = outline.kind(index - 1) == .dot && outline.isCapitalized(index - 2)
    return Reference(type: (isNested ? outline.word(index - 2) + "." : "") + outline.word(index), member: member)
  }

  /// The references in an expression and in the locals that it uses.
  private func references(in range: Range<Int>, depth: Int = 0) -> [Reference] {
    let names = range.prefix(256).filter { outline.kind($0) == .name }
    let locals = names.filter { depth < 3 && outline.kind($0 - 1) != .dot && outline.kind($0 + 1) != .colon }
      .filter { !outline.isCapitalized($0) }.prefix(6)
      .compactMap { outline.localValue(named: outline.word($0), before: range.lowerBound) }
    return (names.compactMap(reference) + locals.flatMap { references(in: $0, depth: depth + 1) }).uniqued()
  }

  private func assertion(_ call: Call, in function: Declaration) -> Assertion {
    var assertion = Assertion(testName: outline.string(call["testName"]))
    let receiver = outline.startOfChain(endingAt: call.nameIndex)..<call.nameIndex
    assertion.subjects = references(in: call["of"] ?? call["matching"] ?? receiver)
    for brace in outline.openers(around: call.nameIndex).prefix(while: { $0 != function.body }) {
      guard outline.kind(brace) == .leftBrace else { continue }
      let header = outline.startOfHeader(before: brace)..<brace
      let previews = references(in: header).filter { $0.member == "_allPreviews" }
      if outline.isLoop(brace), !previews.isEmpty {
        (assertion.subjects, assertion.isPerPreview) = (previews, true)
        let list = header.first { outline.spells($0, "_allPreviews") } ?? brace - 1
        let narrows =
          outline.kind(list + 1) == .leftBracket
          || header.contains {
            $0 > list && outline.kind($0) == .name && !["enumerated", "forEach"].contains(outline.word($0))
          }
        if narrows || !outline.indexes(of: "continue", in: outline.contents(of: brace)).isEmpty {
          assertion.isCertain = false
        }
      } else if !outline.spells(header.lowerBound, "withSnapshotTesting") {
        assertion.isCertain = false
      }
    }
    if outline.conditions(at: call.nameIndex) != outline.conditions(at: function.nameIndex) {
      assertion.isCertain = false
    }
    // A test with arguments runs once for each, and the counter goes on.
    if outline.parameterList(of: function).map(outline.contents)?.isEmpty == false { assertion.isCertain = false }
    readNames(of: call, into: &assertion)
    if call["snapshotDirectory"] != nil { assertion.writesImages = false }
    return assertion
  }

  private func readNames(of call: Call, into assertion: inout Assertion) {
    guard let strategy = call["as"] else {
      // Without `as:` this is a team's own helper, which names its images as it likes.
      (assertion.names, assertion.isCertain) = ([[.unknown]], false)
      return
    }
    assertion.writesImages = strategy.contains { outline.spells($0, "image") }
    guard outline.spells(call.nameIndex, "assertSnapshots") else {
      assertion.names = [call["named"].map { nameParts($0) }]
      return
    }
    guard let elements = outline.elements(of: strategy) else {
      (assertion.names, assertion.isCertain) = ([[.unknown]], false)
      return
    }
    assertion.writesImages = elements.allSatisfy { $0.contains { outline.spells($0, "image") } }
    assertion.names = elements.map { element in
      outline.topLevel(element).first { outline.kind($0) == .colon }.map { nameParts(element.lowerBound..<$0) }
    }
  }

  private func nameParts(_ value: Range<Int>, depth: Int = 0) -> [Assertion.NamePart] {
    guard depth < 6, !value.isEmpty, value.count < 128 else { return [.unknown] }
    let parts = { nameParts($0, depth: depth + 1) }
    if let pieces = outline.stringParts(value) {
      return pieces.flatMap { piece -> [Assertion.NamePart] in
        switch piece {
        case .text(let text): text.isEmpty ? [] : [.text(text)]
        case .interpolation(let code): parts(code)
        }
      }
    }
    if let split = outline.topLevel(value).first(where: { outline.spells($0, "??") || outline.spells($0, "+") }) {
      let (left, right) = (parts(value.lowerBound..<split), parts(span(split + 1, value.upperBound)))
      if outline.spells(split, "+") { return left + right }
      guard case .displayName? = left.only else { return [.unknown] }
      return [.displayName(fallback: right)]
    }
    if outline.kind(value.lowerBound) == .leftParen, outline.after(value.lowerBound) == value.upperBound {
      return parts(outline.contents(of: value.lowerBound))
    }
    guard let path = outline.memberPath(value) else { return [.unknown] }
    if path.count > 1, path.last == "displayName" { return [.displayName(fallback: [.unknown])] }
    if let name = path.only, case .constant(let local)? = outline.binding(of: name, at: value.lowerBound) {
      return parts(local)
    }
    return isLoopIndex(value.lowerBound) ? [.index] : [.unknown]
  }

  /// The first name of `for (index, preview) in …_allPreviews.enumerated()`.
  private func isLoopIndex(_ index: Int) -> Bool {
    outline.openers(around: index).contains { brace in
      let start = outline.startOfHeader(before: brace)
      return outline.keyword(start) == .for && outline.kind(start + 1) == .leftParen
        && outline.name(start + 2) == outline.word(index)
        && !outline.indexes(of: "_allPreviews", in: start..<brace).isEmpty
    }
  }
}
