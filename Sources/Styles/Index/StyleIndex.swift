import Basics
import SourceModel

/// Styles joined with their stylists, their uses and the image assets. A style is referred to by its index in `styles`.
package struct StyleIndex {
  package struct Style {
    package let path: WorkspacePath
    package let definition: StyleFacts.Definition
    /// Nil for the default style, and where it is computed.
    package let identifier: StyleIdentifier?
    /// The identifier's token, which may be known even where the groups are computed.
    let token: String?

    package var isDefault: Bool { definition.identifier == .null }
  }

  /// An image set or a symbol set in an asset catalog.
  package struct Asset {
    /// A symbol or a vector has none.
    package let picture: WorkspacePath?
  }

  /// A site with the file that it is in.
  struct PlacedSite {
    let path: WorkspacePath
    let site: StyleFacts.Site
  }

  /// The types to which an implicit member such as `.title` may belong.
  private static let identifierTypes = [
    "StylistIdentifier", "ThemedStylistIdentifier", "StylistIdentifier.Path", "String",
  ]

  package let rules: StyleRules
  package let styles: [Style]
  package let stylists: [Stylist]
  let sources: [WorkspacePath: StyleFacts]
  let constants: Constants
  let sites: [ViewName: [PlacedSite]]
  let groupingTypes: Set<String>
  private let assets: [String: Asset]
  private let stylesByToken: [String: [Int]]

  /// Nil for a project that does not use the library, where `.style("x")` is something else.
  package init?(sources: [WorkspacePath: StyleFacts], rules: StyleRules, assetFiles: [WorkspacePath]) {
    guard sources.values.contains(where: \.namesLibrary) else { return nil }
    let constants = Constants(sources.mapValues(\.constants), implicitOwners: Self.identifierTypes)
    var styles: [Style] = []
    var sites: [ViewName: [PlacedSite]] = [:]
    var made: [StyleAssignment.MadeStylist] = []
    for (path, facts) in sources.sorted(by: { $0.key < $1.key }) {
      styles += facts.definitions.map { Style($0, in: path, constants: constants, rules: rules) }
      made += facts.stylists.map { StyleAssignment.MadeStylist(path: path, facts: $0) }
      for site in facts.sites {
        sites[site.view, default: []].append(PlacedSite(path: path, site: site))
      }
    }
    self.rules = rules
    self.sources = sources
    self.constants = constants
    self.styles = styles
    self.sites = sites
    stylists = StyleAssignment(styles: styles, made: made, sites: sites).stylists()
    groupingTypes = Set(sources.values.flatMap(\.groupingTypes))
    assets = Self.assets(among: assetFiles)
    stylesByToken = Self.indexByToken(styles)
  }

  package var themes: [String] { styles.compactMap(\.identifier?.theme).uniqued().sorted() }

  // MARK: Assets

  package func asset(named name: String) -> Asset? { assets[name] }

  var assetNames: [String] { Array(assets.keys) }

  /// `bin` for `cart_row_bin`.
  static func token(ofAssetNamed name: String, separator: String) -> String {
    name.cut(atLast: separator)?.after ?? name
  }

  private static func assets(among files: [WorkspacePath]) -> [String: Asset] {
    let inSets = files.filter { ["imageset", "symbolset"].contains($0.parentFolder.fileExtension) }
    return Dictionary(grouping: inSets, by: \.parentFolder.stem).mapValues { files in
      let pictures = files.filter { ["png", "jpg"].contains($0.fileExtension) }
      // The last by name is usually the one with the highest scale.
      return Asset(picture: pictures.max())
    }
  }

  // MARK: Tokens

  /// The styles with this token in any variant, and then those whose token is `*`.
  func candidates(forToken token: String) -> [Int] {
    let keys = [Self.withoutVariant(token), StyleIdentifier.star].uniqued()
    return keys.flatMap { stylesByToken[$0] ?? [] }
  }

  private static func indexByToken(_ styles: [Style]) -> [String: [Int]] {
    var byToken: [String: [Int]] = [:]
    for (index, style) in styles.enumerated() {
      guard let identifier = style.identifier else { continue }
      byToken[withoutVariant(identifier.token), default: []].append(index)
    }
    return byToken
  }

  /// Where `*` is a wildcard, a token can have a variant too.
  private static func withoutVariant(_ token: String) -> String { token.cut(atFirst: "[")?.before ?? token }
}

extension StyleIndex.Style {
  fileprivate init(_ definition: StyleFacts.Definition, in path: WorkspacePath, constants: Constants, rules: StyleRules)
  {
    self.path = path
    self.definition = definition
    switch constants.resolve(definition.identifier, at: path) {
    case .text(let text):
      identifier = rules.definition(text)
      token = identifier?.token
    case .ending(let text):
      identifier = nil
      token = text.cut(atLast: "/")?.after.nonEmpty
    default:
      identifier = nil
      token = nil
    }
  }
}
