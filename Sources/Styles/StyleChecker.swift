import Basics
import SourceModel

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
    var owners: [Int: [Int]] = [:]
    for (number, stylist) in index.stylists.enumerated() {
      for style in stylist.ownStyles { owners[style, default: []].append(number) }
    }
    // Styles meet for certain where one piece of code adds them to one thing, or a stylist adds their containers.
    var lists = Array(
      Dictionary(grouping: index.styles.indices) { style in
        let (path, definition) = (index.styles[style].path, index.styles[style].definition)
        return
          "\(path) \(definition.setting.range.start) \(definition.receiver ?? "") \(definition.list ?? -1) \(owners[style] ?? [])"
      }.values)
    for stylist in index.stylists where !stylist.containers.isEmpty {
      let certain = stylist.styles.filter { style in
        let setting = index.styles[style].definition.setting
        let isBeside = index.styles[style].path == stylist.path && setting.range == stylist.setting?.range
        return owners[style]?.count == 1
          && (isBeside || stylist.containers.contains(setting.type) && setting.member == "styles")
      }
      lists.append(certain)
    }
    return Dictionary(lists.flatMap(deadStyles)) { first, _ in first }.map { style, winner in
      let (loser, other) = (index.styles[style], index.styles[winner])
      let message =
        "`\(loser.identifier?.description ?? "")` is also defined at \(other.path):\(other.definition.selection.start.line + 1), and the "
        + "\(isLastWinning(style) ? "later" : "first") definition stays in force, so this one never applies. Remove one of them."
      var finding = Finding(.styleDuplicate, path: loser.path, range: loser.definition.selection, message)
      finding.related = [
        Finding.Related(path: other.path, range: other.definition.selection, message: "the definition in force")
      ]
      return finding
    }
  }

  private func isLastWinning(_ style: Int) -> Bool {
    index.rules == .wildcard || index.styles[style].definition.table == .uiKit
  }

  /// Each dead style of a list in the order of registration, with the one in force.
  private func deadStyles(in list: [Int]) -> [(Int, Int)] {
    var inForce: [[String]: Int] = [:]
    return (list.filter { !isLastWinning($0) } + list.filter(isLastWinning).reversed()).compactMap { style in
      guard let identifier = index.styles[style].identifier else { return nil }
      let definition = index.styles[style].definition
      let key = ["\(definition.table)", identifier.description] + definition.conditions
      if let winner = inForce[key] { return (style, winner) }
      if !definition.isConditional, !definition.isDeferred { inForce[key] = style }
      return nil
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
