import Basics

// From a use to the styles that match it, and back.
extension StyleIndex {
  package struct UsePlace {
    package let path: WorkspacePath
    package let range: TextRange
  }

  package func uses(in path: WorkspacePath) -> [StyleFacts.Use] {
    // `font(for:)` is a common call, and ours only on something known as a container.
    let uses = sources.participants[path].first?.value.uses ?? []
    return uses.filter { $0.kind != .style(.uiKit) || isContainer($0.receiver) }
  }

  /// A nil receiver is an implicit `self`.
  private func isContainer(_ receiver: String?) -> Bool {
    if propertyContainers.contains(receiver?.lastName) { return true }
    guard !propertyContainers.isEmpty, let receiver else { return false }
    return receiver.lowercased().hasSuffix("container")
  }

  /// Whether a later style replaces an earlier one that matches as well.
  func laterStylesWin(in table: StyleFacts.Table) -> Bool { rules == .wildcard || table == .uiKit }

  /// The styles that match, the winner first.
  package func ranking(
    _ use: StyleIdentifier, of stylist: Stylist, table: StyleFacts.Table = .styles, theme: String?
  ) -> [Int] {
    let theme = theme.map(StyleIdentifier.themeName)
    let byPrecedence = laterStylesWin(in: table) ? stylist.styles.reversed() : stylist.styles
    var matches: [(style: Int, score: Int)] = []
    for style in byPrecedence where styles[style].definition.table == table {
      guard let identifier = styles[style].identifier,
        let score = rules.score(of: identifier, for: use, theme: theme, themesFirst: stylist.themesFirst)
      else { continue }
      matches.append((style, score))
    }
    // The sort is stable, so precedence decides between equal scores.
    return matches.sorted { $0.score > $1.score }.map(\.style)
  }

  /// The styles that could match under some theme and some further groups.
  func possibleStyles(for context: Context, table: StyleFacts.Table) -> [Int] {
    trees(forToken: context.identifier.token, in: table).flatMap { tree in
      var found: [Int] = []
      _ = tree.contains(for: context, rules: rules) { style in
        if mayMatch(style, context) { found.append(style) }
        return false
      }
      return found.sorted()
    }
  }

  func hasPossibleStyle(for context: Context, table: StyleFacts.Table) -> Bool {
    trees(forToken: context.identifier.token, in: table).contains { tree in
      tree.contains(for: context, rules: rules) { mayMatch($0, context) }
    }
  }

  private func mayMatch(_ style: Int, _ context: Context) -> Bool {
    guard let identifier = styles[style].identifier else { return false }
    return rules.mayMatch(identifier, context.identifier, isClosed: context.reach == .closed)
  }

  /// The styles that win for a use, by any path, stylist and theme. If none does, those that could.
  package func winners(for use: StyleFacts.Use, in path: WorkspacePath) -> [Int] {
    guard case .style(let table) = use.kind else { return [] }
    let contexts = contexts(of: use, in: path)
    let stylists = stylists(for: use, in: path)
    let themeChoices: [String?] = [nil] + themes
    var winners: [Int] = []
    for context in contexts {
      for stylist in stylists {
        winners += themeChoices.compactMap { ranking(context.identifier, of: stylist, table: table, theme: $0).first }
      }
    }
    if winners.isEmpty { winners = contexts.flatMap { possibleStyles(for: $0, table: table) } }
    return winners.uniqued()
  }

  /// The uses that a style can match.
  package func uses(of style: Int) -> [UsePlace] {
    var places: [UsePlace] = []
    for path in sources.participants.all.map(\.path) {
      for use in uses(in: path) where canMatch(style, use, in: path) {
        places.append(UsePlace(path: path, range: use.range))
      }
    }
    return places
  }

  private func canMatch(_ style: Int, _ use: StyleFacts.Use, in path: WorkspacePath) -> Bool {
    guard use.kind == .style(styles[style].definition.table), let local = localContext(of: use, in: path),
      isCandidate(style, forToken: local.identifier.token)
    else { return false }
    return contexts(of: use, in: path).contains { context in
      // Where every way to the view is known, no other group is expected around it.
      let expected = context.reach == .followed ? context.closed : context
      return mayMatch(style, expected)
    }
  }
}
