import Basics
import SourceModel

/// Finds what is wrong with style identifiers under every possible outer group, theme and stylist.
struct StyleChecker {
  /// The tokens that a table defines.
  private final class DefinedTokens {
    /// Those of styles whose groups are computed, which may match anywhere.
    var inUnknownGroups: Set<String> = []
    /// The first style of each token, among those whose identifiers are known.
    var examples: [String: StyleIdentifier] = [:]
    lazy var spellings = SpellingIndex(examples.keys)
  }

  /// Nobody reads on after this many findings in one file.
  private static let suggestionLimit = 32

  private let index: StyleIndex
  /// The names of images outside asset catalogs, which load by name too. Asked for only where no asset fits.
  private let looseImages: () -> ImageTokens
  /// Only for the tables whose tokens are all known.
  private let definedTokens: [StyleFacts.Table: DefinedTokens]

  /// `isPartial` says that sources were left out, which may define anything.
  init(_ index: StyleIndex, isPartial: Bool, looseImages: @escaping () -> ImageTokens) {
    self.index = index
    self.looseImages = looseImages
    let tables = Dictionary(grouping: index.styles, by: \.definition.table)
    definedTokens = isPartial ? [:] : tables.compactMapValues(Self.tokens(definedBy:))
  }

  /// Nil if any token may be defined: by a computed identifier, by a default style, or outside the workspace.
  private static func tokens(definedBy styles: [StyleIndex.Style]) -> DefinedTokens? {
    guard styles.contains(where: { !$0.definition.enclosing.isLocal }) else { return nil }
    let defined = DefinedTokens()
    for style in styles {
      // The default style of a story or a test does nothing for the app.
      if style.isDefault, style.definition.enclosing.isLocal { continue }
      guard let token = style.token else { return nil }
      if style.identifier == nil {
        defined.inUnknownGroups.insert(token)
      } else if defined.examples[token] == nil {
        defined.examples[token] = style.identifier
      }
    }
    return defined
  }

  func findings() -> [Finding] {
    unmatchedUses() + DuplicateStyles(index: index).findings() + literalStars()
  }

  private func unmatchedUses() -> [Finding] {
    let hasOtherStyleFunction = index.sources.participants.all.contains(where: \.value.declaresOwnStyle)
    var findings: [Finding] = []
    for file in index.sources.participants.all {
      let mayMeanAnotherFunction = file.value.importsOthers || hasOtherStyleFunction
      if file.value.namesLibrary || !mayMeanAnotherFunction { findings += unmatchedUses(in: file.path) }
    }
    return findings
  }

  private func unmatchedUses(in path: WorkspacePath) -> [Finding] {
    var findings: [Finding] = []
    for use in index.uses(in: path) {
      guard let context = index.localContext(of: use, in: path) else { continue }
      let token = context.identifier.token
      guard !token.isEmpty, token != StyleIdentifier.star else { continue }
      switch use.kind {
      case .style(let table):
        let maySuggest = findings.count < Self.suggestionLimit
        guard let message = undefinedStyleMessage(for: context, table: table, maySuggest: maySuggest) else { continue }
        findings.append(Finding(.styleUndefined, path: path, range: use.range, message).about(token))
      case .image(let separator, let isChecked):
        guard isChecked, let message = missingImageMessage(for: token, separator: separator) else { continue }
        findings.append(Finding(.imageMissing, path: path, range: use.range, message).about(token))
      case .identifier:
        continue
      }
    }
    return findings
  }

  /// Nil if some style may match.
  private func undefinedStyleMessage(for context: StyleIndex.Context, table: StyleFacts.Table, maySuggest: Bool)
    -> String?
  {
    let token = context.identifier.token
    guard let defined = definedTokens[table], !defined.inUnknownGroups.contains(token) else { return nil }
    guard !index.hasPossibleStyle(for: context, table: table) else { return nil }
    let problem = "No style matches `\(context.identifier)`, in any group."
    if let example = defined.examples[token] {
      return "\(problem) The nearest is `\(example)`, whose groups do not fit."
    }
    if maySuggest, let nearest = defined.spellings.nearest(to: token) {
      return "\(problem) Did you mean `\(nearest)`?"
    }
    return "\(problem) Define one."
  }

  /// Nil if some image may match, or if the workspace has no assets to go by.
  private func missingImageMessage(for token: String, separator: String) -> String? {
    let assets = index.assets
    if assets.byName.isEmpty || assets.names.mayMatch(token, separator: separator) { return nil }
    if looseImages().mayMatch(token, separator: separator) { return nil }
    let problem = "No image asset is called `\(token)` or ends in `\(separator)\(token)`."
    if let nearest = assets.names.nearestToken(to: token, separator: separator) {
      return "\(problem) Did you mean `\(nearest)`?"
    }
    return "\(problem) Add it to an asset catalog."
  }

  /// Styles that use `*` as a wildcard with a release that has none.
  private func literalStars() -> [Finding] {
    guard index.rules == .named else { return [] }
    return index.styles.compactMap { style in
      guard let identifier = style.identifier, identifier.groups.contains(where: \.isStar) else { return nil }
      let message =
        "From StylableSwiftUI 3, `*` is an ordinary name, so `\(identifier)` applies only inside a group called `*`. "
        + "Groups may be left out: write `\(identifier.withoutStars)`."
      return Finding(.styleWildcard, path: style.path, range: style.definition.selection, message).about(
        identifier.description)
    }
  }
}
