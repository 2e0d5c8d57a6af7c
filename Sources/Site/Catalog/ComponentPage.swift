import Basics
import StoryProtocol

/// A view with its documentation, its stories, and the views around it.
struct ComponentPage: Page {
  /// A longer list of views starts folded, so that it does not push the pictures out of sight.
  private static let mostViewsUnfolded = 10

  private let site: Catalog
  private let component: Catalog.Component
  /// Set for a page that has only this member's stories.
  private let member: Catalog.Member?

  /// The component's page, and one for each further member, whose stories have addresses of their own.
  static func all(of component: Catalog.Component, in site: Catalog) -> [ComponentPage] {
    let others = component.members.dropFirst().map { ComponentPage(site: site, component: component, member: $0) }
    return [ComponentPage(site: site, component: component, member: nil)] + others
  }

  var path: SitePath { member?.page ?? component.page }

  var heading: String? { member?.name ?? component.name }

  var folders: [String] { component.info.folders }

  var variants: [String] {
    let own = Set(stories.flatMap(\.pictures).map(\.snapshot.variant))
    return site.sharedVariants.filter(own.contains)
  }

  var body: HTML {
    let inOrder = stories.filter(\.hasDrawablePicture) + stories.filter { !$0.hasDrawablePicture }
    let sections = inOrder.map { story in
      let heading = member == nil ? component.heading(of: story) : story.info.label
      return StorySection(story: story, heading: heading, sources: site.sources, root: root).html
    }
    return "\(introduction)<div class=\"stories\">\n\(sections)</div>"
  }

  private var stories: [Catalog.Story] { member?.stories ?? component.stories }

  private var introduction: HTML? {
    if member != nil {
      return """
        <p class="summary">These are some of the stories of <a href="\(root)\(component.page.text)">\
        \(component.name)</a>.</p>
        """
    }
    guard let view = component.info.view else { return nil }
    let declaration = view.declaration
    return """
      <div class="view">\(view.documentation.map(HTML.init(documentation:)))
      <p class="summary"><code>\(declaration.name)</code> in \
      \(site.sources.place(path: declaration.path, line: declaration.line))</p>
      \(list("Made of", views: view.madeOf))\(list("Used by", views: view.usedBy))</div>

      """
  }

  private func list(_ title: String, views: [ViewLink]) -> HTML? {
    guard !views.isEmpty else { return nil }
    let withPage = views.filter { site.component(about: $0) != nil }
    let withoutPage = views.filter { site.component(about: $0) == nil }
    let open = views.count <= Self.mostViewsUnfolded ? " open" : ""
    return """
      <details class="related"\(open)><summary>\(title) <small>\(views.count)</small></summary>\
      <ul>\((withPage + withoutPage).map(item))</ul></details>
      """
  }

  private func item(for view: ViewLink) -> HTML {
    guard let other = site.component(about: view) else {
      return "<li>\(site.sources.link(view.name, path: view.path, line: view.line))</li>"
    }
    return #"<li><a href="\#(root)\#(other.page.text)">\#(view.name)</a></li>"#
  }
}

extension Catalog.Component {
  /// A story that was gathered from under another name keeps that name, since many are just called `Default`.
  func heading(of story: Catalog.Story) -> String {
    story.info.component == name ? story.info.label : "\(story.info.component) · \(story.info.label)"
  }
}
