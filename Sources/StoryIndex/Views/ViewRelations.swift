import Basics
import SourceModel

/// Which views name which others in their own code, outside stories and tests.
package struct ViewRelations {
  private var partsByView: [DeclaredType: Set<DeclaredType>] = [:]
  private var usersByView: [DeclaredType: Set<DeclaredType>] = [:]

  init(_ files: [FileFacts<TypeUses>], types: TypeTable) {
    for file in files where !types.isTestCode(file.path) {
      let path = file.path
      for name in file.value.types.keys where !name.scope.isEmpty {
        guard let part = types.resolve(name, from: path), types.isShippedView(part),
          let user = Self.view(around: name, in: path, types: types), Self.isPart(part, of: user, types: types)
        else { continue }
        partsByView[user, default: []].insert(part)
        usersByView[part, default: []].insert(user)
      }
    }
  }

  /// The views that it is made of, by name.
  package func parts(of view: DeclaredType) -> [DeclaredType] { Self.sorted(partsByView[view] ?? []) }

  /// The views that are made of it, by name.
  package func users(of view: DeclaredType) -> [DeclaredType] { Self.sorted(usersByView[view] ?? []) }

  /// The innermost view in whose declaration or extension the name stands.
  private static func view(around name: TypeName, in path: WorkspacePath, types: TypeTable) -> DeclaredType? {
    let scopes = sequence(first: name.scope) { $0.cut(atLast: ".")?.before }
    let owners = scopes.lazy.compactMap { types.resolve(TypeName(written: $0, scope: ""), from: path) }
    return owners.first(where: types.isShippedView)
  }

  /// A view also names itself, its superclass and the view that it is nested in.
  private static func isPart(_ part: DeclaredType, of user: DeclaredType, types: TypeTable) -> Bool {
    let isInherited = types.parents(of: user).contains { $0.lastName == part.name.lastName }
    return part != user && !isInherited && !user.name.hasPrefix(part.name + ".")
  }

  private static func sorted(_ views: Set<DeclaredType>) -> [DeclaredType] {
    views.sorted { ($0.name, $0.path, $0.slot) < ($1.name, $1.path, $1.slot) }
  }
}
