// Paths compare as strings do, so two Unicode forms of a name are one path, as on a Mac's disk. `==`, `<`, hashing,
// `isInside` and `relative(to:)` all agree on that. Between two ASCII strings, each is a comparison of bytes.

/// A path with `/`, relative to the root of a workspace. The root itself is the empty path.
@usableFromInline
package struct WorkspacePath: Hashable, Comparable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
  @usableFromInline package let text: String

  @inlinable package init(_ text: String) { self.text = text }

  @inlinable package init(stringLiteral text: String) { self.text = text }

  @inlinable package var description: String { text }

  @inlinable package static func == (left: Self, right: Self) -> Bool { left.text == right.text }

  @inlinable package static func < (left: Self, right: Self) -> Bool { left.text < right.text }

  @usableFromInline package func hash(into hasher: inout Hasher) { PathHash.combine(text, into: &hasher) }

  @inlinable package static var root: Self { "" }

  @inlinable package var isRoot: Bool { text.isEmpty }

  /// The root is its own parent.
  @usableFromInline package var parentFolder: Self { Self(PathText.folder(of: text)) }

  /// The folders above this path, innermost first and ending with the root.
  package var ancestors: [Self] {
    var folders: [Self] = []
    var path = self
    while !path.isRoot {
      path = path.parentFolder
      folders.append(path)
    }
    return folders
  }

  package var fileName: String { PathText.fileName(of: text) }

  /// The file name without its extension.
  package var stem: String { PathText.stem(of: text) }

  /// What follows the last dot of the file name. It is empty if there is no dot.
  package var fileExtension: String { PathText.fileExtension(of: text) }

  /// The names of its folders, and then its own.
  package var names: [String] { text.pieces("/") }

  /// Without `.`, `..` and doubled slashes. A relative path that climbs out keeps its leading `..`.
  package var normalizedPath: Self { Self(PathText.normalized(text)) }

  package func appendingPath(_ path: String) -> Self { Self(PathText.joined(text, path)) }

  package func appendingPath(_ path: WorkspacePath) -> Self { appendingPath(path.text) }

  /// Whether this is `folder`, or lies below it.
  package func isInside(_ folder: Self) -> Bool { PathText.start(of: text, below: folder.text) != nil }

  /// This path as seen from `folder`, or nil if it lies outside.
  package func relative(to folder: Self) -> WorkspacePath? {
    PathText.rest(of: text, below: folder.text).map { WorkspacePath($0) }
  }
}

/// A path on this machine's disk, from `/`.
@usableFromInline
package struct AbsolutePath: Hashable, Comparable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
  @usableFromInline package let text: String

  @inlinable package init(_ text: String) { self.text = text }

  @inlinable package init(stringLiteral text: String) { self.text = text }

  @inlinable package var description: String { text }

  @inlinable package static func == (left: Self, right: Self) -> Bool { left.text == right.text }

  @inlinable package static func < (left: Self, right: Self) -> Bool { left.text < right.text }

  @usableFromInline package func hash(into hasher: inout Hasher) { PathHash.combine(text, into: &hasher) }

  @inlinable package static var root: Self { "/" }

  @inlinable package var isRoot: Bool { text == "/" }

  /// The root is its own parent, and that of any text without a folder, so every walk upwards ends.
  package var parentFolder: Self {
    let folder = PathText.folder(of: text)
    return folder.isEmpty ? .root : Self(folder)
  }

  /// The folders above this path, innermost first and ending with the root.
  package var ancestors: [Self] {
    var folders: [Self] = []
    var path = self
    while !path.isRoot {
      path = path.parentFolder
      folders.append(path)
    }
    return folders
  }

  package var fileName: String { PathText.fileName(of: text) }

  /// The file name without its extension.
  package var stem: String { PathText.stem(of: text) }

  /// What follows the last dot of the file name. It is empty if there is no dot.
  package var fileExtension: String { PathText.fileExtension(of: text) }

  /// The names of its folders, and then its own.
  package var names: [String] { text.pieces("/") }

  /// Without `.`, `..` and doubled slashes. A relative path that climbs out keeps its leading `..`.
  package var normalizedPath: Self { Self(PathText.normalized(text)) }

  package func appendingPath(_ path: String) -> Self { Self(PathText.joined(text, path)) }

  package func appendingPath(_ path: WorkspacePath) -> Self { appendingPath(path.text) }

  /// Whether this is `folder`, or lies below it.
  package func isInside(_ folder: Self) -> Bool { PathText.start(of: text, below: folder.text) != nil }

  /// This path as seen from `folder`, or nil if it lies outside.
  package func relative(to folder: Self) -> WorkspacePath? {
    PathText.rest(of: text, below: folder.text).map { WorkspacePath($0) }
  }
}
