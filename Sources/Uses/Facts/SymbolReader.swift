import Basics
import SourceModel
import SwiftScan

/// Cuts a Swift file into symbols. Every token but those of imports and directives belongs to one.
struct SymbolReader {
  /// A type that lies deeper is read as one symbol, which keeps the recursion bounded.
  private static let deepestNesting = 16
  private static let generatorModules = ["SwiftSyntaxMacros", "SwiftCompilerPlugin", "PackagePlugin"]

  let outline: Outline
  var interface = SymbolFacts.Interface()
  var bodies: [SymbolBody] = []
  private(set) var code: ReferenceReader
  private let isMain: Bool
  private let isPlayground: Bool

  init(_ outline: Outline, at path: WorkspacePath) {
    self.outline = outline
    code = ReferenceReader(outline)
    isMain = path.fileName == "main.swift"
    isPlayground = path.text.includes(".playground/")
    interface.importsTestFramework = outline.importsTestFramework
    readMembers(in: outline.all, of: nil, depth: 0)
    interface.symbols = interface.symbols.compacted
    bodies = bodies.compacted
  }

  var facts: SymbolFacts {
    let generatesCode = !outline.importedModules.isDisjoint(with: Self.generatorModules)
    return SymbolFacts(
      interface, bodies: bodies, generatesCode: generatesCode, isCutOff: outline.text.endsInsideStringOrComment,
      imports: outline.importedModules)
  }

  private mutating func readMembers(in range: Range<Int>, of scope: Int32?, depth: Int) {
    var start = range.lowerBound
    while start < range.upperBound {
      let next = outline.declarations[safe: outline.declarations.partitionPoint { $0.range.lowerBound >= start }]
      if let next, next.range.lowerBound == start {
        read(next, in: scope, depth: depth)
        start = max(start + 1, next.range.upperBound)
        continue
      }
      let first = afterAttributes(from: start)
      var end = min(outline.endOfStatement(from: first), range.upperBound)
      if let next, outline.opener(around: next.keywordIndex) == outline.opener(around: start) {
        end = min(end, next.range.lowerBound)
      }
      end = max(end, start + 1)
      readStatement(start..<end, first: min(first, end - 1), in: scope, depth: depth)
      start = end
    }
  }

  private mutating func read(_ declaration: Declaration, in scope: Int32?, depth: Int) {
    let traits = traits(before: declaration.keywordIndex, from: declaration.range.lowerBound, in: scope)
    if declaration.isType || declaration.keyword == .typealias {
      readType(declaration, traits: traits, in: scope, depth: depth)
    } else if declaration.isProperty {
      // The variables of a script have everyday names, and no other file means them.
      readProperty(declaration, traits: isMain && scope == nil ? traits.union(.isPrivate) : traits, in: scope)
    } else {
      let kind = declaration.keyword == .func ? Symbol.Kind.function : .initializer
      let symbol = Symbol(outline.name(of: declaration), kind, in: scope, traits: traits)
      addFunction(symbol, declaration.range, name: declaration.nameIndex, body: declaration.body)
    }
  }

  private mutating func readType(_ type: Declaration, traits: Symbol.Traits, in outer: Int32?, depth: Int) {
    guard depth < Self.deepestNesting else { return add(Symbol("…", .unnamed, in: outer), type.range) }
    let header = span(type.range.lowerBound, type.body ?? type.range.upperBound)
    let isExtension = type.keyword == .extension
    let written = outline.writtenName(of: type)
    let name = outer.map { interface.scopes[Int($0)].name + "." + written } ?? written
    var scope = TypeScope(name: name, keyword: type.keyword, outer: outer, isPrivate: traits.contains(.isPrivate))
    scope.parents = outline.inheritedNameIndexes(of: type).compactMap { outline.typeName(endingAt: $0)?.written }
    let clause = header.drop { outline.keyword($0) != .where }
    scope.constraints = clause.compactMap { outline.typeName(endingAt: $0)?.written }
    let index = open(scope)
    if !isExtension || !scope.parents.isEmpty {
      var symbol = Symbol(outline.name(of: type), isExtension ? .conformance : .type, in: outer, traits: traits)
      symbol.opened = index
      add(symbol, header, name: type.nameIndex, body: type.body)
    }
    guard let body = type.body else { return }
    let firstMember = bodies.count
    readMembers(in: outline.contents(of: body), of: index, depth: depth + 1)
    addSynthesizedMembers(of: index, declaredFrom: firstMember, end: type.range.upperBound)
  }

  private mutating func readProperty(_ property: Declaration, traits: Symbol.Traits, in scope: Int32?) {
    let names = outline.bindings(of: property).map(\.nameIndex)
    for (position, name) in names.enumerated() {
      let start = position == 0 ? property.range.lowerBound : name
      let range = span(start, names[safe: position + 1] ?? property.range.upperBound)
      var symbol = Symbol(outline.word(name), .property, in: scope, traits: traits)
      symbol.signature = outline.signature(ofPropertyNamedAt: name, end: property.body ?? range.upperBound)
      let isFunction = outline.topLevel(range).contains {
        outline.spells($0, "->") || outline.kind($0) == .leftParen && outline.kind($0 - 1) == .colon
      }
      if !isFunction, !symbol.signature.isEmpty, symbol.signature.allSatisfy(\.isPlainSDKType) {
        symbol.parameters = .notCallable
      }
      add(symbol, range, name: name, body: property.body)
    }
  }

  /// What the outline does not list as a declaration. `first` is its first token after any attributes.
  private mutating func readStatement(_ range: Range<Int>, first: Int, in scope: Int32?, depth: Int) {
    guard outline.directive(first) == nil, outline.kind(first) != .semicolon else { return }
    var traits = traits(before: first, from: range.lowerBound, in: scope)
    let brace = outline.topLevel(range).first { outline.kind($0) == .leftBrace }
    switch outline.keyword(first) {
    case .import:
      break
    case .case where scope != nil:
      readCases(span(first + 1, range.upperBound), traits: traits, in: scope)
    case .subscript:
      addFunction(Symbol("subscript", .function, in: scope, traits: traits), range, name: first, body: brace)
    case .extension where depth == 0:
      guard let brace else { break }
      let collection = open(TypeScope(name: "Array", keyword: .extension, outer: nil))
      readMembers(in: outline.contents(of: brace), of: collection, depth: depth + 1)
    default:
      if isMain, scope == nil { traits.insert(.isEntryPoint) }
      add(Symbol(outline.word(first), .unnamed, in: scope, traits: traits), range)
    }
  }

  private mutating func readCases(_ range: Range<Int>, traits: Symbol.Traits, in scope: Int32?) {
    let hasTextValues = scope.map { interface.scopes[Int($0)].parents.first == "String" } ?? false
    for part in outline.commaSeparated(range) {
      var symbol = Symbol(outline.word(part.lowerBound), .enumCase, in: scope, traits: traits)
      symbol.signature = outline.signature(in: span(part.lowerBound + 1, part.upperBound), isResult: false)
      add(symbol, part, name: part.lowerBound)
      if hasTextValues, part.count == 1 { bodies[bodies.count - 1].literals.append(symbol.name) }
    }
  }

  private mutating func addFunction(_ function: Symbol, _ range: Range<Int>, name: Int, body: Int?) {
    var symbol = function
    let header = span(name + 1, body ?? range.upperBound)
    let list = outline.topLevel(header).first { outline.kind($0) == .leftParen }
    if let list {
      if outline.kind(name) == .name {
        symbol.parameters = outline.parameters(in: list, labelsByDefault: outline.keyword(name) != .subscript)
      }
      symbol.signature = outline.signature(in: outline.contents(of: list), isResult: false)
      let result = span(outline.after(list), header.upperBound).prefix { outline.keyword($0) != .where }
      symbol.signature += outline.signature(in: result, isResult: true)
    }
    add(symbol, range, name: name, parameters: list, body: body)
  }

  private mutating func add(
    _ symbol: Symbol, _ range: Range<Int>, name: Int? = nil, parameters: Int? = nil, body: Int? = nil
  ) {
    var read = code.read(range, name: name, parameters: parameters, body: body, isHeader: symbol.opened != nil)
    // Code that comes under another condition has changed, though its own tokens have not.
    let constraints = symbol.scope.map { interface.scopes[Int($0)].constraints } ?? []
    let context = (outline.conditions(at: range.lowerBound) + constraints).joined(separator: " ")
    read.fingerprint = outline.fingerprint(of: range, startingFrom: Name(context))
    interface.symbols.append(symbol)
    bodies.append(read)
  }

  private mutating func open(_ scope: TypeScope) -> Int32 {
    interface.scopes.append(scope)
    return Int32(truncatingIfNeeded: interface.scopes.count - 1)
  }

  private func afterAttributes(from start: Int) -> Int {
    var index = start
    while outline.kind(index) == .at || outline.keyword(index).isModifier {
      index += outline.kind(index) == .at ? 2 : 1
      if outline.kind(index) == .leftParen { index = outline.after(index) }
    }
    return index
  }

  private func traits(before keyword: Int, from start: Int, in scope: Int32?) -> Symbol.Traits {
    let isInPrivateScope = scope.map { interface.scopes[Int($0)].isPrivate } ?? isPlayground
    var traits: Symbol.Traits = isInPrivateScope ? .isPrivate : []
    for index in outline.topLevel(span(start, keyword)) where outline.kind(index) == .name {
      switch outline.word(index) {
      case "private", "fileprivate": if outline.kind(index + 1) != .leftParen { traits.insert(.isPrivate) }
      case "static", "class": traits.insert(.isStatic)
      case "override", "required": traits.insert(.isOverride)
      case "objc", "IBOutlet", "IBAction", "IBInspectable", "IBSegueAction": traits.insert(.isDynamic)
      case "main", "UIApplicationMain", "NSApplicationMain": traits.insert(.isEntryPoint)
      default: break
      }
    }
    return traits
  }
}
