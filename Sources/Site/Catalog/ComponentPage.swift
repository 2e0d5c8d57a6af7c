import Basics
import StoryProtocol

/// A view's pictures, and then how to use it.
struct ComponentPage: Page {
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
    let pictures: HTML = "<div class=\"stories\">\n\(sections)</div>"
    guard member == nil else { return "\(linkToComponent)\(pictures)" }
    guard let view = component.info.view else { return "\(pictures)\(lastChange)" }
    let guide = ViewGuide(view: view, site: site, root: root, lastChange: lastChange)
    // Without a picture, how to use the view is what there is to see.
    if component.hasDrawablePicture { return "\(guide.lead)\(pictures)\(guide.html)" }
    return "\(guide.lead)\(guide.html)<h2>Stories</h2>\(pictures)"
  }

  private var stories: [Catalog.Story] { member?.stories ?? component.stories }

  private var linkToComponent: HTML {
    """
    <p class="summary">These are some of the stories of <a href="\(root)\(component.page.text)">\(component.name)</a>.</p>
    """
  }

  private var lastChange: HTML? {
    let code = component.info.view.flatMap { site.days[$0.declaration.path] }
    let pictures = stories.flatMap(\.pictures).compactMap { site.days[$0.snapshot.path] }.max()
    let parts: [HTML] = [("Its file", code), ("Its pictures", pictures)].compactMap { subject, day in
      day.map { "\(subject) last changed on <time>\($0)</time>. " }
    }
    return parts.isEmpty ? nil : #"<p class="summary changed">\#(parts)</p>"#
  }
}

extension Catalog.Component {
  /// A story that was gathered from under another name keeps that name, since many are just called `Default`.
  func heading(of story: Catalog.Story) -> String {
    story.info.component == name ? story.info.label : "\(story.info.component) · \(story.info.label)"
  }
}
