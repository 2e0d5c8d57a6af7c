// Names and words, as people read them.
extension String {
  /// Without the first of `suffixes` that it ends with, unless nothing would be left.
  @inlinable
  package func dropping(_ suffixes: String...) -> String {
    for suffix in suffixes {
      if let rest = withoutSuffix(suffix), !rest.isEmpty { return rest }
    }
    return self
  }

  /// `Tag` for `Shop.Tag`.
  package var lastName: String { cut(atLast: ".")?.after ?? self }

  /// The stem of a file's name: `Tag.1` for `Tag.1.png`.
  package var fileStem: String { PathText.stem(of: self) }

  package var firstLowercased: String { prefix(1).lowercased() + dropFirst() }

  package var firstUppercased: String { prefix(1).uppercased() + dropFirst() }
}

/// "1 story", "2 stories".
package func counted(_ count: Int, _ singular: String, _ plural: String? = nil) -> String {
  if count == 1 { return "1 \(singular)" }
  return "\(count) \(plural ?? singular + "s")"
}

package func countedStories(_ count: Int) -> String { counted(count, "story", "stories") }
