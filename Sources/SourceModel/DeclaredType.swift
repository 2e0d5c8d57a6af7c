import Basics
import SwiftScan

/// A type that the workspace declares. A `TypeTable` makes one object for each declaration.
package final class DeclaredType: Hashable {
  /// With the types around it, such as `Cart.Row`.
  package let name: String
  package let path: WorkspacePath
  /// Its index among the parts of its file.
  package let slot: Int
  package let keyword: Keyword
  package let isPrivate: Bool
  package let isInTests: Bool
  /// The first name after the colon of its own declaration. For a class that is its superclass, if it has one.
  let firstParent: String?
  /// From its declaration and all its extensions.
  package internal(set) var parents: [String]
  package internal(set) var isView = false

  init(_ part: TypeFacts.Part, path: WorkspacePath, slot: Int, isInTests: Bool) {
    name = part.name
    keyword = part.keyword
    isPrivate = part.isPrivate
    firstParent = part.parents.first
    parents = part.parents
    self.path = path
    self.slot = slot
    self.isInTests = isInTests
  }

  /// A struct, a class, an enum or an actor.
  package var isConcrete: Bool { keyword != .protocol && keyword != .typealias }

  /// Where its name is, given its file's present facts.
  package func selection(in facts: TypeFacts?) -> TextRange { facts?.places[safe: slot]?.selection ?? .fileStart }

  package func documentation(in facts: TypeFacts?, text: TokenizedText) -> String? {
    guard let token = facts?.places[safe: slot]?.firstToken, token < text.tokens.count else { return nil }
    return text.documentation(before: token)
  }

  package static func == (left: DeclaredType, right: DeclaredType) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
