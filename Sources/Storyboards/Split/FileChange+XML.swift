import Basics

extension FileChange {
  /// Sets an attribute, or with nil removes it.
  mutating func set(_ attribute: String, to value: String?, in element: Int, of tree: XMLTree) {
    let text = value.map { " \(attribute)=\"\($0.xmlEscaped)\"" } ?? ""
    let afterName = tree[element].startTag.lowerBound + 1 + tree[element].name.utf8.count
    guard let place = tree.place(ofAttribute: attribute, in: element) else { return insert(text, at: afterName) }
    replace(value == nil ? place.whole : place.value, with: value?.xmlEscaped ?? "")
  }
}

extension String {
  var xmlEscaped: String {
    [("&", "&amp;"), ("<", "&lt;"), ("\"", "&quot;"), ("'", "&apos;"), ("\n", "&#10;")].reduce(self) {
      $0.replacingAll($1.0, with: $1.1)
    }
  }
}
