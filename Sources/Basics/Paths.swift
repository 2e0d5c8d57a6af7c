// Paths are strings with `/`. Within a workspace they are relative, and the root is the empty string.
extension String {
  package var fileName: String { cut(atLast: "/")?.after ?? self }

  package var parentFolder: String { cut(atLast: "/")?.before ?? "" }

  /// The file name without its extension.
  package var stem: String {
    let name = fileName
    return name.cut(atLast: ".")?.before ?? name
  }

  package func appendingPath(_ path: String) -> String {
    if isEmpty || path.isEmpty { return self + path }
    var joined = ""
    joined.reserveCapacity(utf8.count + path.utf8.count + 1)
    joined += self
    if utf8.last != 47 { joined += "/" }
    joined += path
    return joined
  }

  /// This path as seen from `folder`, or nil if it lies outside.
  package func relative(to folder: String) -> String? {
    if folder.isEmpty { return self }
    if self == folder { return "" }
    return withoutPrefix(folder == "/" ? folder : folder + "/")
  }

  package func isInside(_ folder: String) -> Bool {
    withBytes { path in
      folder.withBytes { $0.isEmpty || (path.has($0, at: 0) && (path.count == $0.count || path[$0.count] == 47)) }
    }
  }

  /// The folders above this relative path, innermost first and ending with the root.
  package var ancestors: [String] {
    Array(sequence(first: self) { $0.isEmpty ? nil : $0.parentFolder }.dropFirst())
  }

  /// Without `.`, `..` and doubled slashes. A relative path that climbs out keeps its leading `..`.
  package var normalizedPath: String {
    let isAbsolute = hasPrefix("/")
    var kept: [String] = []
    for piece in pieces("/") where piece != "." {
      if piece != ".." {
        kept.append(piece)
      } else if let last = kept.last, last != ".." {
        kept.removeLast()
      } else if !isAbsolute {
        kept.append(piece)
      }
    }
    return (isAbsolute ? "/" : "") + kept.joined(separator: "/")
  }
}
