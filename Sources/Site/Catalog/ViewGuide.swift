import Basics
import StoryProtocol

/// The part of a component's page that says how to use its view.
struct ViewGuide {
  /// A longer list starts folded.
  private static let mostUnfolded = 10
  /// A longer opening paragraph would push the pictures down.
  private static let longestLead = 200

  let view: ComponentView
  let site: Catalog
  /// What leads from the page to the top of the site.
  let root: String
  let lastChange: HTML?

  /// The few lines above the pictures.
  var lead: HTML {
    let warning = view.deprecation.map { #"<p class="notice"><b>Deprecated.</b> \#($0)</p>"# as HTML }
    let links: [HTML] = sections.map { ##"<a href="#\##($0.anchor)">\##($0.title)</a>"## }
    return """
      <div class="lead">\(opening.map(HTML.init(documentation:)))\(warning)\
      <nav aria-label="On this page">\(links)</nav></div>

      """
  }

  var html: HTML {
    let parts: [HTML] = sections.map { #"<section id="\#($0.anchor)"><h2>\#($0.title)</h2>\#($0.body)</section>"# }
    return #"<div class="view">\#(parts)</div>"#
  }

  /// No story's anchor starts with an underscore.
  private var sections: [(title: String, anchor: String, body: HTML)] {
    let bodies: KeyValuePairs<String, HTML?> = [
      "Parameters": parameters, "Examples": examples, "Documentation": documentation, "Source": source,
    ]
    return bodies.compactMap { title, body in body.map { (title, "_" + title.lowercased(), $0) } }
  }

  /// The documentation's first paragraph, if that is a short piece of prose.
  private var opening: String? {
    guard let text = view.documentation else { return nil }
    let first = text.lines.prefix { !$0.trimmed.isEmpty }
    let isProse = first.allSatisfy { line in !["-", "*", "#", "```", "<"].contains(where: line.trimmed.hasPrefix) }
    let paragraph = first.joined(separator: "\n")
    return isProse && paragraph.count <= Self.longestLead ? paragraph : nil
  }

  private var documentation: HTML? {
    view.documentation == opening ? nil : view.documentation.map(HTML.init(documentation:))
  }

  private var parameters: HTML? {
    guard let usage = view.usage, !usage.initializers.isEmpty || !usage.members.isEmpty else { return nil }
    let members = usage.members.map { #"<li><code>\#(HTML(highlighting: $0.signature))</code></li>"# as HTML }
    let choices = usage.choices.map { choice -> HTML in
      let options = choice.options.map { "<code>\($0)</code>" as HTML }
      return #"<li><code class="type">\#(choice.type)</code>\#(options)</li>"#
    }
    return
      "\(usage.initializers.map(table))\(list("Set it up", members, style: "api"))\(list("Values", choices, style: "api"))"
  }

  private func table(for initializer: SignatureInfo) -> HTML {
    guard !initializer.parameters.isEmpty else { return "<p><code>\(initializer.signature)</code></p>" }
    let name = initializer.signature.cut(atFirst: "(" + initializer.parameters[0].label)?.before ?? ""
    let rows = initializer.parameters.map { parameter -> HTML in
      let value = parameter.default.map { "<code>\($0)</code>" as HTML } ?? "<small>required</small>"
      return "<tr><td><code>\(parameter.label)</code></td><td><code>\(parameter.type)</code></td><td>\(value)</td></tr>"
    }
    return """
      <table class="parameters"><caption><code>\(name)(\(initializer.parameters.map { $0.label + ":" }.joined()))</code>\
      </caption><tr><th>Name</th><th>Type</th><th>Default</th></tr>\(rows)</table>

      """
  }

  private var examples: HTML? {
    let blocks = (view.usage?.examples ?? []).map { example -> HTML in
      let snippet = HTML(snippet: example.code, from: site.sources.place(path: example.path, line: example.line))
      return #"<div class="code example">\#(snippet)</div>"#
    }
    return blocks.isEmpty ? nil : "\(blocks)"
  }

  private var source: HTML {
    let declaration = view.declaration
    let heading = view.usage.map { "\($0.access) \($0.heading)" } ?? declaration.name
    return """
      <p class="summary"><code>\(heading)</code> in \
      \(site.sources.place(path: declaration.path, line: declaration.line))</p>\(lastChange)
      \(related("Made of", views: view.madeOf))\(related("Used by", views: view.usedBy))
      """
  }

  private func related(_ title: String, views: [ViewLink]) -> HTML? {
    let withPage = views.filter { site.component(about: $0) != nil }
    let withoutPage = views.filter { site.component(about: $0) == nil }
    return list(title, (withPage + withoutPage).map(item), style: "related")
  }

  /// `style` is a CSS class.
  private func list(_ title: String, _ items: [HTML], style: String) -> HTML? {
    guard !items.isEmpty else { return nil }
    let open = items.count <= Self.mostUnfolded ? " open" : ""
    return """
      <details class="\(style)"\(open)><summary>\(title) <small>\(items.count)</small></summary><ul>\(items)</ul></details>
      """
  }

  private func item(for view: ViewLink) -> HTML {
    guard let other = site.component(about: view) else {
      return "<li>\(site.sources.link(view.name, path: view.path, line: view.line))</li>"
    }
    return #"<li><a href="\#(root)\#(other.page.text)">\#(view.name)</a></li>"#
  }
}
