import Basics
import CCmark

extension HTML {
  /// A page's title and its stories have the two highest.
  private static let headingLevelsTaken: Int32 = 2
  private static let lowestHeading: Int32 = 6

  /// A doc comment, as Markdown. libcmark drops the links that could run code.
  init(documentation: String) {
    let text = String(String.UnicodeScalarView(documentation.unicodeScalars.filter { !$0.isControlCode || $0 == "\n" }))
    let document = cmark_parse_document(text, text.utf8.count, CMARK_OPT_DEFAULT)
    defer { cmark_node_free(document) }
    for node in Self.nodes(in: document) { Self.adapt(node) }
    guard let rendered = cmark_render_html(document, CMARK_OPT_NOBREAKS) else {
      self = "<p>\(text)</p>"
      return
    }
    defer { free(rendered) }
    self = #"<div class="documentation">\#(HTML(stringLiteral: String(cString: rendered)))</div>"#
  }

  private static func nodes(in document: OpaquePointer?) -> [OpaquePointer?] {
    let iterator = cmark_iter_new(document)
    defer { cmark_iter_free(iterator) }
    var nodes: [OpaquePointer?] = []
    while cmark_iter_next(iterator) != CMARK_EVENT_DONE {
      if cmark_iter_get_event_type(iterator) == CMARK_EVENT_ENTER { nodes.append(cmark_iter_get_node(iterator)) }
    }
    return nodes
  }

  private static func adapt(_ node: OpaquePointer?) {
    switch cmark_node_get_type(node) {
    // In a comment on Swift, `Array<Int>` is text.
    case CMARK_NODE_HTML_INLINE: replace(node, with: CMARK_NODE_TEXT)
    case CMARK_NODE_HTML_BLOCK: replace(node, with: CMARK_NODE_CODE_BLOCK)
    // A page loads nothing from another host.
    case CMARK_NODE_IMAGE: replace(node, with: CMARK_NODE_LINK)
    case CMARK_NODE_HEADING:
      cmark_node_set_heading_level(node, min(cmark_node_get_heading_level(node) + headingLevelsTaken, lowestHeading))
    default: break
    }
  }

  /// The new node gets the old one's text, address and children.
  private static func replace(_ old: OpaquePointer?, with type: cmark_node_type) {
    let new = cmark_node_new(type)
    if let literal = cmark_node_get_literal(old) { cmark_node_set_literal(new, literal) }
    if let url = cmark_node_get_url(old) { cmark_node_set_url(new, url) }
    while let child = cmark_node_first_child(old) { cmark_node_append_child(new, child) }
    cmark_node_replace(old, new)
    cmark_node_free(old)
  }
}
