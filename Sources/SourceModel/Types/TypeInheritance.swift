import Basics
import Incremental

/// What types inherit, by their declarations and their extensions, and so which of them are views.
final class TypeInheritance {
  /// What extensions add to the types of one last name.
  private struct Additions {
    var byType: [DeclaredType: [String]] = [:]
    /// What they add under the name of an alias, also where the type itself is declared elsewhere.
    var throughAliases: [String] = []
  }

  /// No real type comes near this. It keeps a generated chain of them from costing its square.
  private static let mostAncestors = 256

  private let lookups: TypeLookups
  /// It prefers no namesake, since which are views is what is being found out.
  private let resolver: TypeResolver
  private let additions: Memo<String, Additions>
  private let namedParents: Memo<String, [String]>

  init(_ lookups: TypeLookups, _ tracker: Tracker) {
    self.lookups = lookups
    resolver = TypeResolver(lookups) { _ in true }
    additions = Memo(tracker)
    namedParents = Memo(tracker)
  }

  func parents(of type: DeclaredType) -> [String] {
    type.part.parents + additions(to: type.lastName).byType[type, default: []]
  }

  /// What any declaration or extension of this last name inherits.
  func parents(ofAnyNamed name: String) -> [String] {
    namedParents.value(for: name) {
      (lookups.heirsByLastName[name].flatMap(\.part.parents) + additions(to: name).throughAliases).uniqued()
    }
  }

  func isView(_ type: DeclaredType) -> Bool {
    // Most views say so themselves.
    if type.part.parents.contains(where: FrameworkViews.isProtocol) { return true }
    var ancestors = [type]
    var next = 0
    while let heir = ancestors[safe: next], next < Self.mostAncestors {
      next += 1
      for name in parents(of: heir) {
        if FrameworkViews.isProtocol(name) { return true }
        if let parent = resolver.parent(named: name, of: heir) {
          if !ancestors.contains(parent) { ancestors.append(parent) }
        } else if FrameworkViews.isClass(name) {
          return true
        }
      }
    }
    return false
  }

  private func additions(to name: String) -> Additions {
    guard lookups.extensionsByLastName.contains(name) || lookups.aliasesByTarget.contains(name) else {
      return Additions()
    }
    return additions.value(for: name) { findAdditions(to: name) }
  }

  private func findAdditions(to name: String) -> Additions {
    let spellings = reachable(from: [name]) { lookups.aliasesByTarget[$0].map(\.lastName) }
    let extensions = spellings.flatMap { lookups.extensionsByLastName[$0] }
    var found = Additions()
    for part in extensions.sorted(by: { ($0.path, $0.slot) < ($1.path, $1.slot) }) {
      let written = TypeName(written: part.name, scope: "")
      var extended = [written]
      if let behindAlias = resolver.unaliased(written, from: part.path), behindAlias != part.name {
        extended.append(TypeName(written: behindAlias, scope: ""))
        if behindAlias.lastName == name { found.throughAliases += part.part.parents }
      }
      for type in extended.compactMap({ resolver.resolve($0, from: part.path) }) {
        found.byType[type, default: []] += part.part.parents
      }
    }
    return found
  }
}
