import Basics
import StoryProtocol

/// The files of a site, but for its images.
struct Pages {
  let site: Site
  let storyboards: [StoryboardPage]

  var files: [String: [UInt8]] {
    var files = [
      "index.html": Array(overview.text.utf8), "index.json": site.index.encoded(pretty: true) + [10],
      "assets/catalog.css": PackageResources.catalog_css, "assets/catalog.js": PackageResources.catalog_js,
      "assets/contents.js": "window.catalogContents = ".utf8 + contents.encoded() + ";\n".utf8,
    ]
    for component in site.components { files[component.page] = Array(page(component).text.utf8) }
    for board in storyboards {
      files[board.page] = Array(frame(board.name, path: board.page, variants: [], board.body).text.utf8)
    }
    return files
  }

  /// The sidebar is drawn from this one script. Written into every page, it would grow with the square of the site.
  private var contents: JSON {
    let entry = { (name: String, url: String, children: [JSON]) -> JSON in
      ["name": name.json, "url": url.json, "children": children.json]
    }
    let components = site.components.map { component in
      entry(
        component.name, component.page,
        component.stories.map { entry($0.info.label, "\(component.page)#\($0.anchor)", []) })
    }
    return [
      entry("Components", "", components), entry("Storyboards", "", storyboards.map { entry($0.name, $0.page, []) }),
    ]
  }

  private func frame(_ heading: String?, path: String, variants: [String], _ body: HTML) -> HTML {
    let root = path.includes("/") ? "../" : ""
    let buttons = variants.map { #"<button type="button" data-variant="\#($0)">\#($0)</button>"# as HTML }
    let all: HTML? = heading == nil ? nil : #"<button type="button" data-variant="*">Side by side</button>"#
    let switcher: HTML = #"<div class="switcher" role="group" aria-label="Variant">\#(buttons)\#(all)</div>"#
    return """
      <!doctype html>
      <html lang="en" data-root="\(root)" data-page="\(path)">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>\(heading.map { "\($0) · \(site.title)" } ?? site.title)</title>
      <link rel="icon" href="data:,">
      <link rel="stylesheet" href="\(root)assets/catalog.css">
      <script src="\(root)assets/contents.js"></script>
      <script src="\(root)assets/catalog.js"></script>
      </head>
      <body>
      <aside>
      <div class="brand"><a href="\(root)index.html">\(site.title)</a>\
      <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>\
      <button type="button" id="menu" aria-expanded="false" aria-controls="contents">Menu</button></div>
      <input id="search" type="search" placeholder="Search (press /)" aria-label="Search" autocomplete="off" \
      spellcheck="false" aria-controls="contents">
      <nav id="contents" aria-label="Contents"></nav>
      </aside>
      <main>
      <header><h1>\(heading ?? site.title)</h1>\(variants.count > 1 ? switcher : nil)</header>
      \(body)
      </main>
      </body>
      </html>

      """
  }

  private var overview: HTML {
    let cards = site.components.map { component -> HTML in
      let story = component.stories.first { $0.pictures.contains(where: \.isDrawable) } ?? component.stories[0]
      var seen = Set<String>()
      let pictures = story.pictures.filter { $0.isDrawable && seen.insert($0.snapshot.variant).inserted }
      let thumbnail = pictures.enumerated().map { figure($1, of: story, root: "", isFirst: $0 == 0, hasCaption: false) }
      let note: HTML = #"<p class="placeholder">\#(story.pictures.first.map(Self.absence) ?? "No snapshot")</p>"#
      return """
        <a class="card" href="\(component.page)"><div class="stage">\(thumbnail.isEmpty ? [note] : thumbnail)</div>\
        <strong>\(component.name)</strong><span>\(counted(component.stories.count, "story", "stories"))</span></a>

        """
    }
    let stories = site.stories
    let summary = [
      counted(site.components.count, "component"), counted(stories.count, "story", "stories"),
      counted(Set(stories.flatMap(\.pictures).map(\.snapshot.path)).count, "snapshot"),
    ]
    let empty: HTML = "<p>No stories were found. <code>stories-lsp list</code> says what was searched.</p>"
    let boards = storyboards.map { #"<li><a href="\#($0.page)">\#($0.name)</a> <span>\#($0.path)</span></li>"# as HTML }
    let shown = stories.filter { $0.pictures.contains(where: \.isDrawable) }
    return frame(
      nil, path: "index.html", variants: Array(Site.variants(of: shown).prefix(16)),
      """
      <p class="summary">\(summary.joined(separator: " · "))</p>
      \(cards.isEmpty ? empty : "<div class=\"cards\">\n\(cards)</div>")
      \(boards.isEmpty ? nil : "<h2>Storyboards</h2><ul class=\"boards\">\(boards)</ul>" as HTML?)
      """)
  }

  private func page(_ component: Site.Component) -> HTML {
    frame(
      component.name, path: component.page, variants: Site.variants(of: component.stories),
      "\(component.stories.map(section))")
  }

  private func section(_ story: Site.Story) -> HTML {
    let (info, first) = (story.info, story.pictures.first?.snapshot.variant)
    let figures = story.pictures.map {
      figure($0, of: story, root: "../", isFirst: $0.snapshot.variant == first, hasCaption: true)
    }
    let missing: HTML = #"<p class="placeholder">No snapshot is recorded for this story</p>"#
    let dynamic: HTML =
      #"<p class="note">Dynamic: only run time can count or name the stories that this stands for.</p>"#
    return """
      <section class="story" id="\(story.anchor)">
      <h2><a href="#\(story.anchor)">\(info.label)</a></h2>
      \(info.details?.documentation.map(HTML.init(documentation:)))\(info.isDynamic ? dynamic : nil)
      <div class="example"><div class="stage">\(figures.isEmpty ? [missing] : figures)</div>
      <div class="source"><span>\(info.path):\(info.selectionRange.start.line + 1)</span>\
      <button type="button" class="copy" aria-live="polite">Copy</button></div>
      <pre tabindex="0"><code>\(HTML(highlighting: info.details?.snippet ?? ""))</code></pre></div>
      </section>

      """
  }

  private func figure(_ picture: Site.Picture, of story: Site.Story, root: String, isFirst: Bool, hasCaption: Bool)
    -> HTML
  {
    let variant = picture.snapshot.variant
    var content: HTML = #"<p class="placeholder">\#(Self.absence(picture))</p>"#
    let label = picture.snapshot.label
    var caption = label
    if let file = picture.file, picture.snapshot.isHEIC {
      content = #"<p class="placeholder"><a href="\#(root)\#(file)">Open the HEIC image</a></p>"#
    } else if let file = picture.file, let (width, height) = picture.snapshot.image?.points {
      content = """
        <img src="\(root)\(file)" width="\(width)" height="\(height)" loading="lazy" \
        alt="\(story.info.component), \(story.info.label), \(label)">
        """
      caption += " · \(width) × \(height)"
    }
    // Many snapshots have no background of their own, and need the one that they were made for.
    let isDark = ["dark", "night"].contains(where: label.lowercased().includes)
    return """
      <figure data-variant="\(variant)" class="\(!picture.isDrawable ? "absent" : isDark ? "dark" : "light")"\(isFirst ? "" : " hidden")>\(content)\
      \(hasCaption ? "<figcaption>\(caption)</figcaption>" as HTML? : nil)</figure>
      """
  }

  private static func absence(_ picture: Site.Picture) -> String {
    switch picture.snapshot.image?.state {
    case .lfsPointer: "Recorded, not downloaded (Git LFS)"
    case .ok: "Recorded as HEIC"
    default: "The image file is corrupt"
    }
  }
}
