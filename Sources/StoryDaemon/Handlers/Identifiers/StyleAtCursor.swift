import Basics
import StoryProtocol
import StoryWorkspace
import Styles

/// A use or a definition of a style identifier under the cursor.
struct StyleAtCursor: IdentifierAtCursor {
  let range: TextRange
  private let workspace: Analysis
  private let path: WorkspacePath
  private let index: StyleIndex
  /// Nil on a definition.
  private let use: StyleFacts.Use?
  /// The definition under the cursor, or those that win for the use.
  private let styles: [Int]

  init?(_ cursor: Cursor) {
    guard cursor.document.isSwift, let index = cursor.workspace.styleIndex else { return nil }
    self.index = index
    workspace = cursor.workspace
    path = cursor.path
    use = index.uses(in: path).last { $0.range.touches(cursor.position) }
    if let use {
      styles = index.winners(for: use, in: path)
      range = use.range
      return
    }
    let defined = index.styles.firstIndex { $0.path == cursor.path && $0.definition.selection.touches(cursor.position) }
    guard let defined else { return nil }
    styles = [defined]
    range = index.styles[defined].definition.selection
  }

  var declarations: [Location] { styles.map { workspace.location(of: index.styles[$0]) } }

  var definitions: [Location] {
    guard let use else { return [] }
    let assets = index.contexts(of: use, in: path).compactMap {
      index.assetName(for: $0.identifier, of: use, theme: nil)
    }
    let pictures = assets.compactMap { index.asset(named: $0)?.picture }
    return declarations + pictures.uniqued().map { workspace.location($0, .fileStart) }
  }

  var references: [Location] { styles.flatMap(index.uses).map { workspace.location($0.path, $0.range) }.uniqued() }

  var completions: Completions? {
    guard let use, let quoted = use.quoted else { return nil }
    let items = index.completions(for: use).map { Completions.Item(text: $0.text, detail: $0.detail) }
    return Completions(range: quoted, items: items)
  }

  func describe(on page: inout HoverPage) {
    let hover = StyleHover(index: index, workspace: workspace)
    if let use {
      hover.describe(use, in: path, on: &page)
    } else {
      for style in styles { hover.describeDefinition(of: style, on: &page) }
    }
  }
}

extension StyleIndex {
  /// The names of assets that a use tries, in order. Empty unless it asks for an image.
  func imageNames(for identifier: StyleIdentifier, of use: StyleFacts.Use, theme: String?) -> [String] {
    guard case .image(let separator, _) = use.kind else { return [] }
    return rules.imageNames(for: identifier, theme: theme, separator: separator)
  }

  func assetName(for identifier: StyleIdentifier, of use: StyleFacts.Use, theme: String?) -> String? {
    imageNames(for: identifier, of: use, theme: theme).first { asset(named: $0) != nil }
  }
}
