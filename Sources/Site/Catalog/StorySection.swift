import Basics
import StoryProtocol

/// One story on a page: its documentation, its pictures and its snippet.
struct StorySection {
  /// A story with more pictures is a gallery, which has small tiles and a filter, and shows this many at first.
  private static let mostPicturesAtOnce = 12

  let story: Catalog.Story
  let heading: String
  let sources: SourceLinks
  /// What leads from the page to the top of the site.
  let root: String

  var html: HTML {
    let info = story.info
    let documentation = info.details?.documentation.map(HTML.init(documentation:))
    return """
      <section class="story \(shape)" id="\(story.anchor)">
      <div class="about"><h2><a href="#\(story.anchor)">\(heading)</a></h2>\(chooser)
      \(documentation)\(dynamicNote)</div>
      \(stage)\(code)
      </section>

      """
  }

  private var isGallery: Bool { story.pictures.count > Self.mostPicturesAtOnce }

  /// A CSS class.
  private var shape: String {
    if isGallery { return "gallery" }
    return story.hasDrawablePicture ? "pictured" : "bare"
  }

  private var dynamicNote: HTML? {
    guard story.info.isDynamic else { return nil }
    return #"<p class="note">Dynamic: only run time can count or name the stories that this stands for.</p>"#
  }

  private var chooser: HTML? {
    let count = story.pictures.count
    guard count > 1 else { return nil }
    if isGallery {
      return """
        <input type="search" class="filter" placeholder="Filter \(count) pictures" \
        aria-label="Filter the pictures of \(heading)" autocomplete="off" spellcheck="false">
        """
    }
    let labels = story.pictures.map(\.snapshot.label)
    let options: [HTML] = labels.map { #"<option value="\#($0)">\#($0)</option>"# }
    return """
      <select aria-label="Pictures of \(heading)" autocomplete="off"><option value="">All \(count)</option>\
      \(options)</select>
      """
  }

  private var stage: HTML {
    guard !story.pictures.isEmpty else { return #"<p class="placeholder">No snapshot is recorded for this story</p>"# }
    let figures = story.pictures.enumerated().map { index, picture in
      Figure(picture: picture, story: story, root: root).onStage(isVisible: index < Self.mostPicturesAtOnce)
    }
    return #"<div class="stage" data-limit="\#(Self.mostPicturesAtOnce)">\#(figures)</div>"#
  }

  /// It is folded away where there is a picture to look at.
  private var code: HTML {
    let info = story.info
    let place = sources.place(path: info.path, line: info.selectionRange.start.lineFromOne)
    let open = story.hasDrawablePicture ? "" : " open"
    return """
      <details class="code"\(open)><summary>\(info.kind == StoryInfo.testKind ? "Test" : "Code")</summary>
      \(HTML(snippet: info.details?.snippet ?? "", from: place))</details>
      """
  }
}
