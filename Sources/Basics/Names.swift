extension String {
  /// Without the first of `suffixes` that it ends with, unless nothing would be left.
  package func dropping(_ suffixes: String...) -> String {
    suffixes.lazy.compactMap { withoutSuffix($0)?.nonEmpty }.first ?? self
  }

  /// `Tag` for `Shop.Tag`.
  package var lastName: String { cut(atLast: ".")?.after ?? self }
}
