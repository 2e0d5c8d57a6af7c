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

  /// The styles of one table that have one token, in any variant.
  private struct TokenKey: Hashable {
    let table: StyleFacts.Table
    let token: String

    /// Where `*` is a wildcard, a token can have a variant too.
    init(_ token: String, in table: StyleFacts.Table) {
      self.table = table
      self.token = token.cut(atFirst: "[")?.before ?? token
    }
  }

  package let rules: StyleRules
  package let styles: [Style]
  package let stylists: [Stylist]
  package let themes: [String]
  /// For each style, a number that it shares with the styles which the same stylists register or name.
  let ownership: [Int]
  let sources: StyleSources
  let constants: Constants
  let groupingTypes: Set<String>
  /// The last names of what UIKit's properties are added to. Nil is an implicit `self`.
  let propertyContainers: Set<String?>
  let assets: StyleAssets
  private let trees: [TokenKey: GroupTree]

  /// Nil for a project that does not use the library, where `.style("x")` is something else.
  init?(sources: StyleSources, rules: StyleRules, assets: StyleAssets) {
    let participants = sources.participants.all
    guard participants.contains(where: \.value.namesLibrary) else { return nil }
    let constants = sources.constants
    var styles: [Style] = []
    var made: [StyleAssignment.MadeStylist] = []
    for file in participants {
      styles += file.value.definitions.map { Style($0, in: file.path, constants: constants, rules: rules) }
      made += file.value.stylists.map { StyleAssignment.MadeStylist(path: file.path, facts: $0) }
    }
    let assignment = StyleAssignment(styles: styles, made: made, sources: sources)
    let properties = styles.filter { $0.definition.table == .uiKit }
    self.rules = rules
    self.sources = sources
    self.constants = constants
    self.styles = styles
    self.assets = assets
    stylists = assignment.stylists()
    ownership = assignment.ownership
    themes = styles.compactMap(\.identifier?.theme).uniqued().sorted()
    groupingTypes = Set(participants.flatMap(\.value.groupingTypes))
    propertyContainers = Set(properties.map { $0.definition.receiver?.lastName })
    trees = Self.trees(of: styles)
  }

  // MARK: Assets

  package func asset(named name: String) -> Asset? { assets.byName[name] }

  var assetNames: [String] { Array(assets.byName.keys) }

  /// `bin` for `cart_row_bin`.
  static func token(ofAssetNamed name: String, separator: String) -> String {
    name.cut(atLast: separator)?.after ?? name
  }

  // MARK: Tokens

  /// The styles with this token in any variant, and then those whose token is `*`.
  func trees(forToken token: String, in table: StyleFacts.Table) -> [GroupTree] {
    Self.keys(forToken: token, in: table).compactMap { trees[$0] }
  }

  /// Whether a style is in one of the trees for this token.
  func isCandidate(_ style: Int, forToken token: String) -> Bool {
    guard let identifier = styles[style].identifier else { return false }
    let table = styles[style].definition.table
    return Self.keys(forToken: token, in: table).contains(TokenKey(identifier.token, in: table))
  }

  private static func keys(forToken token: String, in table: StyleFacts.Table) -> [TokenKey] {
    [TokenKey(token, in: table), TokenKey(StyleIdentifier.star, in: table)].uniqued()
  }

  private static func trees(of styles: [Style]) -> [TokenKey: GroupTree] {
    var trees: [TokenKey: GroupTree] = [:]
    for (index, style) in styles.enumerated() {
      guard let identifier = style.identifier else { continue }
      let key = TokenKey(identifier.token, in: style.definition.table)
      trees[key, default: GroupTree()].add(index, identifiedBy: identifier)
    }
    return trees
  }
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
