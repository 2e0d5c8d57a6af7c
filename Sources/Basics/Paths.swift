package typealias WorkspacePath = String
package typealias AbsolutePath = String

// Paths are strings with `/`. Within a workspace they are relative, and the root is the empty string.
extension String {
  package var text: String { self }

  package var names: [String] { pieces("/") }

  package var fileExtension: String { fileName.cut(atLast: ".")?.after ?? "" }

  package static let root = ""

  package var isRoot: Bool { isEmpty }

  package var fileName: String { withBytes { String(utf8: $0.fileName) } }

  package var parentFolder: String {
    withBytes { String(utf8: UnsafeBufferPointer(rebasing: $0.dropLast($0.fileName.count + 1))) }
  }

  /// The file name without its extension.
  package var stem: String {
    withBytes { path in
      let name = path.fileName
      return String(utf8: UnsafeBufferPointer(rebasing: name.prefix(name.lastIndex(of: 46) ?? name.count)))
    }
  }

  package func appendingPath(_ path: String) -> String {
    if isEmpty || path.isEmpty { return self + path }
    return withBytes { folder in
      path.withBytes { rest in
        String(unsafeUninitializedCapacity: folder.count + 1 + rest.count) { joined in
          let start = joined.initialize(fromContentsOf: folder) + (folder.last == 47 ? 0 : 1)
          joined[start - 1] = 47
          return joined[start...].initialize(fromContentsOf: rest)
        }
      }
    }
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

extension UnsafeBufferPointer<UInt8> {
  fileprivate var fileName: Self { Self(rebasing: self[(lastIndex(of: 47).map { $0 + 1 } ?? 0)...]) }
}
