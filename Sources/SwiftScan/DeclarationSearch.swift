import Basics

/// What follows a declaration's keyword, as token indexes.
private struct Shape {
  let name: Int
  let body: Int?
  let end: Int
}

// Finds declarations by their keywords, with no grammar for the code between them.
extension Outline {
  func readDeclarations() -> [Declaration] {
    var found: [Declaration] = []
    // Indexes into `found` of the declarations around the token, outermost first.
    var open: [Int] = []
    // `extension [Tag]` has no name and so is no declaration, but it has members.
    var namelessExtensionBody: Int?
    for index in all where tokens[index].keyword.introducesDeclaration || tokens[index].keyword == .actor {
      while let last = open.last, found[last].range.upperBound <= index { open.removeLast() }
      let scope = open.last.map { found[$0] }
      if keyword(index) == .extension, kind(index + 1) == .leftBracket {
        namelessExtensionBody = endOfHeader(after: index)
      }
      let isMember = isMember(index, of: scope, namelessExtensionBody: namelessExtensionBody)
      guard let shape = shape(ofDeclarationAt: index, isMember: isMember) else { continue }
      found.append(
        Declaration(
          keyword: keyword(index),
          keywordIndex: index,
          nameIndex: shape.name,
          range: startOfAttributes(before: index)..<shape.end,
          body: shape.body,
          parent: open.last))
      open.append(found.count - 1)
    }
    return found
  }

  /// The first of the attributes and modifiers that lead up to token `index`.
  package func startOfAttributes(before index: Int) -> Int {
    var start = index
    while let previous = attributeOrModifier(before: start) { start = previous }
    return start
  }

  /// The start of the one attribute or modifier that ends before token `index`.
  private func attributeOrModifier(before index: Int) -> Int? {
    var name = index - 1
    if kind(name) == .rightParen, let opener = opener(around: name) { name = opener - 1 }
    while kind(name) == .name, kind(name - 1) == .dot { name -= 2 }
    if kind(name) == .name, kind(name - 1) == .at { return name - 1 }
    guard keyword(name).isModifier else { return nil }
    // A word such as `open` is also a name, and as one it may end the statement on the line above.
    let endsLineAbove = keyword(name) == .modifier && startsLine(index) && !startsLine(name)
    return endsLineAbove ? nil : name
  }

  private func shape(ofDeclarationAt index: Int, isMember: Bool) -> Shape? {
    // `import struct Shop.Tag` declares nothing.
    guard keyword(index - 1) != .import, !isParameterLabel(index) else { return nil }
    switch keyword(index) {
    case .var, .let, .typealias:
      guard isMember else { return nil }
      return shapeOfPropertyOrAlias(at: index)
    case .func:
      guard kind(index + 1) == .name || kind(index + 1) == .operator else { return nil }
      return shapeOfHeaderAndBody(name: index + 1)
    case .`init`:
      guard isMember else { return nil }
      return shapeOfHeaderAndBody(name: index)
    case .class, .struct, .enum, .protocol, .extension, .actor:
      return shapeOfType(at: index)
    default:
      return nil
    }
  }

  /// Whether the token stands directly in the body of a type, or at the top of the file.
  private func isMember(_ index: Int, of scope: Declaration?, namelessExtensionBody: Int?) -> Bool {
    if let scope { return scope.isType && opener(around: index) == scope.body }
    if let opener = opener(around: index) { return opener == namelessExtensionBody }
    return !bindsInStatement(index)
  }

  /// The `let` of `if let`, `case let` or `catch let`, or the `var` of `for var`.
  private func bindsInStatement(_ index: Int) -> Bool {
    switch keyword(index - 1) {
    case .for, .case, .catch: true
    default: startsCondition(index)
    }
  }

  /// The `class` of `func scene(class name: String)`.
  private func isParameterLabel(_ index: Int) -> Bool {
    guard let opener = opener(around: index), kind(opener) == .leftParen else { return false }
    let startsParameter = index - 1 == opener || kind(index - 1) == .comma
    return startsParameter && kind(index + 2) == .colon
  }

  private func shapeOfPropertyOrAlias(at index: Int) -> Shape? {
    let name = index + 1
    guard kind(name) == .name, !keyword(name).isReserved else { return nil }
    let end = endOfStatement(from: index)
    for next in topLevel(name..<end) {
      if kind(next) == .leftBrace { return Shape(name: name, body: next, end: end) }
      // A brace after the `=` belongs to the value.
      if spells(next, "=") { break }
    }
    return Shape(name: name, body: nil, end: end)
  }

  private func shapeOfType(at index: Int) -> Shape? {
    var name = index + 1
    // `class override func` declares no type.
    guard kind(name) == .name, keyword(name) == .none else { return nil }
    // Nor does a variable called `actor` at the end of a line.
    if keyword(index) == .actor, startsLine(name) { return nil }
    while isNameSeparator(name + 1), kind(name + 2) == .name { name += 2 }
    return shapeOfHeaderAndBody(name: name)
  }

  private func shapeOfHeaderAndBody(name: Int) -> Shape {
    let end = endOfHeader(after: name)
    guard kind(end) == .leftBrace else { return Shape(name: name, body: nil, end: end) }
    return Shape(name: name, body: end, end: after(end))
  }

  /// The body's brace, or the first token that cannot belong to a signature.
  private func endOfHeader(after name: Int) -> Int {
    let endOfScope = opener(around: name).map(after) ?? tokens.count
    let header = span(name + 1, endOfScope)
    return topLevel(header).first(where: endsHeader) ?? header.upperBound
  }

  private func endsHeader(_ index: Int) -> Bool {
    switch kind(index) {
    case .leftBrace, .rightBrace, .semicolon, .poundWord:
      return true
    case .at:
      // After a colon or a comma, an attribute belongs to an inherited type.
      return startsLine(index) && kind(index - 1) != .comma && kind(index - 1) != .colon
    default:
      break
    }
    switch keyword(index) {
    case .actor:
      return startsLine(index)
    case .class:
      // As in `protocol Delegate: class {`.
      let isClassBound = kind(index + 1) == .leftBrace || kind(index + 1) == .comma
      return !isClassBound
    case let word:
      return word.startsDeclaration
    }
  }
}
