import Basics

/// A component on the overview, with one picture for each variant that the switch may ask for.
struct Card {
  /// Besides the shared variants, since the nearest of these stands in for one that the story lacks.
  private static let mostOtherVariants = 4

  let component: Catalog.Component
  let site: Catalog
  /// How many of the component's folders the headings above the card name.
  let depth: Int

  var html: HTML {
    let folders = component.info.folders.dropFirst(depth).joined(separator: "/")
    let facts = [countedStories(component.stories.count), folders].filter { !$0.isEmpty }
    return """
      <a class="card" href="\(component.page.text)" title="\(component.name)"><div class="stage">\(figures)</div>\
      <strong>\(component.name)</strong><span>\(facts.joined(separator: " · "))</span></a>

      """
  }

  /// The story with the most to see. The first is often an empty state.
  private var cover: Catalog.Story? {
    let detail = { (story: Catalog.Story) in story.pictures.first?.thumbnail?.sourceBytes ?? 0 }
    return component.stories.filter(\.hasDrawablePicture).max { detail($0) < detail($1) }
  }

  private var figures: [HTML] {
    guard let cover else { return [] }
    let drawable = cover.pictures.filter(\.isDrawable)
    let byVariant = drawable.grouped(by: \.snapshot.variant)
    let first = drawable.map(\.snapshot.variant).uniqued().prefix(Self.mostOtherVariants)
    let variants = (Array(first) + site.sharedVariants).uniqued()
    let pictures = variants.compactMap { byVariant[$0]?.first }
    return pictures.enumerated().map { index, picture in
      Figure(picture: picture, story: cover, root: "").onCard(isVisible: index == 0)
    }
  }
}
