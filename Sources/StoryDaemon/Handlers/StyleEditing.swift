import Basics
import StoryIndex
import StoryProtocol
import Styles

/// A use or a definition of a style identifier under the cursor.
struct StyleSubject: Subject {
  private let workspace: Workspace
  private let path: String
  private let index: StyleIndex
  /// Nil on a definition.
  private let use: StyleFacts.Use?
  /// The definition under the cursor, or those that win for the use.
  private let styles: [Int]
  let range: TextRange

  init?(at cursor: Cursor) {
    guard cursor.document.isSwift, cursor.workspace.usesStyles, let index = cursor.workspace.styleIndex else {
      return nil
    }
    (workspace, path, self.index) = (cursor.workspace, cursor.path, index)
    use = index.uses(in: path).last { $0.range.touches(cursor.position) }
    if let use {
      (styles, range) = (index.winners(for: use, in: path), use.range)
    } else if let style = index.styles.firstIndex(where: {
      $0.path == cursor.path && $0.definition.selection.touches(cursor.position)
    }) {
      (styles, range) = ([style], index.styles[style].definition.selection)
    } else {
      return nil
    }
  }

  var declarations: [Location] {
    styles.map { workspace.location(index.styles[$0].path, index.styles[$0].definition.selection) }
  }

  var definitions: [Location] {
    guard let use else { return [] }
    let pictures = index.contexts(of: use, in: path).compactMap {
      asset(for: $0.identifier, theme: nil).flatMap { index.asset(named: $0)?.picture }
    }
    return declarations + pictures.uniqued().map { workspace.location($0, .fileStart) }
  }

  var references: [Location] { styles.flatMap(index.uses).map { workspace.location($0.path, $0.range) }.uniqued() }

  var completions: (range: TextRange, items: [(text: String, detail: String)])? {
    use.flatMap { use in use.quoted.map { ($0, index.completions(for: use).map { ($0.text, $0.detail) }) } }
  }

  func describe(on page: inout HoverPage) {
    guard let use else { return describeDefinition(on: &page) }
    let contexts = index.contexts(of: use, in: path)
    var shown = Set<StyleIdentifier>()
    for context in contexts where shown.insert(context.identifier).inserted {
      if shown.count > 1 { page.markup.rule() }
      let kind = if case .image = use.kind { "image" } else { use.kind == .identifier ? "identifier" : "style" }
      page.markup.line(.strong(context.identifier.description) + .text(" · \(kind)"))
      if case .style(let table) = use.kind {
        describeStyles(for: context.identifier, of: index.stylists(for: use, in: path), table: table, on: &page)
        guard
          contexts.contains(where: {
            $0.identifier == context.identifier && index.dependsOnOuterGroups($0, table: table)
          })
        else { continue }
        page.markup.line(.text("This depends on the groups around the view, which the workspace does not fully show."))
      } else if case .image = use.kind {
        describeImage(for: context, on: &page)
      }
    }
  }

  private func describeDefinition(on page: inout HoverPage) {
    guard let identifier = index.styles[styles[0]].identifier else { return }
    let uses = index.uses(of: styles[0])
    page.markup.line(.strong(identifier.description) + .text(" · style · can match \(counted(uses.count, "use"))"))
    page.markup.list(uses.map { page.place($0.path, $0.range, in: workspace) })
  }

  private func describeStyles(
    for identifier: StyleIdentifier, of stylists: [StyleIndex.Stylist], table: StyleFacts.Table,
    on page: inout HoverPage
  ) {
    if stylists.isEmpty { page.markup.line(.text("The workspace defines no style.")) }
    for stylist in stylists.prefix(4) {
      let ranking = index.ranking(identifier, of: stylist, table: table, theme: nil)
      let lead = stylists.count > 1 ? Markup.Span.text("With ") + .code(stylist.name) + .text(": ") : .text("")
      let fallback = table == .styles ? stylist.styles.last { index.styles[$0].isDefault } : nil
      if let winner = ranking.first ?? fallback {
        let isSure = !ranking.isEmpty || !index.styles[winner].definition.isConditional
        page.markup.line(
          lead + .text(isSure ? "Gets " : "No style matches. It may get ")
            + page.label(index.styles[winner], in: workspace))
        page.markup.swift(index.styles[winner].definition.code, lineLimit: 8)
      } else {
        page.markup.line(lead + .text("No style matches."))
      }
      let themed = index.themes.compactMap { theme -> Markup.Span? in
        guard let winner = index.ranking(identifier, of: stylist, table: table, theme: theme).first else { return nil }
        return .text("under ") + .code(theme) + .text(": ")
          + (winner == ranking.first ? .text("the same") : page.label(index.styles[winner], in: workspace))
      }
      page.markup.list(
        ranking.dropFirst().map { .text("beats ") + page.label(index.styles[$0], in: workspace) } + themed)
    }
  }

  private func names(for identifier: StyleIdentifier, theme: String?) -> [String] {
    guard case .image(let separator, _)? = use?.kind else { return [] }
    return index.rules.imageNames(for: identifier, theme: theme, separator: separator)
  }

  private func asset(for identifier: StyleIdentifier, theme: String?) -> String? {
    names(for: identifier, theme: theme).first { index.asset(named: $0) != nil }
  }

  private func describeImage(for context: StyleIndex.Context, on page: inout HoverPage) {
    let winner = asset(for: context.identifier, theme: nil)
    let themed = index.themes.compactMap { theme in
      asset(for: context.identifier, theme: theme).flatMap { $0 == winner ? nil : (theme, $0) }
    }
    page.pictures(
      ([winner].compactMap { $0 } + themed.map(\.1)).compactMap { name in
        index.asset(named: name)?.picture.map { (name, workspace, $0) }
      })
    if let winner {
      page.markup.line(
        .text("Gets ") + .code(winner)
          + (index.asset(named: winner)?.picture.map { .text(" · ") + .code($0) } ?? .text("")))
    } else {
      page.markup.line(.text("No image asset has one of these names."))
    }
    page.markup.list(themed.map { .text("under ") + .code($0) + .text(": ") + .code($1) })
    page.markup.line(.text("Tried, in order:"))
    page.markup.list(
      names(for: context.identifier, theme: nil).map { .code($0) + .text($0 == winner ? " (found)" : "") }, limit: 16)
    if context.reach == .open {
      page.markup.line(
        .text("Groups around the view, which the workspace does not fully show, add names before these."))
    }
  }
}

extension HoverPage {
  func label(_ style: StyleIndex.Style, in workspace: Workspace) -> Markup.Span {
    (style.identifier.map { .code($0.description) }
      ?? .text(style.isDefault ? "the default style" : "a computed identifier"))
      + .text(" · ") + place(style.path, style.definition.selection, in: workspace)
  }

  /// The styles of a stylist that a story makes or names.
  mutating func styles(of hit: Hit, snippet: String) {
    guard hit.workspace.usesStyles, let index = hit.workspace.styleIndex,
      let range = hit.workspace.place(of: hit.story)?.range
    else { return }
    let names = Set(snippet.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init))
    for stylist in index.stylists(ofStoryAt: range, in: hit.story.path, names: names).prefix(2) {
      markup.line(.text("Its stylist defines:"))
      markup.list(stylist.styles.map { label(index.styles[$0], in: hit.workspace) })
    }
  }
}
