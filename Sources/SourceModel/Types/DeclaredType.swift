import Basics
import Incremental
import SwiftScan

/// A type that the workspace declares. A `TypeTable` makes one object for each declaration, and for each extension.
package final class DeclaredType: Hashable, Located {
  package let path: WorkspacePath
  /// Its index among the parts of its file.
  package let slot: Int
  package let isInTests: Bool
  let part: TypeFacts.Part
  let lastName: String

  init(_ part: TypeFacts.Part, path: WorkspacePath, slot: Int, isInTests: Bool) {
    self.part = part
    self.path = path
    self.slot = slot
    self.isInTests = isInTests
    lastName = part.name.lastName
  }

  /// With the types around it, such as `Cart.Row`.
  package var name: String { part.name }
  package var keyword: Keyword { part.keyword }
  package var isPrivate: Bool { part.isPrivate }

  /// A struct, a class, an enum or an actor.
  package var isConcrete: Bool { keyword != .protocol && keyword != .typealias }

  /// The first name after the colon of its own declaration. For a class that is its superclass, if it has one.
  var firstParent: String? { part.parents.first }

  /// It is a declaration that Swift elsewhere can name.
  var isNameable: Bool { keyword != .extension && !part.isLocal }

  var isNested: Bool { name.utf8.count > lastName.utf8.count }

  /// An alias inside a type has a name such as `Element`, which says nothing of its namesakes.
  var isNestedAlias: Bool { keyword == .typealias && isNested }

  package func isEquivalent(to new: DeclaredType) -> Bool { part == new.part && isInTests == new.isInTests }

  package static func == (left: DeclaredType, right: DeclaredType) -> Bool { left === right }
  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
