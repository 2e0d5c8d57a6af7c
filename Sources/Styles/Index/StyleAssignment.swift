import Basics

/// Decides which stylists have which styles. A style belongs to the stylist beside it, else to those that name its
/// container, else to all of the app's.
struct StyleAssignment {
  /// A `Stylist()` with the file that it is in.
  struct MadeStylist {
    let path: WorkspacePath
    let facts: StyleFacts.Stylist
  }

  /// A style given to a stylist. Both are indexes.
  private struct Registration {
    let style: Int
    let stylist: Int
    /// Where the stylist's code defines or names the style, which gives the order of registration.
    let position: TextPosition
  }

  let styles: [StyleIndex.Style]
  let made: [MadeStylist]
  let sites: [ViewName: [StyleIndex.PlacedSite]]

  func stylists() -> [StyleIndex.Stylist] {
    var registered: [Registration] = []
    var shared: [Int] = []
    for style in styles.indices {
      let registrations = registrations(of: style)
      registered += registrations
      if registrations.isEmpty, mayServeApp(styles[style].definition) { shared.append(style) }
    }
    registered.sort { ($0.position, $0.style) < ($1.position, $1.style) }
    let byStylist = Dictionary(grouping: registered, by: \.stylist)

    var stylists = made.indices.map { index in
      stylist(made[index], own: byStylist[index, default: []].map(\.style), shared: shared)
    }
    // The app has a stylist even if the workspace does not show where it is made.
    if stylists.allSatisfy(\.isLocal) {
      stylists.append(StyleIndex.Stylist(name: "the stylist", styles: shared))
    }
    return stylists
  }

  private func stylist(_ made: MadeStylist, own: [Int], shared: [Int]) -> StyleIndex.Stylist {
    let enclosing = made.facts.enclosing
    return StyleIndex.Stylist(
      name: enclosing.view.text ?? made.path.fileName,
      origin: StyleIndex.Stylist.Origin(path: made.path, enclosing: enclosing),
      themesFirst: made.facts.themesFirst,
      styles: enclosing.isLocal ? own : own + shared,
      ownStyles: Set(own),
      containers: made.facts.containers)
  }

  private func registrations(of style: Int) -> [Registration] {
    let enclosing = styles[style].definition.enclosing
    if let stylist = stylist(beside: styles[style]) {
      return [Registration(style: style, stylist: stylist, position: enclosing.position)]
    }
    return made.indices.compactMap { stylist in
      let mentions = made[stylist].facts.mentions
      guard let mention = mentions.first(where: { refers($0.name, to: enclosing) }) else { return nil }
      return Registration(style: style, stylist: stylist, position: mention.position)
    }
  }

  /// Among the stylists of the style's own declaration: the latest that its receiver names, else the only one.
  private func stylist(beside style: StyleIndex.Style) -> Int? {
    let enclosing = style.definition.enclosing
    let beside = made.indices.filter {
      made[$0].path == style.path && made[$0].facts.enclosing.range == enclosing.range
    }
    let named = beside.last { index in
      let stylist = made[index].facts
      return stylist.variable == style.definition.receiver && stylist.enclosing.position < enclosing.position
    }
    return named ?? beside.only
  }

  private func refers(_ name: String, to declaration: EnclosingDeclaration) -> Bool {
    if name == declaration.member { return true }
    // Naming `Stylist` says nothing of which of its extensions are used.
    return name == declaration.type && name != "Stylist"
  }

  /// Whether a style that no stylist claims may still be added to the app's.
  private func mayServeApp(_ definition: StyleFacts.Definition) -> Bool {
    guard !definition.enclosing.isLocal else { return false }
    guard definition.isInContainer, !made.isEmpty else { return true }
    // A container counts only if code outside it makes one.
    let container = definition.enclosing.type
    return sites[ViewName(type: container), default: []].contains { $0.site.enclosing.type != container }
  }
}
