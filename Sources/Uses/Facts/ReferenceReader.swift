import Basics
import SwiftScan

/// Reads the names and literals that each symbol of a file uses.
struct ReferenceReader {
  private static let none: Int32 = -1
  /// A longer literal is no part of a resource's name.
  private static let longestPattern = 200
  private static let classLookups = ["NSClassFromString", "classNamed", "objc_getClass"]
  private static let subscriptName: Name = "subscript"

  /// For each token, the index of its reference in its symbol's body, or a negative number.
  private(set) var referenceAt: [Int32]
  private let outline: Outline
  private var locals: Locals
  /// Where each generic parameter hides the types of its name.
  private let genericParameters: [Name: [Range<Int>]]
  /// For each token that names a local, the reference that has its type.
  private var typeOfLocalAt: [Int: Int32] = [:]

  // The state of the symbol that is being read.
  private var found = SymbolBody()
  private var keys = KeyList()
  private var ownBrace: Int?
  private var deferred = 0..<0
  /// The tokens whose types generic code is given.
  private var genericArguments = 0..<0

  init(_ outline: Outline) {
    self.outline = outline
    locals = Locals(outline)
    genericParameters = outline.genericParameters
    referenceAt = Array(repeating: Self.none, count: outline.tokens.count)
  }

  /// `name`, `parameters` and `body` are the declaration's own name and opening brackets.
  mutating func read(_ range: Range<Int>, name: Int?, parameters: Int?, body: Int?, isHeader: Bool) -> SymbolBody {
    let range = range.clamped(to: outline.all)
    found = SymbolBody(tokens: range)
    keys.removeAll()
    typeOfLocalAt = [:]
    ownBrace = body
    // A property wrapper, as in `@AutoLayout var tag: Tag`, may make the value.
    if let name, outline.kind(range.lowerBound) == .at, outline.kind(name + 1) == .colon, !isHeader {
      genericArguments = span(name + 1, body ?? range.upperBound)
    }
    locals.removeAll()
    if let parameters, let body { locals.addParameters(in: parameters, scope: outline.contents(of: body)) }
    for index in range where index != name {
      switch outline.tokens[index].kind {
      case .name: readName(index, isHeader: isHeader, isInside: index > name ?? -1)
      case .operator: readOperator(index)
      case .leftBracket: readSubscript(index)
      case .leftBrace where index != body: locals.addParameters(ofClosure: index)
      case .string, .stringHead: readLiteral(index)
      default: break
      }
    }
    found.references = found.references.compacted
    found.literals = found.literals.uniqued().compacted
    found.stylesEverything = GlobalStyling.isSet(by: found)
    return found
  }

  private mutating func readName(_ index: Int, isHeader: Bool, isInside: Bool) {
    let keyword = outline.keyword(index)
    if isInside, keyword == .let || keyword == .var || keyword == .for, outline.kind(index + 1) != .colon {
      locals.addBinding(at: index)
    }
    if outline.spells(index, "Self"), outline.kind(index + 1) == .leftParen {
      return add(Reference(name: .initializer, arguments: arguments(after: index), receiver: .own), at: index)
    }
    let name = outline.hashedWord(index)
    let isLabel = isLabel(index)
    if !deferred.contains(index), let later = outline.deferredCode(after: index, name: name, isLabel: isLabel) {
      deferred = later
    }
    guard !isLabel, !keyword.isReserved, !isDeclared(index) else { return }
    var reference = Reference(name: name, arguments: arguments(after: index), receiver: receiver(before: index))
    if outline.isCapitalized(index) {
      if reference.receiver == .none, genericParameters[name]?.contains(where: { $0.contains(index) }) == true {
        return
      }
      reference.isCapitalized = true
      reference.typeUse = typeUse(at: index)
      if isHeader || reference.arguments.shape != .notCalled, !genericArguments.contains(index) {
        genericArguments = span(index + 1, outline.afterGenerics(index + 1))
      }
    } else if reference.receiver == .none, let local = locals.local(named: name, at: index) {
      typeOfLocalAt[index] = local.typeToken.map(typeReference) ?? Self.none
      if local.isCertain { return }
      reference.receiver = .own
    } else if reference.receiver == .implied {
      reference.style = style(around: index)
    }
    reference.isAssigned = outline.spells(index + 1, "=")
    add(reference, at: index)
    readWrappedProperty(index, receiver: reference.receiver)
  }

  /// `$name` and `_name` stand for the wrapper of the property `name`.
  private mutating func readWrappedProperty(_ index: Int, receiver: Reference.Receiver) {
    guard outline.name(index, startsWith: "$") || outline.name(index, startsWith: "_") else { return }
    add(Reference(name: outline.withWord(index) { Name(bytes: $0.dropFirst()) }, receiver: receiver), at: index)
    typeOfLocalAt[index] = Self.none
  }

  private mutating func readOperator(_ index: Int) {
    guard !outline.spells(index, "="), !outline.spells(index, "?"), !outline.spells(index, "->") else { return }
    let touchesName = outline.kind(index - 1) == .name && outline.tokens[index - 1].end == outline.tokens[index].start
    let isAngleBracket = touchesName && (outline.isCapitalized(index - 1) || outline.afterGenerics(index) > index)
    guard !isAngleBracket else { return }
    add(Reference(name: outline.hashedWord(index), receiver: .unknown), at: index)
  }

  private mutating func readSubscript(_ bracket: Int) {
    guard outline.tokens[safe: bracket - 1]?.end == outline.tokens[bracket].start else { return }
    let receiver = receiver(endingAt: bracket - 1)
    guard receiver != .implied else { return }
    let arguments = outline.arguments(from: bracket, body: ownBrace)
    add(Reference(name: Self.subscriptName, arguments: arguments, receiver: receiver), at: bracket)
  }

  private mutating func readLiteral(_ index: Int) {
    let bytes = outline.bytes[outline.quotedOffsets(index)]
    readClassName(index)
    guard outline.kind(index) == .string else {
      guard bytes.count <= Self.longestPattern else { return }
      let texts = outline.stringParts(index..<outline.after(index))?.compactMap { part -> String? in
        if case .text(let text) = part { text } else { nil }
      }
      if let pattern = texts.flatMap(LiteralPattern.init) { found.patterns.append(pattern) }
      return
    }
    found.literals += Name.forms(ofLiteral: bytes)
    if outline.spells(index + 1, "+"), let pattern = LiteralPattern([String(utf8: bytes), ""]) {
      found.patterns.append(pattern)
    }
    if outline.spells(index - 1, "+"), let pattern = LiteralPattern(["", String(utf8: bytes)]) {
      found.patterns.append(pattern)
    }
  }

  /// `NSClassFromString("Shop.Tag")` is as good as `Tag.self`. The module's name may be interpolated.
  private mutating func readClassName(_ literal: Int) {
    guard outline.kind(literal - 1) == .leftParen, outline.name(literal - 2, startsWithAnyOf: Self.classLookups),
      case .text(let text)? = outline.stringParts(literal..<outline.after(literal))?.last
    else { return }
    var reference = Reference(name: Name(text.lastName), receiver: .none)
    reference.isCapitalized = true
    reference.typeUse = .metatype
    add(reference, at: literal)
  }

  private mutating func add(_ new: Reference, at index: Int) {
    var reference = new
    reference.isDeferred = deferred.contains(index)
    let key = reference.key
    if let known = keys.index(of: key) {
      found.references[Int(known)].count += 1
      if reference.isAssigned { found.references[Int(known)].isAssigned = true }
      referenceAt[index] = known
      return
    }
    referenceAt[index] = Int32(truncatingIfNeeded: found.references.count)
    keys.append(key)
    found.references.append(reference)
  }

  // MARK: The context of a name

  private func isLabel(_ index: Int) -> Bool {
    let isBeforeSecondName = outline.kind(index + 1) == .name && outline.kind(index + 2) == .colon
    guard outline.kind(index + 1) == .colon || isBeforeSecondName else { return false }
    var start = index
    if outline.kind(start - 1) == .name, !isBeforeSecondName { start -= 1 }
    guard outline.kind(start - 1) == .leftParen || outline.kind(start - 1) == .comma else { return false }
    return outline.opener(around: index).map(outline.kind) == .leftParen
  }

  /// `guard let name else` also uses the name.
  private func isDeclared(_ index: Int) -> Bool {
    guard outline.keyword(index - 1).introducesDeclaration, outline.kind(index - 2) != .dot else { return false }
    return outline.keyword(index - 1) == .func || outline.spells(index + 1, "=") || outline.kind(index + 1) == .colon
  }

  private func arguments(after index: Int) -> Arguments {
    let start = outline.isCapitalized(index) ? outline.afterGenerics(index + 1) : index + 1
    return outline.kind(start) == .leftBracket ? Arguments() : outline.arguments(from: start, body: ownBrace)
  }

  private func typeUse(at index: Int) -> Reference.TypeUse {
    let next = outline.afterGenerics(index + 1)
    if outline.kind(next) == .dot, outline.isCapitalized(next + 1), !outline.spells(next + 1, "Type") {
      return .qualifier
    }
    if outline.kind(index - 1) == .at || outline.kind(next) == .dot && outline.spells(next + 1, "self") {
      return .metatype
    }
    let isForcedCast = outline.keyword(index - 2) == .as && outline.spells(index - 1, "!")
    let isInitialized = outline.kind(index - 1) == .colon && outline.spells(next, "=")
    return isForcedCast || isInitialized || genericArguments.contains(index) ? .inferred : .mention
  }

  private func style(around index: Int) -> Name {
    guard outline.kind(index - 2) == .leftParen, let modifier = outline.name(index - 3), modifier.hasSuffix("Style")
    else { return Name() }
    return Name(modifier.firstUppercased)
  }

  private func receiver(before index: Int) -> Reference.Receiver {
    outline.kind(index - 1) == .dot || outline.kind(index - 1) == .doubleColon ? receiver(endingAt: index - 2) : .none
  }

  private func receiver(endingAt end: Int) -> Reference.Receiver {
    var last = end
    while outline.isPostfixMark(last) { last -= 1 }
    // The value of a call is that of the name before its brackets.
    for bracket in [Token.Kind.rightBrace, .rightParen] where outline.kind(last) == bracket {
      guard let opener = outline.opener(around: last), !outline.startsLine(opener) else { return .unknown }
      last = opener - 1
      if outline.kind(last) != .rightParen, outline.kind(last) != .name { return .unknown }
      if outline.keyword(last).isReserved, !outline.spells(last, "Self") { return .unknown }
    }
    switch outline.kind(last) {
    case .name where outline.keyword(last) == .value && referenceAt[last] < 0: return .own
    case .name where outline.keyword(last).isReserved && outline.keyword(last) != .value: return .implied
    case .name: return known(typeReference(at: last))
    case .rightBracket: return known(outline.opener(around: last).map(typeReference) ?? Self.none)
    case .operator: return outline.word(last).hasSuffix(">") ? .unknown : .implied
    case .leftParen, .leftBracket, .leftBrace, .comma, .colon, .semicolon, .stringHead, .stringMiddle: return .implied
    default: return .unknown
    }
  }

  private func typeReference(at index: Int) -> Int32 {
    guard found.tokens.contains(index) else { return Self.none }
    return typeOfLocalAt[index] ?? referenceAt[index]
  }

  private func known(_ reference: Int32) -> Reference.Receiver { reference < 0 ? .unknown : .reference(reference) }
}

/// Finds a reference's index by its key. Most bodies have so few that comparing beats hashing.
private struct KeyList {
  private static let mostCompared = 64

  private var first: [Name] = []
  private var rest: [Name: Int32] = [:]

  func index(of key: Name) -> Int32? { first.firstIndex(of: key).map(Int32.init) ?? (rest.isEmpty ? nil : rest[key]) }

  mutating func append(_ key: Name) {
    if first.count < Self.mostCompared { first.append(key) } else { rest[key] = Int32(first.count + rest.count) }
  }

  mutating func removeAll() {
    first.removeAll(keepingCapacity: true)
    rest = [:]
  }
}
