/// The work on bytes that both kinds of path share.
enum PathText {
  private typealias Bytes = UnsafeBufferPointer<UInt8>

  static func fileName(of path: String) -> String { path.withBytes { String(utf8: lastName(in: $0)) } }

  /// All before the last slash.
  static func folder(of path: String) -> String {
    path.withBytes { String(utf8: Bytes(rebasing: $0.dropLast(lastName(in: $0).count + 1))) }
  }

  static func stem(of path: String) -> String {
    path.withBytes { bytes in
      let name = lastName(in: bytes)
      let end = name.lastIndex(of: UInt8(ascii: ".")) ?? name.count
      return String(utf8: Bytes(rebasing: name.prefix(end)))
    }
  }

  static func fileExtension(of path: String) -> String {
    path.withBytes { bytes in
      let name = lastName(in: bytes)
      guard let dot = name.lastIndex(of: UInt8(ascii: ".")) else { return "" }
      return String(utf8: Bytes(rebasing: name[(dot + 1)...]))
    }
  }

  static func joined(_ folder: String, _ path: String) -> String {
    if folder.isEmpty || path.isEmpty { return folder + path }
    return folder.withBytes { folder in
      path.withBytes { rest in
        String(unsafeUninitializedCapacity: folder.count + 1 + rest.count) { joined in
          var end = joined.initialize(fromContentsOf: folder)
          if folder.last != UInt8(ascii: "/") {
            joined[end] = UInt8(ascii: "/")
            end += 1
          }
          return joined[end...].initialize(fromContentsOf: rest)
        }
      }
    }
  }

  static func normalized(_ path: String) -> String {
    let isAbsolute = path.utf8.first == UInt8(ascii: "/")
    var kept: [String] = []
    for piece in path.pieces("/") where piece != "." {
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

  /// What follows `folder` and its slash, or nil if `path` lies outside.
  static func rest(of path: String, below folder: String) -> String? {
    if folder.isEmpty { return path }
    guard let start = start(of: path, below: folder) else { return nil }
    return path.withBytes { String(utf8: Bytes(rebasing: $0[start...])) }
  }

  /// The offset of what follows `folder` and its slash, or nil if `path` lies outside.
  static func start(of path: String, below folder: String) -> Int? {
    if folder.isEmpty { return 0 }
    if folder == "/" { return path.utf8.first == UInt8(ascii: "/") ? 1 : nil }
    return path.withBytes { path in
      guard let end = folder.withBytes({ end(of: $0, in: path) }) else { return nil }
      if end == path.count { return end }
      return path[end].isASCII("/") ? end + 1 : nil
    }
  }

  /// Where `folder` ends in `path`, if that starts with it.
  private static func end(of folder: Bytes, in path: Bytes) -> Int? {
    let same = path.sharedByteCount(with: folder)
    if same == folder.count { return same }
    if same == path.count { return nil }
    // Texts that part at two ASCII characters differ in every Unicode form.
    if path[same].isASCII, folder[same].isASCII { return nil }
    return end(ofAnotherFormOf: folder, in: path)
  }

  /// The forms of a text differ in length, but have the same slashes.
  private static func end(ofAnotherFormOf folder: Bytes, in path: Bytes) -> Int? {
    let folderSlashes = folder.count { $0.isASCII("/") }
    let slashOffsets = path.indices.filter { path[$0].isASCII("/") }
    let end = slashOffsets[safe: folderSlashes] ?? path.count
    return String(utf8: Bytes(rebasing: path[..<end])) == String(utf8: folder) ? end : nil
  }

  private static func lastName(in path: Bytes) -> Bytes {
    guard let slash = path.lastIndex(of: UInt8(ascii: "/")) else { return path }
    return Bytes(rebasing: path[(slash + 1)...])
  }
}
