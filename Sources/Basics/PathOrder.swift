// Lists in the order of their paths, where all that a folder holds lies together.
extension Array {
  /// In the order of `<` on the paths. Elements with equal paths keep their order.
  @inlinable
  package func sorted(byPath pathOf: (Element) -> WorkspacePath) -> [Element] {
    pathOrder(of: map { pathOf($0).text }).map { self[$0] }
  }

  /// The elements at `path` or below it.
  @inlinable
  package func inside(_ path: WorkspacePath, pathOf: (Element) -> WorkspacePath) -> ArraySlice<Element> {
    guard !path.isRoot else { return self[...] }
    let exact = self[range(from: path.text, upTo: path.text + "\0", pathOf: pathOf)]
    guard exact.isEmpty else { return exact }
    // `0` is the character after `/`.
    return self[range(from: path.text + "/", upTo: path.text + "0", pathOf: pathOf)]
  }

  /// The elements whose paths share the most leading names with `path`.
  @inlinable
  package func nearest(to path: WorkspacePath, pathOf: (Element) -> WorkspacePath) -> ArraySlice<Element> {
    guard count > 1 else { return self[...] }
    var folder = path
    while true {
      let found = inside(folder, pathOf: pathOf)
      guard found.isEmpty else { return found }
      folder = folder.parentFolder
    }
  }

  @inlinable
  func range(from first: String, upTo limit: String, pathOf: (Element) -> WorkspacePath) -> Range<Int> {
    let start = partitionPoint { pathOf($0).text >= first }
    let end = partitionPoint { pathOf($0).text >= limit }
    return start..<Swift.max(start, end)
  }
}

/// The indices of `texts`, in the order of `<`.
@usableFromInline
func pathOrder(of texts: [String]) -> [Int] {
  // In ASCII that is the order of the bytes, which is faster to find.
  let areASCII = texts.allSatisfy { text in text.withBytes { $0.reduce(0, |).isASCII } }
  if areASCII { return byteOrder(of: texts) }
  return texts.indices.sorted { texts[$0] < texts[$1] }
}
