import Basics
import StoryProtocol

/// A component's stories, each with its documentation, its pictures and its snippet.
struct ComponentPage: Page {
  let component: Site.Component

  var path: SitePath { component.page }

  var heading: String? { component.name }

  var variants: [String] { Site.variants(of: component.stories) }

  var body: HTML { "\(component.stories.map(section))" }

  private func section(for story: Site.Story) -> HTML {
    let info = story.info
    let documentation = info.details?.documentation.map(HTML.init(documentation:))
    return """
      <section class="story" id="\(story.anchor)">
      <h2><a href="#\(story.anchor)">\(info.label)</a></h2>
      \(documentation)\(dynamicNote(for: info))
      <div class="example"><div class="stage">\(figures(of: story))</div>
      <div class="source"><span>\(info.path):\(info.selectionRange.start.lineFromOne)</span>\
      <button type="button" class="copy" aria-live="polite">Copy</button></div>
      <pre tabindex="0"><code>\(HTML(highlighting: info.details?.snippet ?? ""))</code></pre></div>
      </section>

      """
  }

  private func dynamicNote(for story: StoryInfo) -> HTML? {
    guard story.isDynamic else { return nil }
    return #"<p class="note">Dynamic: only run time can count or name the stories that this stands for.</p>"#
  }

  private func figures(of story: Site.Story) -> HTML {
    guard let firstVariant = story.pictures.first?.snapshot.variant else {
      return #"<p class="placeholder">No snapshot is recorded for this story</p>"#
    }
    let figures = story.pictures.map { picture in
      let figure = Figure(picture: picture, story: story, root: root)
      return figure.html(isVisible: picture.snapshot.variant == firstVariant, hasCaption: true)
    }
    return "\(figures)"
  }
}
