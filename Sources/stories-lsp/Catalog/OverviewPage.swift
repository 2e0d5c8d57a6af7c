import Basics

/// The first page: a card for each component, and a list of the storyboards.
struct OverviewPage: Page {
  /// A large project has more variants in all than a row of buttons can hold.
  private static let mostVariants = 16

  let site: Site
  let storyboards: [StoryboardPage]

  var path: SitePath { Pages.overviewPath }

  var heading: String? { nil }

  var variants: [String] {
    let pictured = site.stories.filter(\.hasDrawablePicture)
    return Array(Site.variants(of: pictured).prefix(Self.mostVariants))
  }

  var body: HTML {
    """
    <p class="summary">\(summary)</p>
    \(cards)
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

  private var cards: HTML {
    guard !site.components.isEmpty else {
      return "<p>No stories were found. <code>stories-lsp list</code> says what was searched.</p>"
    }
    return "<div class=\"cards\">\n\(site.components.map(card))</div>"
  }

  private func card(for component: Site.Component) -> HTML {
    """
    <a class="card" href="\(component.page.text)"><div class="stage">\(thumbnail(of: component))</div>\
    <strong>\(component.name)</strong><span>\(countedStories(component.stories.count))</span></a>

    """
  }

  /// One picture in each variant, of the first story that has any.
  private func thumbnail(of component: Site.Component) -> HTML {
    guard let story = component.stories.first(where: \.hasDrawablePicture) else {
      let reason = component.stories.first?.pictures.first?.reasonNotDrawn ?? "No snapshot"
      return #"<p class="placeholder">\#(reason)</p>"#
    }
    var variants = Set<String>()
    var figures: [HTML] = []
    for picture in story.pictures where picture.isDrawable {
      guard variants.insert(picture.snapshot.variant).inserted else { continue }
      let figure = Figure(picture: picture, story: story, root: root)
      figures.append(figure.html(isVisible: figures.isEmpty, hasCaption: false))
    }
    return "\(figures)"
  }

  private var storyboardList: HTML? {
    guard !storyboards.isEmpty else { return nil }
    let items: [HTML] = storyboards.map { page in
      #"<li><a href="\#(page.path.text)">\#(page.board.name)</a> <span>\#(page.board.path)</span></li>"#
    }
    return #"<h2>Storyboards</h2><ul class="boards">\#(items)</ul>"#
  }
}
