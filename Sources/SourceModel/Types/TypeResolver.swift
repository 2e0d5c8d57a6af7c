import Basics
import Incremental

/// Finds the type that a name means, as Swift reads it.
struct TypeResolver {
  /// Broken code can inherit in a circle. No real hierarchy comes near this depth.
  static let longestLineage = 32
  /// Generated code can declare one name thousands of times. Comparing only the closest keeps a lookup cheap.
  private static let mostNamesakesCompared = 64

  private let lookups: TypeLookups
  /// Chooses among namesakes that are equally close.
  private let isPreferred: (DeclaredType) -> Bool

  init(_ lookups: TypeLookups, preferring isPreferred: @escaping (DeclaredType) -> Bool) {
    self.lookups = lookups
    self.isPreferred = isPreferred
  }

  func resolve(_ name: TypeName, from path: WorkspacePath) -> DeclaredType? {
    // Most names are the SDK's, and end here.
    let lastName = name.written.lastName
    guard lookups.byName.contains(lastName) || lookups.nestedByLastName.contains(lastName) else { return nil }
    var scope = name.scope
    while !scope.isEmpty {
      if let nested = visible(among: lookups.byName[scope + "." + name.written], from: path) { return nested }
      scope = Self.scope(around: scope)
    }
    if let atTopLevel = visible(among: lookups.byName[name.written], from: path) { return atTopLevel }
    // The first name may also be a module's.
    guard let qualified = name.written.cut(atFirst: "."), qualified.before != "SwiftUI" else { return nil }
    return visible(among: lookups.byName[qualified.after], from: path)
  }

  func type(calledLike name: String, near path: WorkspacePath) -> DeclaredType? {
    visible(among: lookups.byName[name], from: path) ?? visible(among: lookups.nestedByLastName[name], from: path)
  }

  func parent(named name: String, of type: DeclaredType) -> DeclaredType? {
    let written = TypeName(written: name, scope: Self.scope(around: type.name))
    let found = resolve(written, from: type.path) ?? self.type(calledLike: name, near: type.path)
    return found === type ? nil : found
  }

  func unaliased(_ name: TypeName, from path: WorkspacePath) -> String? {
    guard lookups.aliasesByLastName.contains(name.written.lastName), var alias = resolve(name, from: path),
      alias.keyword == .typealias
    else { return name.written }
    for _ in 0..<Self.longestLineage {
      guard let target = onlyTarget(of: alias) else { return nil }
      guard let next = parent(named: target, of: alias) else { return target }
      guard next.keyword == .typealias else { return next.name }
      alias = next
    }
    return nil
  }

  /// `Cart` for `Cart.Row`, and empty at top level.
  static func scope(around name: String) -> String { name.cut(atLast: ".")?.before ?? "" }

  /// A file's own type hides all others, and a test sees the app's types before those of other tests.
  private func visible(among all: [DeclaredType], from path: WorkspacePath) -> DeclaredType? {
    guard all.count > 1 else { return all.first { $0.path == path || !$0.isPrivate } }
    if let own = all.inside(path, pathOf: \.path).first { return own }
    var namesakes = all
    if namesakes.count > Self.mostNamesakesCompared {
      namesakes = Array(namesakes.nearest(to: path, pathOf: \.path).prefix(Self.mostNamesakesCompared))
    }
    let shared = namesakes.filter { !$0.isPrivate }
    let outsideTests = shared.filter { !$0.isInTests }
    let candidates = (outsideTests.isEmpty ? shared : outsideTests).nearest(to: path, pathOf: \.path)
    return candidates.only ?? candidates.first(where: isPreferred) ?? candidates.first
  }

  /// Each platform's version of an alias may have a file of its own, so the whole folder has to agree.
  private func onlyTarget(of alias: DeclaredType) -> String? {
    let versions = lookups.byName[alias.name].inside(alias.path.parentFolder, pathOf: \.path)
    let agree = versions.prefix(Self.mostNamesakesCompared).allSatisfy {
      $0.keyword == .typealias && $0.firstParent == alias.firstParent
    }
    return agree ? alias.firstParent : nil
  }
}
