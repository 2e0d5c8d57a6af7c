import Basics
import SourceModel
import SwiftScan

/// A type with the text that declares it.
package struct TypeSource {
  let type: DeclaredType
  let declaration: Declaration
  let outline: Outline

  package init(_ type: DeclaredType, declaration: Declaration, outline: Outline) {
    self.type = type
    self.declaration = declaration
    self.outline = outline
  }

  /// Nil if the file no longer declares it.
  init?(_ type: DeclaredType, in outline: Outline?, types: TypeTable) {
    guard let outline, let found = types.declaration(of: type, in: outline) else { return nil }
    self.init(type, declaration: found, outline: outline)
  }

  /// The types around it, outermost first, and then itself.
  var nesting: [Declaration] { Array(outline.ancestors(of: declaration).reversed()) + [declaration] }

  var members: [Declaration] { outline.members(of: declaration) }

  /// Those of its extensions in the same file.
  var addedMembers: [Declaration] { outline.membersOfExtensions(of: type.name) }

  /// Whether code at the top level of its file can name it.
  var isVisibleInFile: Bool {
    nesting.allSatisfy(\.isType) && !nesting.dropFirst().contains(where: outline.isPrivateToScope)
  }
}

/// One of the `@Name(…)` before a declaration.
struct Attribute {
  /// As written, such as `FocusState.Binding`.
  let name: String
  /// The opening parenthesis.
  let arguments: Int?
  let tokens: Range<Int>
}

extension Outline {
  /// The struct or class whose header, from its attributes to its brace, shares a line with `offset`. Of several, the
  /// last that starts by then.
  package func type(headedOnLineOf offset: Int) -> Declaration? {
    let lineStart = bytes.lineStart(before: offset)
    let lineEnd = bytes.lineEnd(from: offset)
    let headed = declarations.filter { declaration in
      guard declaration.keyword == .struct || declaration.keyword == .class, let body = declaration.body else {
        return false
      }
      return tokens[declaration.range.lowerBound].start <= lineEnd && lineStart <= tokens[body].start
    }
    return headed.last(where: { tokens[$0.range.lowerBound].start <= offset }) ?? headed.first
  }

  func attributes(of declaration: Declaration) -> [Attribute] {
    let signs = topLevel(declaration.range.lowerBound..<declaration.keywordIndex).filter { kind($0) == .at }
    return signs.map { sign in
      var end = sign + 2
      while kind(end) == .dot { end += 2 }
      let arguments = kind(end) == .leftParen ? end : nil
      return Attribute(
        name: source(of: sign + 1..<end), arguments: arguments, tokens: sign..<(arguments.map(after) ?? end))
    }
  }

  func membersOfExtensions(of typeName: String) -> [Declaration] {
    declarations.filter { $0.keyword == .extension && writtenName(of: $0) == typeName }.flatMap(members(of:))
  }

  func genericParameters(of type: Declaration) -> [String] {
    let opener = type.nameIndex + 1
    return commaSeparated(span(opener + 1, afterGenerics(opener) - 1)).map { parameter in
      word(spells(parameter.lowerBound, "each") ? parameter.lowerBound + 1 : parameter.lowerBound)
    }
  }

  /// On one line, and without comments.
  func compactSource(of range: Range<Int>) -> String {
    var text = ""
    for index in range.clamped(to: all) {
      let followsGap = index > range.lowerBound && tokens[index - 1].end < tokens[index].start
      if followsGap, kind(index - 1) != .leftParen, kind(index) != .rightParen { text += " " }
      text += source(of: index..<index + 1)
    }
    return text
  }
}
