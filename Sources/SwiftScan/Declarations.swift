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

/// One of the names that a `let` or a `var` declares.
package struct PropertyBinding: Sendable {
  package let nameIndex: Int
  /// The tokens after its `=`.
  package let value: Range<Int>?
}

/// Real code nests far less. The bound keeps absurd nesting linear.
private let ancestorLimit = 16

// Questions about the declarations that `DeclarationSearch.swift` finds.
extension Outline {
  package func name(of declaration: Declaration) -> String { word(declaration.nameIndex) }

  /// The name as written, which for an extension may be `A.B`.
  package func writtenName(of declaration: Declaration) -> String {
    let isQualified = declaration.keyword == .extension && declaration.nameIndex > declaration.keywordIndex + 1
    guard isQualified else { return name(of: declaration) }
    let path = declaration.keywordIndex + 1..<declaration.nameIndex + 1
    return topLevel(path).compactMap(name).joined(separator: ".")
  }

  /// The name with the types around it, such as `Shop.Tag`.
  package func qualifiedName(of declaration: Declaration) -> String {
    guard declaration.parent != nil else { return writtenName(of: declaration) }
    let innermostFirst = [declaration] + ancestors(of: declaration).filter(\.isType)
    return innermostFirst.reversed().map(writtenName).joined(separator: ".")
  }

  package func parent(of declaration: Declaration) -> Declaration? { declaration.parent.map { declarations[$0] } }

  /// The declarations around this one, innermost first.
  package func ancestors(of declaration: Declaration) -> [Declaration] {
    var ancestors: [Declaration] = []
    var current = declaration
    while ancestors.count < ancestorLimit, let next = parent(of: current) {
      ancestors.append(next)
      current = next
    }
    return ancestors
  }

  /// The declarations around a token, innermost first.
  package func declarations(around index: Int) -> [Declaration] {
    let next = declarations.partitionPoint { $0.range.lowerBound > index }
    guard let last = declarations[safe: next - 1] else { return [] }
    return ([last] + ancestors(of: last)).filter { $0.range.contains(index) }
  }

  /// The first type among `declarations(around:)`. Readers ask for every name, so it makes no list.
  package func enclosingType(at index: Int) -> Declaration? {
    let next = declarations.partitionPoint { $0.range.lowerBound > index }
    var candidate = declarations[safe: next - 1]
    for _ in 0...ancestorLimit {
      guard let declaration = candidate else { break }
      if declaration.isType, declaration.range.contains(index) { return declaration }
      candidate = parent(of: declaration)
    }
    return nil
  }

  /// The declarations directly inside this one.
  package func members(of type: Declaration) -> [Declaration] {
    var members: [Declaration] = []
    var index = declarations.partitionPoint { $0.keywordIndex > type.keywordIndex }
    while let member = declarations[safe: index], member.keywordIndex < type.range.upperBound {
      members.append(member)
      let afterMember = declarations.partitionPoint { $0.keywordIndex >= member.range.upperBound }
      index = max(index + 1, afterMember)
    }
    return members
  }

  package func has(_ modifier: StaticString, _ declaration: Declaration) -> Bool {
    topLevel(declaration.range.lowerBound..<declaration.keywordIndex).contains { spells($0, modifier) }
  }

  package func isStatic(_ declaration: Declaration) -> Bool { has("static", declaration) || has("class", declaration) }

  /// The last names of the types after the colon, or after a type alias's `=`: `SwiftUI.View & P` gives both.
  package func inheritedNames(of declaration: Declaration) -> [String] {
    inheritedNameIndexes(of: declaration).map(word)
  }

  package func inheritedNameIndexes(of declaration: Declaration) -> [Int] {
    var index = afterGenerics(declaration.nameIndex + 1)
    guard kind(index) == .colon || spells(index, "=") else { return [] }
    var names: [Int] = []
    let end = declaration.body ?? declaration.range.upperBound
    while index < end, keyword(index) != .where {
      let next = afterGenerics(after(index))
      if kind(index) == .name, !isNameSeparator(next) {
        let isAttribute = kind(index - 1) == .at
        let isSuppressed = spells(index - 1, "~")
        if !isAttribute, !isSuppressed { names.append(index) }
      }
      index = next
    }
    return names
  }

  /// The opening parenthesis of a function's parameters.
  package func parameterList(of function: Declaration) -> Int? {
    let index = afterGenerics(function.nameIndex + 1)
    return kind(index) == .leftParen ? index : nil
  }

  /// `let a = 1, b = 2` is one declaration, named `a`, with two bindings.
  package func bindings(of property: Declaration) -> [PropertyBinding] {
    let tokens = span(property.nameIndex, property.range.upperBound)
    // The commas of `let a = if b, c { … }` separate conditions.
    let hasConditions = topLevel(tokens).contains { keyword($0) == .if }
    let parts = hasConditions ? [tokens] : commaSeparated(tokens)
    return parts.filter { kind($0.lowerBound) == .name }.map { part in
      let equals = topLevel(part).first { spells($0, "=") }
      return PropertyBinding(nameIndex: part.lowerBound, value: equals.map { span($0 + 1, part.upperBound) })
    }
  }

  /// The tokens after a stored property's first `=`, up to the next binding.
  package func initialValue(of property: Declaration) -> Range<Int>? { bindings(of: property).first?.value }

  /// The code that gives a function or property its value, without a `get { }` or `{ }()` around it.
  package func code(of declaration: Declaration) -> Range<Int>? {
    if let body = declaration.body {
      let isGetter = spells(body + 1, "get") && kind(body + 2) == .leftBrace
      return contents(of: isGetter ? body + 2 : body)
    }
    guard declaration.isProperty, let value = initialValue(of: declaration) else { return nil }
    return kind(value.lowerBound) == .leftBrace ? contents(of: value.lowerBound) : value
  }
}
