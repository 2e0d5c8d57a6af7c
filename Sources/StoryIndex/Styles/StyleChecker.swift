import Basics

/// Finds what is wrong with style identifiers under every possible outer group, theme and stylist.
package struct StyleChecker {
  private let index: StyleIndex
  /// The names of images outside asset catalogs, which load by name too.
  private let looseImages: Set<String>
  /// For each table whose styles are all known: the tokens of those whose groups are computed, and one style of each
  /// other token.
  private var tables: [StyleFacts.Table: (tokens: Set<String>, namesakes: [String: StyleIdentifier])] = [:]

  /// `isPartial` says that sources were left out, which may define anything.
  package init(_ index: StyleIndex, images: Set<String>, isPartial: Bool) {
    (self.index, looseImages) = (index, Set(images.map { splitScale($0.stem).name }))
    for (table, styles) in Dictionary(grouping: index.styles, by: \.definition.table) where !isPartial {
      let computed = styles.filter { $0.identifier == nil && !($0.isDefault && $0.definition.setting.isLocal) }
      guard computed.allSatisfy({ $0.token != nil }), styles.contains(where: { !$0.definition.setting.isLocal }) else {
        continue
      }
      let namesakes = Dictionary(styles.compactMap(\.identifier).map { ($0.token, $0) }) { first, _ in first }
      tables[table] = (Set(computed.compactMap(\.token)), namesakes)
    }
  }

  package func findings() -> [Finding] {
    let hasRival = index.sources.values.contains(where: \.declaresOwnStyle)
    let inUses = index.sources.flatMap { path, facts -> [Finding] in
      guard facts.namesLibrary || !facts.importsOthers && !hasRival else { return [] }
      var found: [Finding] = []
      // Looking for the nearest spelling is slow, and nobody reads on after this many.
      for use in index.uses(in: path) {
        finding(for: use, in: path, mayAdvise: found.count < 32).map { found.append($0) }
      }
      return found
    }
    return inUses + duplicates() + literalStars()
  }

  private func finding(for use: StyleFacts.Use, in path: String, mayAdvise: Bool) -> Finding? {
    guard let context = index.localContext(of: use, in: path)?.context, !["*", ""].contains(context.identifier.token)
    else { return nil }
    let token = context.identifier.token
    switch use.kind {
    case .style(let table):
      guard let defined = tables[table], !defined.tokens.contains(token),
        index.possibleStyles(for: context, table: table).isEmpty
      else { return nil }
      let nearest = { mayAdvise ? nearestSpelling(to: token, among: defined.namesakes.keys) : nil }
      let advice =
        defined.namesakes[token].map { "The nearest is `\($0)`, whose groups do not fit." }
        ?? nearest().map { "Did you mean `\($0)`?" } ?? "Define one."
      return Finding(
        .styleUndefined, path: path, range: use.range,
        "No style matches `\(context.identifier)`, in any group. \(advice)")
    case .image(let separator, isChecked: true):
      let names = Array(index.assets.keys) + looseImages
      guard !index.assets.isEmpty, !names.contains(where: { $0 == token || $0.hasSuffix(separator + token) }) else {
        return nil
      }
      let nearest = nearestSpelling(to: token, among: index.assets.keys.map { $0.cut(atLast: separator)?.after ?? $0 })
      let advice = nearest.map { "Did you mean `\($0)`?" } ?? "Add it to an asset catalog."
      return Finding(
        .imageMissing, path: path, range: use.range,
        "No image asset is called `\(token)` or ends in `\(separator)\(token)`. \(advice)")
    default: return nil
    }
  }

  private func duplicates() -> [Finding] {
    var dead: [Int: Int] = [:]
    // Styles that no stylist is known to own meet only where one piece of code registers both.
    let owned = Set(index.stylists.flatMap(\.ownStyles))
    let loose = Dictionary(grouping: index.styles.indices.filter { !owned.contains($0) }) { style in
      let definition = index.styles[style].definition
      return "\(index.styles[style].path) \(definition.setting.range.start) \(definition.receiver ?? "")"
    }
    let lists = index.stylists.map { stylist in stylist.styles.filter(stylist.ownStyles.contains) } + loose.values
    for list in lists {
      var inForce: [[String]: Int] = [:]
      let isLastWinning = { (style: Int) in index.rules == .wildcard || index.styles[style].definition.table == .uiKit }
      for style in list.filter({ !isLastWinning($0) }) + list.filter(isLastWinning).reversed() {
        guard let identifier = index.styles[style].identifier else { continue }
        let definition = index.styles[style].definition
        // Between two declarations, only run time knows that both are registered, and in which order.
        let key =
          [
            "\(definition.table)", identifier.description, index.styles[style].path,
            "\(definition.setting.range.start)",
          ] + definition.conditions
        if let winner = inForce[key] {
          dead[style] = winner
        } else if !definition.isConditional, !definition.isDeferred {
          inForce[key] = style
        }
      }
    }
    return dead.map { style, winner in
      let (loser, other) = (index.styles[style], index.styles[winner])
      let isEarlier = loser.definition.selection.start < other.definition.selection.start
      let message =
        "`\(loser.identifier?.description ?? "")` is also defined on line \(other.definition.selection.start.line + 1), and the "
        + "\(isEarlier ? "later" : "first") definition stays in force, so this one never applies. Remove one of them."
      var finding = Finding(.styleDuplicate, path: loser.path, range: loser.definition.selection, message)
      finding.related = [
        Finding.Related(path: other.path, range: other.definition.selection, message: "the definition in force")
      ]
      return finding
    }
  }

  private func literalStars() -> [Finding] {
    index.styles.compactMap { style in
      guard index.rules == .named, var identifier = style.identifier,
        identifier.groups.contains(where: { $0.name == "*" })
      else { return nil }
      let written = identifier.description
      identifier.groups.removeAll { $0.name == "*" }
      let message =
        "From StylableSwiftUI 3, `*` is an ordinary name, so `\(written)` applies only inside a group called `*`. "
        + "Groups may be left out: write `\(identifier)`."
      return Finding(.styleWildcard, path: style.path, range: style.definition.selection, message)
    }
  }
}
