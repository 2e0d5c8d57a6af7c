import Basics

package struct Declaration: Sendable {
  /// `class`, `struct`, `enum`, `actor`, `protocol`, `extension`, `typealias`, `func`, `init`, `var` or `let`.
  package let keyword: Keyword
  package let keywordIndex: Int
  /// For an extension of `A.B`, the `B`.
  package let nameIndex: Int
  /// From the first attribute to the end of the body or value.
  package let range: Range<Int>
  /// The opening brace.
  package let body: Int?
  /// An index into `Outline.declarations`.
  package let parent: Int?

  package var isType: Bool {
    switch keyword {
    case .class, .struct, .enum, .actor, .protocol, .extension: true
    default: false
    }
  }

  package var isProperty: Bool { keyword == .var || keyword == .let }
}

extension Outline {
  package func name(of declaration: Declaration) -> String { word(declaration.nameIndex) }

  /// The name as written, which for an extension may be `A.B`.
  package func writtenName(of declaration: Declaration) -> String {
    guard declaration.keyword == .extension else { return name(of: declaration) }
    return topLevel(declaration.keywordIndex + 1..<declaration.nameIndex + 1).compactMap(name).joined(separator: ".")
  }

  /// The name with the types around it, such as `Shop.Tag`.
  package func qualifiedName(of declaration: Declaration) -> String {
    guard declaration.parent != nil else { return writtenName(of: declaration) }
    return ([declaration] + ancestors(of: declaration).filter(\.isType)).reversed().map(writtenName).joined(
      separator: ".")
  }

  package func parent(of declaration: Declaration) -> Declaration? { declaration.parent.map { declarations[$0] } }

  /// The declarations around this one, innermost first. Cut off far out, so that absurd nesting stays linear.
  package func ancestors(of declaration: Declaration) -> [Declaration] {
    var ancestors: [Declaration] = []
    while ancestors.count < 16, let next = parent(of: ancestors.last ?? declaration) { ancestors.append(next) }
    return ancestors
  }

  /// The declarations around a token, innermost first.
  package func declarations(around index: Int) -> [Declaration] {
    guard let last = declarations[safe: declarations.partitionPoint { $0.range.lowerBound > index } - 1] else {
      return []
    }
    return ([last] + ancestors(of: last)).filter { $0.range.contains(index) }
  }

  package func members(of type: Declaration) -> [Declaration] {
    var members: [Declaration] = []
    var index = declarations.partitionPoint { $0.keywordIndex > type.keywordIndex }
    while let member = declarations[safe: index], member.keywordIndex < type.range.upperBound {
      members.append(member)
      index = max(index + 1, declarations.partitionPoint { $0.keywordIndex >= member.range.upperBound })
    }
    return members
  }

  package func has(_ modifier: StaticString, _ declaration: Declaration) -> Bool {
    topLevel(declaration.range.lowerBound..<declaration.keywordIndex).contains { spells($0, modifier) }
  }

  package func isStatic(_ declaration: Declaration) -> Bool { has("static", declaration) || has("class", declaration) }

  /// The last names of the types after the colon, or after a type alias's `=`: `SwiftUI.View & P` gives both.
  package func inheritedNames(of declaration: Declaration) -> [String] {
    var index = afterGenerics(declaration.nameIndex + 1)
    guard kind(index) == .colon || spells(index, "=") else { return [] }
    var names: [String] = []
    let end = declaration.body ?? declaration.range.upperBound
    while index < end, keyword(index) != .where {
      let next = afterGenerics(after(index))
      let isLast = kind(next) != .dot && kind(next) != .doubleColon
      if kind(index) == .name, isLast, kind(index - 1) != .at, !spells(index - 1, "~") { names.append(word(index)) }
      index = next
    }
    return names
  }

  /// The opening parenthesis of a function's parameters.
  package func parameterList(of function: Declaration) -> Int? {
    let index = afterGenerics(function.nameIndex + 1)
    return kind(index) == .leftParen ? index : nil
  }

  /// The tokens after a stored property's `=`.
  package func initialValue(of property: Declaration) -> Range<Int>? {
    topLevel(span(property.nameIndex, property.range.upperBound)).first { spells($0, "=") }
      .map { span($0 + 1, property.range.upperBound) }
  }

  /// The code that gives a function or property its value, without a `get { }` or `{ }()` around it.
  package func code(of declaration: Declaration) -> Range<Int>? {
    if let body = declaration.body {
      let isGetter = spells(body + 1, "get") && kind(body + 2) == .leftBrace
      return contents(of: isGetter ? body + 2 : body)
    }
    guard declaration.isProperty, let value = initialValue(of: declaration) else { return nil }
    return kind(value.lowerBound) == .leftBrace ? contents(of: value.lowerBound) : value
  }

  /// The first of the attributes and modifiers that lead up to token `index`.
  package func startOfAttributes(before index: Int) -> Int {
    var start = index
    while true {
      var previous = start - 1
      if kind(previous) == .rightParen, let opener = opener(around: previous) { previous = opener - 1 }
      while kind(previous) == .name, kind(previous - 1) == .dot { previous -= 2 }
      if kind(previous) == .name, kind(previous - 1) == .at {
        start = previous - 1
      } else if keyword(previous).isModifier,
        keyword(previous) != .modifier || !startsLine(start) || startsLine(previous)
      {
        start = previous
      } else {
        return start
      }
    }
  }

  /// The index after a generic clause such as `<T: P<Int>>`, or `index` itself where none starts.
  package func afterGenerics(_ index: Int) -> Int {
    guard kind(index) == .operator, bytes[tokens[index].start].isASCII("<") else { return index }
    var depth = 0
    for next in topLevel(index..<min(index + 256, tokens.count)) {
      switch kind(next) {
      case .operator where spells(next, "->"): continue
      case .operator:
        let text = bytes[tokens[next].start..<tokens[next].end]
        guard text.allSatisfy({ "<>?!&~.".utf8.contains($0) }), !spells(next, "&&") else { return index }
        depth += text.count { $0.isASCII("<") } - text.count { $0.isASCII(">") }
        if depth <= 0 { return next + 1 }
      case .name, .dot, .comma, .colon, .doubleColon, .leftParen, .leftBracket, .at, .number: continue
      default: return index
      }
    }
    return index
  }

  func readDeclarations() -> [Declaration] {
    var found: [Declaration] = []
    var open: [Int] = []
    for index in all where tokens[index].keyword.introducesDeclaration || tokens[index].keyword == .actor {
      while let last = open.last, found[last].range.upperBound <= index { open.removeLast() }
      let scope = open.last.map { found[$0] }
      let isMember = (scope?.isType ?? true) && opener(around: index) == scope?.body
      guard let (name, body, end) = shape(ofDeclarationAt: index, isMember: isMember) else { continue }
      found.append(
        Declaration(
          keyword: keyword(index), keywordIndex: index, nameIndex: name, range: startOfAttributes(before: index)..<end,
          body: body, parent: open.last))
      open.append(found.count - 1)
    }
    return found
  }

  private func shape(ofDeclarationAt index: Int, isMember: Bool) -> (name: Int, body: Int?, end: Int)? {
    var name = index + 1
    let isNamed = kind(name) == .name && !keyword(name).isReserved
    guard keyword(index - 1) != .import else { return nil }
    switch keyword(index) {
    case .var, .let, .typealias:
      guard isNamed, isMember else { return nil }
      let end = endOfStatement(from: index)
      let first = topLevel(name..<end).first { kind($0) == .leftBrace || spells($0, "=") }
      return (name, first.flatMap { kind($0) == .leftBrace ? $0 : nil }, end)
    case .func: guard kind(name) == .name || kind(name) == .operator else { return nil }
    case .`init`:
      guard isMember else { return nil }
      name = index
    case .class, .struct, .enum, .protocol, .extension, .actor:
      // `class override func` and a variable called `actor` declare no type.
      guard isNamed, keyword(name) == .none, keyword(index) != .actor || !startsLine(name) else { return nil }
      while kind(name + 1) == .dot || kind(name + 1) == .doubleColon, kind(name + 2) == .name { name += 2 }
    default: return nil
    }
    let end = endOfHeader(from: name + 1)
    return kind(end) == .leftBrace ? (name, end, after(end)) : (name, nil, end)
  }

  /// The body's brace, or the first token that cannot belong to a signature.
  private func endOfHeader(from start: Int) -> Int {
    let scope = opener(around: start - 1).map(after) ?? tokens.count
    for index in topLevel(span(start, scope)) {
      let word = keyword(index)
      let isClassBound = word == .class && (kind(index + 1) == .leftBrace || kind(index + 1) == .comma)
      if word.introducesDeclaration && !isClassBound || word == .static || word == .access { return index }
      switch kind(index) {
      case .leftBrace, .rightBrace, .semicolon, .poundWord: return index
      case .at where startsLine(index) && kind(index - 1) != .comma && kind(index - 1) != .colon: return index
      default: if word == .actor, startsLine(index) { return index }
      }
    }
    return max(start, scope)
  }
}
