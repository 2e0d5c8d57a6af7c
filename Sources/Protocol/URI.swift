package enum URI {
  package static func file(_ path: String) -> String { "file://" + escaped(path) }

  /// The decoded path of a `file:` URI. Clients escape differently, so documents are keyed by this.
  package static func path(of uri: String) -> String? {
    guard uri.prefix(5).lowercased() == "file:" else { return nil }
    var rest = Array(uri.utf8.dropFirst(5))[...]
    if rest.starts(with: "//".utf8) { rest = rest.dropFirst(2).drop { $0 != 47 } }
    guard rest.first == 47 else { return nil }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(rest.count)
    while let byte = rest.popFirst() {
      if byte == 37, rest.count >= 2, rest.first ?? 0 >= 48,
        let value = UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16)
      {
        bytes.append(value)
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return bytes.contains(0) ? nil : String(decoding: bytes, as: UTF8.self)
  }

  /// Percent-encodes all but `/` and the unreserved characters, which is safe in URLs and in Markdown.
  package static func escaped(_ path: String) -> String {
    let isKept = { (byte: UInt8) in (byte | 32) &- 97 < 26 || byte &- 45 < 13 || byte == 95 || byte == 126 }
    var path = path
    if path.withUTF8({ $0.allSatisfy(isKept) }) { return path }
    let digit = { (value: UInt8) in value < 10 ? 48 + value : 55 + value }
    return String(
      decoding: path.utf8.flatMap { isKept($0) ? [$0] : [37, digit($0 >> 4), digit($0 & 15)] }, as: UTF8.self)
  }
}
