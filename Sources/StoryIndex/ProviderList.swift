import Basics
import Incremental
import SourceModel

/// A type that conforms to a provider protocol, as one file declares or extends it.
final class Provider: Hashable, Located {
  let path: WorkspacePath
  fileprivate let type: ProviderType

  fileprivate init(_ type: ProviderType, at path: WorkspacePath) {
    self.type = type
    self.path = path
  }

  var name: String { type.name }

  /// The type's name as snapshot tools shorten it.
  var shortName: String { name.lastName.dropping("_Previews", "_Preview") }

  static func == (left: Provider, right: Provider) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The providers of a workspace. One that only extensions make a provider goes by the first of them.
struct ProviderList {
  /// What an extension adds to a provider of another file.
  private final class Addition: Located {
    let path: WorkspacePath
    let provider: Provider
    let conformances: [String]

    init(by part: Provider, to provider: Provider) {
      path = part.path
      conformances = part.type.conformances
      self.provider = provider
    }
  }

  /// It also has the other extensions, which have no stories.
  let table: Table<Provider>
  /// By their short names as a Mac compares them.
  let byShortName: Lookup<String, Provider>
  private let names: ProviderNames
  private let additions: Lookup<Provider, Addition>
  private let sourcesByRefiner: Lookup<String, SourceFile>

  init(_ sources: Table<SourceFile>) {
    table = sources.flatMap { file in file.linkable.providers.map { Provider($0, at: file.path) } }
    byShortName = table.lookup { [$0.shortName.diskKey] }
    let names = ProviderNames(table)
    self.names = names
    let added = table.compactMap { part -> Addition? in
      guard part.type.isExtension, let extended = names.provider(named: part.name, near: part.path) else { return nil }
      return Addition(by: part, to: extended)
    }
    additions = added.lookup { [$0.provider] }
    sourcesByRefiner = sources.lookup { Array($0.linkable.refinements.keys) }
  }

  /// The provider that a name means at `path`: of several modules' namesakes, the closest.
  func provider(named name: String, near path: WorkspacePath) -> Provider? { names.provider(named: name, near: path) }

  /// From all its extensions, and through any number of protocols.
  func conformances(of provider: Provider) -> Set<String> {
    let direct = provider.type.conformances + additions[provider].flatMap(\.conformances)
    return reachable(from: Set(direct)) { name in
      sourcesByRefiner[name].flatMap { $0.linkable.refinements[name] ?? [] }
    }
  }
}

private struct ProviderNames {
  /// By each one's last name, and by its full name if it is nested.
  private let declarations: Lookup<String, Provider>
  private let extensionsByLastName: Lookup<String, Provider>

  init(_ table: Table<Provider>) {
    declarations = table.lookup { $0.type.isExtension ? [] : [$0.name, $0.name.lastName] }
    extensionsByLastName = table.lookup { $0.type.isExtension ? [$0.name.lastName] : [] }
  }

  func provider(named name: String, near path: WorkspacePath) -> Provider? {
    if let declared = declarations.nearest(name, to: path).first { return declared }
    let isQualified = name.includes(".")
    // The name may start with a module, or leave out a type further out.
    func fits(_ provider: Provider) -> Bool {
      !isQualified || provider.name == name || !provider.name.includes(".") || provider.name.hasSuffix("." + name)
    }
    let declared = isQualified ? declarations[name.lastName].filter(fits) : []
    return declared.nearest(to: path, pathOf: \.path).first ?? extensionsByLastName[name.lastName].first(where: fits)
  }
}
