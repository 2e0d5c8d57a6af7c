import Basics
import StoryWorkspace
import Styles

/// Says which style or image an identifier gets, and why.
struct StyleHover {
  private struct ThemedAsset {
    let theme: String
    let name: String
  }

  private static let mostStylistsOfUse = 4
  private static let mostStylistsOfStory = 2

  let index: StyleIndex
  let workspace: Analysis

  func describeDefinition(of style: Int, on page: inout HoverPage) {
    guard let identifier = index.styles[style].identifier else { return }
    let uses = index.uses(of: style)
    page.markup.line(.strong(identifier.description) + .text(" · style · can match \(counted(uses.count, "use"))"))
    page.markup.list(uses.map { page.place($0.path, $0.range, in: workspace) })
  }

  /// One part for each identifier that the groups around the use can make of it.
  func describe(_ use: StyleFacts.Use, in path: WorkspacePath, on page: inout HoverPage) {
    let contexts = index.contexts(of: use, in: path)
    var shown = Set<StyleIdentifier>()
    for context in contexts where shown.insert(context.identifier).inserted {
      let identifier = context.identifier
      if shown.count > 1 { page.markup.rule() }
      page.markup.line(.strong(identifier.description) + .text(" · \(Self.noun(for: use))"))
      if case .image = use.kind { describeImage(of: use, in: context, on: &page) }
      guard case .style(let table) = use.kind else { continue }
      describeStyles(for: identifier, of: index.stylists(for: use, in: path), table: table, on: &page)
      if contexts.contains(where: { $0.identifier == identifier && index.dependsOnOuterGroups($0, table: table) }) {
        page.markup.line(.text("This depends on the groups around the view, which the workspace does not fully show."))
      }
    }
  }

  /// The styles of a stylist that a story makes or names.
  func describeStylists(of found: WorkspaceStory, snippet: String, on page: inout HoverPage) {
    guard let range = found.place?.range else { return }
    let names = Set(snippet.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init))
    let stylists = index.stylists(ofStoryAt: range, in: found.story.path, names: names)
    for stylist in stylists.prefix(Self.mostStylistsOfStory) {
      page.markup.line(.text("Its stylist defines:"))
      page.markup.list(stylist.styles.map { label(of: $0, on: page) })
    }
  }

  private static func noun(for use: StyleFacts.Use) -> String {
    if case .image = use.kind { return "image" }
    return use.kind == .identifier ? "identifier" : "style"
  }

  // MARK: Styles

  private func describeStyles(
    for identifier: StyleIdentifier, of stylists: [StyleIndex.Stylist], table: StyleFacts.Table,
    on page: inout HoverPage
  ) {
    if stylists.isEmpty { page.markup.line(.text("The workspace defines no style.")) }
    for stylist in stylists.prefix(Self.mostStylistsOfUse) {
      let ranking = index.ranking(identifier, of: stylist, table: table, theme: nil)
      let lead = stylists.count > 1 ? Markup.Span.text("With ") + .code(stylist.name) + .text(": ") : .text("")
      let defaultStyle = table == .styles ? stylist.styles.last { index.styles[$0].isDefault } : nil
      if let winner = ranking.first ?? defaultStyle {
        let definition = index.styles[winner].definition
        let isUnsure = ranking.isEmpty && definition.isConditional
        page.markup.line(
          lead + .text(isUnsure ? "No style matches. It may get " : "Gets ") + label(of: winner, on: page))
        page.markup.swift(definition.code, lineLimit: Markup.shortSnippet)
      } else {
        page.markup.line(lead + .text("No style matches."))
      }
      var notes = ranking.dropFirst().map { .text("beats ") + label(of: $0, on: page) }
      for theme in index.themes {
        guard let winner = index.ranking(identifier, of: stylist, table: table, theme: theme).first else { continue }
        notes.append(Self.under(theme, winner == ranking.first ? .text("the same") : label(of: winner, on: page)))
      }
      page.markup.list(notes)
    }
  }

  private func label(of number: Int, on page: HoverPage) -> Markup.Span {
    let style = index.styles[number]
    let place = Markup.Span.text(" · ") + page.place(style.path, style.definition.selection, in: workspace)
    if let identifier = style.identifier { return .code(identifier.description) + place }
    return .text(style.isDefault ? "the default style" : "a computed identifier") + place
  }

  private static func under(_ theme: String, _ outcome: Markup.Span) -> Markup.Span {
    .text("under ") + .code(theme) + .text(": ") + outcome
  }

  // MARK: Images

  private func describeImage(of use: StyleFacts.Use, in context: StyleIndex.Context, on page: inout HoverPage) {
    let winner = index.assetName(for: context.identifier, of: use, theme: nil)
    let themed = index.themes.compactMap { theme -> ThemedAsset? in
      guard let name = index.assetName(for: context.identifier, of: use, theme: theme), name != winner else {
        return nil
      }
      return ThemedAsset(theme: theme, name: name)
    }
    page.pictures(([winner] + themed.map(\.name)).compactMap { $0 }.compactMap(picture))
    page.markup.line(outcome(withAsset: winner))
    page.markup.list(themed.map { Self.under($0.theme, .code($0.name)) })
    page.markup.line(.text("Tried, in order:"))
    let tried = index.imageNames(for: context.identifier, of: use, theme: nil)
    page.markup.list(tried.map { .code($0) + .text($0 == winner ? " (found)" : "") }, limit: Markup.longList)
    if context.reach == .open {
      let caveat = "Groups around the view, which the workspace does not fully show, add names before these."
      page.markup.line(.text(caveat))
    }
  }

  private func picture(ofAsset name: String) -> HoverPage.Picture? {
    index.asset(named: name)?.picture.map { HoverPage.Picture(label: name, workspace: workspace, path: $0) }
  }

  private func outcome(withAsset name: String?) -> Markup.Span {
    guard let name else { return .text("No image asset has one of these names.") }
    let gets = Markup.Span.text("Gets ") + .code(name)
    guard let path = index.asset(named: name)?.picture else { return gets }
    return gets + .text(" · ") + .code(path.text)
  }
}
