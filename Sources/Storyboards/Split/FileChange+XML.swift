import Basics
import SourceModel

extension FileChange {
  /// Replaces an attribute's value, or adds the attribute if the element has none.
  mutating func set(_ attribute: String, to value: String, in element: Int, of tree: XMLTree) {
    if let offsets = tree.valueOffsets(ofAttribute: attribute, in: element) {
      replace(offsets, with: value.xmlEscaped)
    } else {
      insert(xmlAttribute(attribute, value), at: tree[element].offsetAfterName)
    }
  }
}

/// An attribute as it stands in a tag, with the space before it.
func xmlAttribute(_ name: String, _ value: String) -> String { " \(name)=\"\(value.xmlEscaped)\"" }

extension String {
  /// Fit to stand between either kind of quotes.
  fileprivate var xmlEscaped: String {
    // The ampersand comes first, since the other escapes contain one.
    replacingAll("&", with: "&amp;")
      .replacingAll("<", with: "&lt;")
      .replacingAll("\"", with: "&quot;")
      .replacingAll("'", with: "&apos;")
      .replacingAll("\n", with: "&#10;")
  }
}
