import Basics

/// The first page: by folder, a card for each component with pictures, then lists of the others and the storyboards.
struct OverviewPage: Page {
  /// A folder with more components is divided by its own folders.
  private static let mostUndivided = 24
  /// Below the cards, a longer list of components without pictures starts folded.
  private static let mostNamesUnfolded = 40

  let site: Catalog
  let storyboards: [StoryboardPage]

  var path: SitePath { Pages.overviewPath }

  var heading: String? { nil }

  var folders: [String] { [] }

  var variants: [String] { site.components.contains(where: \.hasDrawablePicture) ? site.sharedVariants : [] }

  var body: HTML {
    """
    <p class="summary">\(summary)</p>
    \(notice)\(cards)
    \(names)
    \(storyboardList)
    """
  }

  private var summary: String {
    let counts = [
      counted(site.components.count, "component"),
      countedStories(site.stories.count),
      counted(Set(site.pictures.map(\.snapshot.path)).count, "snapshot"),
    ]
    return counts.joined(separator: " · ")
  }

  private var notice: HTML? {
    if site.components.isEmpty {
      return "<p>No stories were found. <code>stories-lsp list</code> says what was searched.</p>"
    }
    let missing = site.pointerCount
    guard missing > 0 else { return nil }
    return """
      <p class="notice">Git LFS had not downloaded \(counted(missing, "image")). Run <code>git lfs pull</code>, \
      and write the catalog again.</p>
      """
  }

  private var cards: HTML {
    sections(of: site.components.filter(\.hasDrawablePicture), depth: 0, areOpen: true) { components, depth in
      "<div class=\"cards\">\n\(components.map { Card(component: $0, site: site, depth: depth).html })</div>"
    }
  }

  private var names: HTML? {
    let bare = site.components.filter { !$0.hasDrawablePicture }
    guard !bare.isEmpty else { return nil }
    let areAll = bare.count == site.components.count
    let lists = sections(of: bare, depth: 0, areOpen: areAll || bare.count <= Self.mostNamesUnfolded) { components, _ in
      "<ul class=\"names\">\n\(components.map(name))</ul>"
    }
    return #"<h2>Without pictures <small>\#(bare.count)</small></h2><div class="unpictured">\#(lists)</div>"#
  }

  private func name(of component: Catalog.Component) -> HTML {
    "<li><a href=\"\(component.page.text)\">\(component.name)</a></li>\n"
  }

  /// The components that lie in no folder at `depth`, and then a section that folds for each folder.
  private func sections(
    of components: [Catalog.Component], depth: Int, areOpen: Bool, content: ([Catalog.Component], _ depth: Int) -> HTML
  ) -> HTML {
    let byFolder = components.grouped { $0.info.folders[safe: depth] }
    let folders = components.compactMap { $0.info.folders[safe: depth] }.uniqued().map { folder -> HTML in
      let members = byFolder[folder] ?? []
      let isDivided = members.count > Self.mostUndivided
      let inside =
        isDivided
        ? sections(of: members, depth: depth + 1, areOpen: true, content: content) : content(members, depth + 1)
      return """
        <details class="folder\(isDivided ? " divided" : "")"\(areOpen ? " open" : "")>\
        <summary><span>\(folder)</span> <small>\(members.count)</small></summary>\(inside)</details>

        """
    }
    let loose = byFolder[String?.none].map { content($0, depth) }
    return "<div class=\"folders\">\(loose)\(folders)</div>"
  }

  private var storyboardList: HTML? {
    guard !storyboards.isEmpty else { return nil }
    let items: [HTML] = storyboards.map { page in
      #"<li><a href="\#(page.path.text)">\#(page.board.name)</a> <span>\#(page.board.path)</span></li>"#
    }
    return #"<h2>Storyboards</h2><ul class="boards">\#(items)</ul>"#
  }
}
