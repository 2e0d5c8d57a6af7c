import Basics
import SourceModel
import SwiftScan

// Following an expression that gives an image its name.
extension Outline {
  private static let nameDepthLimit = 6
  private static let longestNameExpression = 128

  func nameParts(of value: Range<Int>, depth: Int = 0) -> [Assertion.NamePart] {
    guard depth < Self.nameDepthLimit, !value.isEmpty, value.count < Self.longestNameExpression else {
      return [.unknown]
    }
    let parts = { (inner: Range<Int>) in self.nameParts(of: inner, depth: depth + 1) }
    if let pieces = stringParts(value) {
      return pieces.flatMap { piece -> [Assertion.NamePart] in
        switch piece {
        case .text(let text): text.isEmpty ? [] : [.text(text)]
        case .interpolation(let code): parts(code)
        }
      }
    }
    if let joint = topLevel(value).first(where: { spells($0, "??") || spells($0, "+") }) {
      let left = parts(value.lowerBound..<joint)
      let right = parts(span(joint + 1, value.upperBound))
      if spells(joint, "+") { return left + right }
      guard case .displayName? = left.only else { return [.unknown] }
      return [.displayName(fallback: right)]
    }
    if kind(value.lowerBound) == .leftParen, after(value.lowerBound) == value.upperBound {
      return parts(contents(of: value.lowerBound))
    }
    guard let path = memberPath(value) else { return [.unknown] }
    if path.count > 1, path.last == "displayName" { return [.displayName(fallback: [.unknown])] }
    if let name = path.only, case .constant(let local)? = binding(of: name, at: value.lowerBound) {
      return parts(local)
    }
    return isPreviewIndex(value.lowerBound) ? [.index] : [.unknown]
  }

  /// Whether an expression uses `#function`: itself, through a constant, or through a parameter's default.
  func usesFunctionName(_ value: Range<Int>, depth: Int = 0) -> Bool {
    guard depth < Self.nameDepthLimit else { return false }
    let namesToFollow = 4
    let tokens = value.prefix(Self.longestNameExpression)
    if tokens.contains(where: { spells($0, "#function") }) { return true }
    let variables = tokens.filter { kind($0) == .name && kind($0 - 1) != .dot && kind($0 + 1) != .colon }
    return variables.prefix(namesToFollow).contains { variable in
      if let local = localValue(named: word(variable), before: variable) {
        return usesFunctionName(local, depth: depth + 1)
      }
      return defaultValue(ofParameter: word(variable), at: variable).map { spells($0, "#function") } ?? false
    }
  }

  /// Whether an expression that uses `#function` may give it a `test` prefix, or hands it to code that cannot be followed.
  /// Adding a device to it, or dropping its parentheses, does not count.
  func mayRespellFunctionName(_ value: Range<Int>) -> Bool {
    var values = [value]
    var seen = Set(values)
    for _ in 0..<Self.nameDepthLimit {
      values = values.filter { usesFunctionName($0) }
      if values.contains(where: respellsDirectly) { return true }
      // Each constant once, however often it is named.
      let locals = values.flatMap(functionNames(in:)).compactMap { localValue(named: word($0), before: $0) }
      values = locals.filter { seen.insert($0).inserted }
    }
    return false
  }

  private func respellsDirectly(_ value: Range<Int>) -> Bool {
    let trimmingMethods: Set = ["replacingOccurrences", "components", "split", "dropLast", "trimmingCharacters"]
    let strings = value.prefix(Self.longestNameExpression).filter(isStringPiece)
    if strings.contains(where: { source(of: $0..<$0 + 1).includes("test") }) { return true }
    return functionNames(in: value).contains { index in
      if kind(index + 1) == .dot, !trimmingMethods.contains(word(index + 2)) { return true }
      let call = opener(around: index).flatMap { value.contains($0) && kind($0) == .leftParen ? name($0 - 1) : nil }
      return call != nil && call != "String"
    }
  }

  /// The tokens of an expression that stand for `#function`.
  private func functionNames(in value: Range<Int>) -> [Int] {
    value.prefix(Self.longestNameExpression).filter {
      kind($0 - 1) != .dot && kind($0 + 1) != .colon && usesFunctionName($0..<$0 + 1)
    }
  }

  func defaultsToFile(parameter name: String, at index: Int) -> Bool {
    defaultValue(ofParameter: name, at: index).map { spells($0, "#file") || spells($0, "#filePath") } ?? false
  }

  /// The last token of a parameter of the function around `index`.
  private func defaultValue(ofParameter name: String, at index: Int) -> Int? {
    guard let list = declarations(around: index).first.flatMap(parameterList) else { return nil }
    return commaSeparated(contents(of: list)).first { $0.prefix(2).contains { word($0) == name } }?.last
  }

  /// The first name of `for (index, preview) in …_allPreviews.enumerated()`.
  private func isPreviewIndex(_ index: Int) -> Bool {
    openers(around: index).contains { brace in
      let start = startOfHeader(before: brace)
      return keyword(start) == .for && kind(start + 1) == .leftParen && name(start + 2) == word(index)
        && !indexes(of: "_allPreviews", in: start..<brace).isEmpty
    }
  }
}

extension [Assertion.NamePart] {
  /// What is known of the name when it is built for one preview of a loop, or for none.
  func pattern(for preview: StoryCandidate?) -> NamePattern {
    reduce(NamePattern()) { $0 + $1.pattern(for: preview) }
  }
}

extension Assertion.NamePart {
  fileprivate func pattern(for preview: StoryCandidate?) -> NamePattern {
    switch self {
    case .text(let text):
      return NamePattern(text)
    case .unknown:
      return .anything
    case .index:
      guard let preview, !preview.isRepeated, let position = preview.view?.position else { return .anything }
      return NamePattern(String(position))
    case .displayName(let fallback):
      guard let preview else { return .anything }
      if preview.isDynamic { return NamePattern(preview.name.prefix) + .anything }
      return preview.name.literal.map(NamePattern.init) ?? fallback.pattern(for: preview)
    }
  }

  /// Whether it is the same for every preview of a loop.
  var isSharedByPreviews: Bool {
    switch self {
    case .text, .unknown: true
    case .displayName, .index: false
    }
  }
}
