import Basics
import SwiftScan

/// A place in Swift that names a storyboard, a scene or a segue.
package struct StoryboardUse: Sendable {
  enum Kind: Sendable {
    case file
    /// With a null name, the initial controller.
    case scene
    case segue
    /// A comparison in `prepare(for:sender:)`.
    case segueTest
    /// Any other use of a controller's own `storyboard`.
    case ownStoryboard
  }

  let kind: Kind
  var storyboard = Value.unknown
  var name = Value.unknown
  /// The type whose code this is.
  var scope: String
  /// The controller is `self`, and not some other object.
  var isOnSelf = true
  /// It looks in the `storyboard` of some controller, which changes when that controller's scene moves.
  var isOnControllersStoryboard = false
  /// It counts only if the type that declares `StoryboardId` is `Routable`.
  var isRoutable = false
  package let range: TextRange
  /// Between the quotes, if the name is written here as a literal.
  package internal(set) var quoted: TextRange?
  /// The bytes of the storyboard's name, if a literal says it for this use alone or for `sharedBy` uses in all.
  var storyboardLiteral: Range<Int>?
  var sharedBy = 1

  package static func all(in outline: Outline, lines: LineMap) -> [StoryboardUse] {
    StoryboardUseReader(outline, lines: lines).uses()
  }
}

private struct StoryboardUseReader {
  private let outline: Outline
  private let lines: LineMap

  init(_ outline: Outline, lines: LineMap) { (self.outline, self.lines) = (outline, lines) }

  func uses() -> [StoryboardUse] { files() + scenes() + segues() + segueTests() + routes() }

  private func use(_ kind: StoryboardUse.Kind, at tokens: Range<Int>, name: Value? = nil) -> StoryboardUse {
    var use = StoryboardUse(
      kind: kind, scope: outline.scope(at: tokens.lowerBound), range: lines.range(outline.offsets(of: tokens)))
    use.name = name ?? outline.value(of: tokens)
    use.quoted = literal(in: tokens).map(lines.range)
    return use
  }

  /// The text of the one literal that an expression such as `NSStoryboard.Name("Main")` stands for.
  private func literal(in tokens: Range<Int>) -> Range<Int>? {
    guard outline.value(of: tokens).text != nil else { return nil }
    return tokens.filter { outline.kind($0) == .string }.only.map(outline.quotedOffsets)
  }

  private func receiver(of call: Call) -> Range<Int> {
    span(outline.startOfChain(endingAt: call.nameIndex), call.nameIndex - 1)
  }

  private func files() -> [StoryboardUse] {
    (outline.calls(to: "UIStoryboard") + outline.calls(to: "NSStoryboard")).compactMap { call in
      guard let name = call["name"], !name.isEmpty else { return nil }
      var use = use(.file, at: name)
      use.storyboard = outline.value(of: call.range)
      return use
    }
  }

  private func scenes() -> [StoryboardUse] {
    let named = outline.calls(to: "instantiateViewController") + outline.calls(to: "instantiateController")
    let initial =
      outline.calls(to: "instantiateInitialViewController") + outline.calls(to: "instantiateInitialController")
    var covered = Set<Int>()
    let uses = (named.map { ($0, true) } + initial.map { ($0, false) }).map { call, isNamed in
      let argument = (call["withIdentifier"] ?? call["identifier"]).flatMap { $0.isEmpty ? nil : $0 }
      let receiver = receiver(of: call)
      var use = use(
        .scene, at: argument ?? call.nameIndex..<call.nameIndex + 1,
        name: argument == nil ? isNamed ? .unknown : .null : nil)
      use.storyboard = outline.value(of: receiver)
      use.isOnControllersStoryboard =
        receiver.count > 1 && outline.memberPath(receiver)?.last == "storyboard" || use.storyboard.isOwnStoryboard
      (use.storyboardLiteral, use.sharedBy) = storyboardLiteral(of: receiver) ?? (nil, 1)
      covered.formUnion(receiver.suffix(4))
      return use
    }
    let others = outline.indexes(of: "storyboard").filter { index in
      guard !covered.contains(index), outline.kind(index + 1) != .colon, outline.keyword(index - 1) != .let else {
        return false
      }
      return outline.value(of: outline.startOfChain(endingAt: index)..<index + 1).isOwnStoryboard
    }
    return uses + others.map { use(.ownStoryboard, at: $0..<$0 + 1) }
  }

  private func storyboardLiteral(of receiver: Range<Int>) -> (Range<Int>?, Int)? {
    var (expression, count) = (receiver, 1)
    if receiver.count == 1,
      case .constant(let local)? = outline.binding(of: outline.word(receiver.lowerBound), at: receiver.lowerBound)
    {
      let end = outline.opener(around: local.lowerBound).map(outline.after) ?? outline.all.upperBound
      let name = outline.word(receiver.lowerBound)
      count = span(local.upperBound, end).count { outline.name($0) == name && outline.kind($0 - 1) != .dot }
      expression = local
    }
    guard case .storyboard = outline.value(of: expression), let name = outline.chain(in: expression).last?["name"]
    else { return nil }
    return (literal(in: name), count)
  }

  private func segues() -> [StoryboardUse] {
    (outline.calls(to: "performSegue") + outline.calls(to: "shouldPerformSegue")).compactMap { call in
      guard let name = call["withIdentifier"], !name.isEmpty else { return nil }
      var use = use(.segue, at: name)
      use.isOnSelf = receiver(of: call).isEmpty || outline.memberPath(receiver(of: call)) == ["self"]
      return use
    }
  }

  // MARK: Tests of a segue's identifier

  private func segueTests() -> [StoryboardUse] {
    outline.declarations.flatMap { function -> [StoryboardUse] in
      guard function.keyword == .func, let body = function.body, let list = outline.parameterList(of: function) else {
        return []
      }
      let signature = [function.nameIndex, list + 1].map(outline.word)
      guard signature == ["prepare", "for"] || signature == ["shouldPerformSegue", "withIdentifier"] else { return [] }
      let subject = [outline.word(list + 2)] + (signature[0] == "prepare" ? ["identifier"] : [])
      return outline.contents(of: body).flatMap { index -> [StoryboardUse] in
        if outline.keyword(index) == .switch { return cases(ofSwitchAt: index, on: subject) }
        guard outline.spells(index, "==") || outline.spells(index, "!=") else { return [] }
        let left = span(outline.startOfChain(endingAt: index - (outline.spells(index - 1, "!") ? 2 : 1)), index)
        let right = span(index + 1, endOfOperand(at: index + 1))
        return [(left, right), (right, left)].compactMap { one, other in
          enumeration(of: one, is: subject).flatMap { test(other, enumeration: $0) }
        }
      }
    }
  }

  private func endOfOperand(at start: Int) -> Int {
    var end = outline.kind(start) == .dot ? start + 2 : outline.after(start)
    while outline.kind(end) == .dot, outline.kind(end + 1) == .name { end += 2 }
    // What follows may make the operand something else.
    let goesOn =
      [.leftParen, .leftBracket].contains(outline.kind(end)) && !outline.startsLine(end) || outline.spells(end, "+")
    return goesOn ? start : end
  }

  private func cases(ofSwitchAt index: Int, on subject: [String]) -> [StoryboardUse] {
    guard
      let brace = outline.topLevel(span(index + 1, min(index + 64, outline.all.upperBound))).first(where: {
        outline.kind($0) == .leftBrace
      }),
      let enumeration = enumeration(of: index + 1..<brace, is: subject)
    else { return [] }
    let labels = outline.statements(in: outline.contents(of: brace)).filter { outline.keyword($0.lowerBound) == .case }
    return labels.flatMap { outline.commaSeparated($0.dropFirst().dropLast()) }.compactMap { pattern in
      var pattern = span(
        pattern.lowerBound, outline.topLevel(pattern).first { outline.keyword($0) == .where } ?? pattern.upperBound)
      if outline.spells(pattern.lowerBound + 1, "some") { pattern = outline.contents(of: pattern.lowerBound + 2) }
      return test(pattern, enumeration: enumeration)
    }
  }

  /// Nil unless `tokens` are the segue's identifier: as it is (no names), or made into the enum with these names.
  private func enumeration(of tokens: Range<Int>, is subject: [String], depth: Int = 0) -> [String]? {
    let tokens = span(
      tokens.lowerBound, outline.topLevel(tokens).first { outline.spells($0, "??") } ?? tokens.upperBound)
    guard depth < 4, !tokens.isEmpty else { return nil }
    if let path = outline.memberPath(tokens) {
      if path == subject { return [] }
      guard let name = path.only, case .constant(let local)? = outline.binding(of: name, at: tokens.lowerBound) else {
        return nil
      }
      return enumeration(of: local, is: subject, depth: depth + 1)
    }
    let links = outline.chain(in: tokens)
    return enumeration(of: links.last?["rawValue"] ?? 0..<0, is: subject, depth: depth + 1).map { _ in
      links.map { outline.word($0.nameIndex) }
    }
  }

  private func test(_ tokens: Range<Int>, enumeration: [String]) -> StoryboardUse? {
    var use = use(.segueTest, at: tokens)
    if case .path(let names, let scope) = use.name, names.first == "", !enumeration.isEmpty {
      use.name = .path(enumeration + names.dropFirst(), scope: scope)
    }
    return use.name == .unknown || use.name == .null ? nil : use
  }

  // MARK: The Routable pattern

  private func routes() -> [StoryboardUse] {
    let enums = outline.declarations.filter { $0.keyword == .enum && outline.spells($0.nameIndex, "StoryboardId") }
    var uses = enums.flatMap(outline.rawValues).map { name, value in
      var use = use(.file, at: outline.spells(name + 1, "=") ? name + 2..<name + 3 : name..<name + 1, name: value)
      use.storyboard = .storyboard(name: value, bundle: .main, isMac: false)
      use.scope = use.scope.cut(atLast: ".")?.before ?? ""
      return use
    }
    for call in outline.calls(to: "show") + outline.calls(to: "present") + outline.calls(to: "showDetailViewController")
    {
      if let storyboard = call["storyboard"] { uses += route(to: storyboard, identifier: call["identifier"]) }
    }
    for call in outline.calls(to: "find") {
      guard let argument = call["by"] else { continue }
      for element in outline.elements(of: argument) ?? [argument] {
        let pair = outline.kind(element.lowerBound) == .leftParen ? outline.arguments(in: element.lowerBound) : nil
        uses += route(to: pair?.first?.value ?? element, identifier: (pair ?? call.arguments)[safe: 1]?.value)
      }
    }
    return uses.map { use in
      var use = use
      use.isRoutable = true
      return use
    }
  }

  private func route(to storyboard: Range<Int>, identifier: Range<Int>?) -> [StoryboardUse] {
    guard case .path(let names, let scope) = outline.value(of: storyboard), names.count > 1, let name = names.last,
      ["", "StoryboardId"].contains(names[names.count - 2])
    else { return [] }
    let file = Value.path(names[0].isEmpty ? ["StoryboardId", name] : names, scope: scope)
    let isInitial = identifier.map { outline.value(of: $0) == .null } ?? true
    var uses = [isInitial ? use(.scene, at: storyboard, name: .null) : use(.file, at: storyboard, name: .unknown)]
    if let identifier, !isInitial { uses.append(use(.scene, at: identifier)) }
    for index in uses.indices { uses[index].storyboard = .storyboard(name: file, bundle: .main, isMac: false) }
    return uses
  }
}

extension Value {
  /// `storyboard` or `self.storyboard`: the file that this controller came from.
  var isOwnStoryboard: Bool {
    if case .path(let names, let scope) = self {
      !scope.isEmpty && names.drop { $0 == "self" } == ["storyboard"]
    } else {
      false
    }
  }
}
