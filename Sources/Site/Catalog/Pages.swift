import Basics
import StoryProtocol

/// One page of a site, without the frame that all share.
protocol Page {
  var path: SitePath { get }
  /// Nil for the overview, which is headed by the site's title.
  var heading: String? { get }
  /// The headings that the sidebar has it under.
  var folders: [String] { get }
  /// What the switcher at the top offers.
  var variants: [String] { get }
  var body: HTML { get }
}

extension Page {
  /// What leads from this page to the top of the site.
  var root: String { path.parentFolder.isRoot ? "" : "../" }
}

/// The files of a site, but for its images.
struct Pages {
  static let overviewPath: SitePath = "index.html"
  static let stylePath: SitePath = "assets/catalog.css"
  static let scriptPath: SitePath = "assets/catalog.js"
  static let contentsPath: SitePath = "assets/contents.js"

  let site: Catalog
  let storyboards: [StoryboardPage]

  var files: [SitePath: [UInt8]] {
    var files: [SitePath: [UInt8]] = [
      SiteIndex.path: SiteIndex(site: site).json.encoded(pretty: true) + [lineFeed],
      Self.stylePath: Array((Assets.sharedCSS + Assets.catalogCSS).utf8),
      Self.scriptPath: Array((Assets.sharedJS + Assets.catalogJS).utf8),
      Self.contentsPath: Array("window.catalogContents = \(contents.encodedText());\n".utf8),
    ]
    var pages: [any Page] = [OverviewPage(site: site, storyboards: storyboards)]
    pages += site.components.flatMap { ComponentPage.all(of: $0, in: site) } as [any Page]
    pages += storyboards as [any Page]
    for page in pages { files[page.path] = Array(document(page).text.utf8) }
    return files
  }

  /// The sidebar is drawn from this one script. Written into every page, it would grow with the square of the site.
  private var contents: JSON {
    let components = site.components.map { component -> JSON in
      let stories = component.stories.map { story in
        sidebarEntry(component.heading(of: story), url: component.url(of: story))
      }
      var entry = sidebarEntry(component.name, url: component.page.text, children: stories)
      entry["folders"] = component.info.folders.json
      entry["pictured"] = component.hasDrawablePicture.json
      return entry
    }
    let boards = storyboards.map { page -> JSON in
      var entry = sidebarEntry(page.board.name, url: page.path.text)
      entry["detail"] = page.owningFolder.json
      return entry
    }
    return ["components": components.json, "storyboards": boards.json]
  }

  private func sidebarEntry(_ name: String, url: String, children: [JSON] = []) -> JSON {
    ["name": name.json, "url": url.json, "children": children.json]
  }

  private func document(_ page: any Page) -> HTML {
    let root = page.root
    let title = page.heading.map { "\($0) · \(site.title)" } ?? site.title
    return """
      <!doctype html>
      <html lang="en" data-root="\(root)" data-page="\(page.path.text)">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>\(title)</title>
      <link rel="icon" href="data:,">
      <link rel="stylesheet" href="\(root)\(Self.stylePath.text)">
      <script src="\(root)\(Self.contentsPath.text)"></script>
      <script src="\(root)\(Self.scriptPath.text)"></script>
      </head>
      <body>
      <a class="skip" href="#_content">Skip to the content</a>
      <aside>
      <div class="brand"><a href="\(root)index.html">\(site.title)</a>\
      <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>\
      <button type="button" id="menu" aria-expanded="false" aria-controls="contents">Menu</button></div>
      <input id="search" type="search" placeholder="Search (press /)" aria-label="Search" autocomplete="off" \
      spellcheck="false" aria-controls="contents">
      <nav id="contents" aria-label="Contents"></nav>
      </aside>
      <main id="_content" tabindex="-1">
      <header><hgroup>\(trail(to: page))<h1>\(page.heading ?? site.title)</h1></hgroup>\(switcher(of: page))</header>
      \(page.body)
      </main>
      </body>
      </html>

      """
  }

  private func trail(to page: any Page) -> HTML? {
    guard !page.folders.isEmpty else { return nil }
    return #"<p class="trail">\#(page.folders.joined(separator: " › "))</p>"#
  }

  private func switcher(of page: any Page) -> HTML? {
    let variants = page.variants
    guard variants.count > 1 else { return nil }
    var buttons: [HTML] = variants.map { #"<button type="button" data-variant="\#($0)">\#($0)</button>"# }
    // The overview's cards have room for one picture each.
    if page.heading != nil { buttons.insert(#"<button type="button" data-variant="*">Side by side</button>"#, at: 0) }
    return #"<div class="switcher" role="group" aria-label="Variant">\#(buttons)</div>"#
  }
}
