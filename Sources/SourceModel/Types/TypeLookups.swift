import Basics
import Incremental

/// The declarations and extensions of a workspace by their names. Each list is sorted by path, and then by position.
final class TypeLookups {
  let byName: Lookup<String, DeclaredType>
  /// The types inside others. For the rest, `byName` has their last names.
  let nestedByLastName: Lookup<String, DeclaredType>
  /// With local classes, which the Objective-C runtime can find by name.
  let classesByLastName: Lookup<String, DeclaredType>
  let aliasesByLastName: Lookup<String, DeclaredType>
  /// By the last name of what each stands for.
  let aliasesByTarget: Lookup<String, DeclaredType>
  /// The declarations and extensions that inherit something.
  let heirsByLastName: Lookup<String, DeclaredType>
  let heirsByParent: Lookup<String, DeclaredType>
  /// The extensions that add a conformance.
  let extensionsByLastName: Lookup<String, DeclaredType>

  init(_ parts: Table<DeclaredType>) {
    byName = parts.lookup { $0.isNameable ? [$0.name] : [] }
    nestedByLastName = parts.lookup { $0.isNameable && $0.isNested ? [$0.lastName] : [] }
    classesByLastName = parts.lookup { $0.keyword == .class ? [$0.lastName] : [] }
    aliasesByLastName = parts.lookup { $0.keyword == .typealias ? [$0.lastName] : [] }
    aliasesByTarget = parts.lookup { $0.keyword == .typealias ? $0.part.parents : [] }
    heirsByLastName = parts.lookup { $0.part.parents.isEmpty || $0.isNestedAlias ? [] : [$0.lastName] }
    heirsByParent = parts.lookup { $0.part.parents }
    extensionsByLastName = parts.lookup {
      $0.keyword == .extension && !$0.part.isLocal && !$0.part.parents.isEmpty ? [$0.lastName] : []
    }
  }
}

/// `roots` and every item that some number of steps leads to from one of them.
package func reachable<Item>(from roots: Set<Item>, by step: (Item) -> [Item]) -> Set<Item> {
  var found = roots
  var pending = Array(roots)
  while let name = pending.popLast() {
    for next in step(name) where found.insert(next).inserted { pending.append(next) }
  }
  return found
}
