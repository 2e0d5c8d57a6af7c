// Searches in a list that is sorted by the bytes of its paths, where all that a folder holds lies together.
extension Array {
  /// The elements at `path` or below it.
  package func inside(_ path: String, pathOf: (Element) -> String) -> ArraySlice<Element> {
    guard !path.isEmpty else { return self[...] }
    let exact = self[range(from: path, upTo: path + "\0", pathOf: pathOf)]
    guard exact.isEmpty else { return exact }
    // `0` is the byte after `/`.
    return self[range(from: path + "/", upTo: path + "0", pathOf: pathOf)]
  }

  /// The elements whose paths share the most leading names with `path`.
  package func nearest(to path: String, pathOf: (Element) -> String) -> ArraySlice<Element> {
    guard count > 1 else { return self[...] }
    var folder = path
    while true {
      let found = inside(folder, pathOf: pathOf)
      guard found.isEmpty else { return found }
      folder = folder.parentFolder
    }
  }

  private func range(from first: String, upTo limit: String, pathOf: (Element) -> String) -> Range<Int> {
    let start = partitionPoint { !pathOf($0).precedes(first) }
    let end = partitionPoint { !pathOf($0).precedes(limit) }
    return start..<Swift.max(start, end)
  }
}
