import Basics
import SourceModel

/// Styles joined with their stylists, their uses and the image assets.
package struct StyleIndex {
  package struct Style {
    package let path: String
    package let definition: StyleFacts.Definition
    /// Nil for the default style, and where it is computed.
    package let identifier: StyleIdentifier?
    /// For a computed identifier, its token if that much is known.
    let token: String?

    package var isDefault: Bool { definition.identifier == .null }
  }

  package struct Stylist {
    package let name: String
    let path: String
    let setting: StyleFacts.Setting?
    let themesFirst: Bool
    /// Indexes of its styles, in the order of registration.
    package internal(set) var styles: [Int] = []
    /// Those that its own code registers or names. The rest are added to it somewhere, or to another.
    var ownStyles: Set<Int> = []
    /// The containers that it adds whatever happens.
    var containers: Set<String> = []

    var isLocal: Bool { setting?.isLocal ?? false }
  }

  package let rules: StyleRules
  package private(set) var styles: [Style] = []
  package private(set) var stylists: [Stylist] = []
  /// The picture of each asset, by its name. A symbol or a vector has none.
  package let assets: [String: String?]
  let sources: [String: StyleFacts]
  let constants: Constants
  let sites: [String: [(path: String, site: StyleFacts.Site)]]
  let groupingTypes: Set<String>
  private var byToken: [String: [Int]] = [:]

  /// Nil for a project that does not use the library, where `.style("x")` is something else.
  package init?(sources: [String: StyleFacts], rules: StyleRules, assetFiles: [String]) {
    guard sources.values.contains(where: \.namesLibrary) else { return nil }
    (self.sources, self.rules) = (sources, rules)
    constants = Constants(
      sources.mapValues(\.constants),
      implicitOwners: ["StylistIdentifier", "ThemedStylistIdentifier", "StylistIdentifier.Path", "String"])
    let sets = assetFiles.filter { $0.parentFolder.hasSuffix(".imageset") || $0.parentFolder.hasSuffix(".symbolset") }
    assets = Dictionary(grouping: sets, by: \.parentFolder.stem).mapValues {
      $0.filter { $0.hasSuffix(".png") || $0.hasSuffix(".jpg") }.max()
    }
    let files = sources.sorted { $0.key.precedes($1.key) }
    sites = Dictionary(grouping: files.flatMap { path, facts in facts.sites.map { (path, $0) } }, by: \.site.view)
    groupingTypes = Set(sources.values.flatMap(\.groupingTypes))
    for (path, facts) in files {
      for definition in facts.definitions {
        let value = constants.resolve(definition.identifier, at: path)
        let identifier = value.text.map(rules.definition)
        let ending: String? = if case .ending(let text) = value { text.cut(atLast: "/")?.after.nonEmpty } else { nil }
        if let identifier { byToken[Self.key(identifier.token), default: []].append(styles.count) }
        styles.append(
          Style(path: path, definition: definition, identifier: identifier, token: identifier?.token ?? ending))
      }
    }
    stylists = assignStyles(to: files.flatMap { path, facts in facts.stylists.map { (path, $0) } })
  }

  /// A style belongs to the stylist beside it, else to those that name its container, else to all of the app's.
  private func assignStyles(to made: [(path: String, stylist: StyleFacts.Stylist)]) -> [Stylist] {
    var registered = made.map { _ in [(position: TextPosition, style: Int)]() }
    var shared: [Int] = []
    for (index, style) in styles.enumerated() {
      let setting = style.definition.setting
      let beside = made.indices.filter {
        made[$0].path == style.path && made[$0].stylist.setting.range == setting.range
      }
      let named = beside.last {
        made[$0].stylist.variable == style.definition.receiver && made[$0].stylist.setting.position < setting.position
      }
      if let owner = named ?? beside.only {
        registered[owner].append((setting.position, index))
        continue
      }
      let mentions = made.indices.compactMap { owner in
        made[owner].stylist.mentions.first {
          $0.name == setting.member || $0.name == setting.type && $0.name != "Stylist"
        }.map { (owner, $0.position) }
      }
      for (owner, position) in mentions { registered[owner].append((position, index)) }
      let isUnused =
        style.definition.isInContainer && !made.isEmpty
        && sites[setting.type]?.contains { $0.site.setting.type != setting.type } != true
      if mentions.isEmpty, !setting.isLocal, !isUnused { shared.append(index) }
    }
    var stylists = zip(made, registered).map { made, registered in
      let (setting, own) = (
        made.stylist.setting, registered.sorted { ($0.position, $0.style) < ($1.position, $1.style) }.map(\.style)
      )
      return Stylist(
        name: setting.view.withoutPrefix(".") ?? setting.view.nonEmpty ?? made.path.fileName, path: made.path,
        setting: setting,
        themesFirst: made.stylist.themesFirst, styles: own + (setting.isLocal ? [] : shared), ownStyles: Set(own),
        containers: made.stylist.containers)
    }
    if !stylists.contains(where: { !$0.isLocal }) {
      stylists.append(Stylist(name: "the stylist", path: "", setting: nil, themesFirst: false, styles: shared))
    }
    return stylists
  }

  package func uses(in path: String) -> [StyleFacts.Use] {
    // `font(for:)` is a common call, and ours only on something known as a container.
    let containers = Set(styles.filter { $0.definition.table == .uiKit }.map { $0.definition.receiver?.lastName })
    return (sources[path]?.uses ?? []).filter { use in
      use.kind != .style(.uiKit) || containers.contains(use.receiver?.lastName)
        || !containers.isEmpty && use.receiver?.lowercased().hasSuffix("container") == true
    }
  }

  package var themes: [String] { styles.compactMap(\.identifier?.theme).uniqued().sorted() }

  /// The stylists that the app may use. One with no style of its own is left out, if another has some.
  package var appStylists: [Stylist] {
    let all = stylists.filter { !$0.styles.isEmpty }
    let forApp = all.filter { !$0.isLocal }.nonEmptyOr(all)
    return forApp.filter { !$0.ownStyles.isEmpty }.nonEmptyOr(Array(forApp.prefix(1)))
  }

  /// The stylist that the code around a use makes, or else the app's.
  package func stylists(for use: StyleFacts.Use, in path: String) -> [Stylist] {
    stylists.filter { $0.path == path && $0.setting?.range == use.setting.range && !$0.ownStyles.isEmpty }.nonEmptyOr(
      appStylists)
  }

  /// The stylists that a story makes, or takes from a member that one of `names` stands for.
  package func stylists(ofStoryAt range: TextRange, in path: String, names: Set<String>) -> [Stylist] {
    stylists.filter { stylist in
      guard let setting = stylist.setting, !stylist.styles.isEmpty else { return false }
      let isNamed =
        names.contains(setting.member) && (stylist.path == path || setting.type.isEmpty || names.contains(setting.type))
      return stylist.path == path
        && (range.touches(setting.position) || setting.range.touches(range.start) && setting.isLocal) || isNamed
    }
  }

  /// The styles that match, the winner first.
  package func ranking(_ use: StyleIdentifier, of stylist: Stylist, table: StyleFacts.Table = .styles, theme: String?)
    -> [Int]
  {
    let order = rules == .wildcard || table == .uiKit ? stylist.styles.reversed() : stylist.styles
    let scored = order.compactMap { index -> (index: Int, score: Int)? in
      guard styles[index].definition.table == table, let identifier = styles[index].identifier else { return nil }
      let theme = theme.map { $0.withoutPrefix("@") ?? $0 }
      return rules.score(of: identifier, for: use, theme: theme, themesFirst: stylist.themesFirst).map { (index, $0) }
    }
    return scored.sorted { $0.score > $1.score }.map(\.index)
  }

  /// The app's stylists as one, for a question that names none.
  package var combinedStylist: Stylist {
    Stylist(
      name: "", path: "", setting: nil, themesFirst: appStylists.contains(where: \.themesFirst),
      styles: appStylists.flatMap(\.styles).uniqued())
  }

  /// Where `*` is a wildcard, a token can have a variant too.
  private static func key(_ token: String) -> String { token.cut(atFirst: "[")?.before ?? token }

  /// The styles that could match under some theme and some further groups.
  func possibleStyles(for context: Context, table: StyleFacts.Table) -> [Int] {
    [Self.key(context.identifier.token), "*"].uniqued().flatMap { byToken[$0] ?? [] }.filter { index in
      styles[index].definition.table == table
        && styles[index].identifier.map { rules.mayMatch($0, context.identifier, isClosed: context.reach == .closed) }
          ?? false
    }
  }

  /// The styles that win for a use, by any path, stylist and theme. If none does, those that could.
  package func winners(for use: StyleFacts.Use, in path: String) -> [Int] {
    guard case .style(let table) = use.kind else { return [] }
    let contexts = contexts(of: use, in: path)
    let won = contexts.flatMap { context in
      stylists(for: use, in: path).flatMap { stylist in
        ([nil] + themes).compactMap { ranking(context.identifier, of: stylist, table: table, theme: $0).first }
      }
    }
    return won.nonEmptyOr(contexts.flatMap { possibleStyles(for: $0, table: table) }).uniqued()
  }

  /// The uses that a style can match.
  package func uses(of style: Int) -> [(path: String, range: TextRange)] {
    let table = styles[style].definition.table
    return sources.keys.sorted().flatMap { path in
      uses(in: path).filter { use in
        use.kind == .style(table)
          && contexts(of: use, in: path).contains { context in
            var known = context
            // Where every way to the view is known, no other group is expected around it.
            if known.reach == .followed { known.reach = .closed }
            return possibleStyles(for: known, table: table).contains(style)
          }
      }.map { (path, $0.range) }
    }
  }

  /// What could be written in a use: tokens first, then whole definitions.
  package func completions(for use: StyleFacts.Use) -> [(text: String, detail: String)] {
    if case .image(let separator, _) = use.kind {
      let tokens = Dictionary(grouping: assets.keys) { $0.cut(atLast: separator)?.after ?? $0 }
      return tokens.map { ($0, $1.sorted().prefix(3).joined(separator: ", ")) }.sorted { $0.0 < $1.0 }
    }
    let identifiers = styles.filter { use.kind == .identifier || use.kind == .style($0.definition.table) }.compactMap(
      \.identifier)
    let paths = { (identifier: StyleIdentifier) in
      (identifier.groups.map(\.text).filter { $0 != "*" } + [identifier.token]).joined(separator: "/")
    }
    let entries = Dictionary(grouping: identifiers, by: paths).merging(Dictionary(grouping: identifiers, by: \.token)) {
      $1
    }
    return entries.map { ($0, $1.map(\.description).uniqued().prefix(3).joined(separator: ", ")) }.sorted {
      $0.0 < $1.0
    }
  }
}

extension Array {
  fileprivate func nonEmptyOr(_ other: @autoclosure () -> [Element]) -> [Element] { isEmpty ? other() : self }
}
