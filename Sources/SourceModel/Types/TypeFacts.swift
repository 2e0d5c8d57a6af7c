import Basics
import SwiftScan

/// The types that one file declares, and the shorthands that it adds to views. A class, so that it is cheap to pass on.
package final class TypeFacts: Sendable {
  /// A type, an alias or an extension.
  struct Part: Equatable, Sendable {
    /// With the types around it, such as `Cart.Row`.
    let name: String
    let keyword: Keyword
    /// The names after its colon, or for an alias after its `=`.
    let parents: [String]
    let isPrivate: Bool
    /// It is inside a function or a property, so no Swift elsewhere can name it.
    let isLocal: Bool
  }

  /// `.primaryButton()` or `.buttonStyle(.primary)`, by which a modifier or a style is usually applied.
  struct Shorthand: Equatable, Sendable {
    /// As `Outline.shorthand(at:)` gives it.
    let key: String
    /// The types that it may stand for.
    let types: [TypeName]
  }

  /// A function whose declared result may be a view of the workspace.
  struct Factory: Equatable, Sendable {
    let name: String
    /// Its scope is the function's type.
    let result: TypeName
  }

  struct Place: Sendable {
    let selection: TextRange
    /// The token that its doc comment precedes.
    let firstToken: Int
  }

  let parts: [Part]
  /// One for each of `parts`.
  let places: [Place]
  let shorthands: [Shorthand]
  let factories: [Factory]
  package let importsTestFramework: Bool

  package init(_ outline: Outline, lines: LineMap) {
    importsTestFramework = outline.importsTestFramework
    var parts: [Part] = []
    var places: [Place] = []
    var shorthands: [Shorthand] = []
    for type in outline.declarations where type.isType || type.keyword == .typealias {
      let part = Part(
        name: outline.qualifiedName(of: type),
        keyword: type.keyword,
        parents: outline.inheritedNames(of: type),
        isPrivate: outline.has("private", type) || outline.has("fileprivate", type),
        isLocal: !outline.ancestors(of: type).allSatisfy(\.isType))
      parts.append(part)
      let selection = lines.range(outline.offsets(of: type.nameIndex..<type.nameIndex + 1))
      places.append(Place(selection: selection, firstToken: type.range.lowerBound))
      if type.keyword == .extension && !part.isLocal { shorthands += outline.shorthands(in: type) }
    }
    self.parts = parts
    self.places = places
    self.shorthands = shorthands
    factories = outline.declarations.compactMap { function in
      guard function.keyword == .func, let end = function.body else { return nil }
      let last = outline.kind(end - 1) == .operator ? end - 2 : end - 1
      guard outline.spells(last - 1, "->"), let result = outline.typeName(endingAt: last) else { return nil }
      return Factory(name: outline.name(of: function), result: result)
    }
  }

  @Sendable package static func extract(at path: WorkspacePath, from file: Document) -> TypeFacts? {
    file.outline.map { TypeFacts($0, lines: file.lines) }
  }
}
