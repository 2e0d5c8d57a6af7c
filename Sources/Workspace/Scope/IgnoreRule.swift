import Basics

/// One pattern with the syntax of `.gitignore`.
struct IgnoreRule {
  let glob: Glob
  /// It matches a name at any depth, not a path.
  let isFloating: Bool
  let isForFolders: Bool
  let isException: Bool

  init?(_ line: [UInt8], ignoresCase: Bool) {
    let slash = UInt8(ascii: "/")
    var body = line
    isException = body.has("!", at: 0)
    if isException { body.removeFirst() }
    isForFolders = body.last == slash
    if isForFolders { body.removeLast() }
    let name = body.has("**/", at: 0) ? Array(body.dropFirst("**/".utf8.count)) : body
    isFloating = !name.contains(slash)
    if isFloating { body = name }
    // `a/**` is what lies inside `a`, so that `!a/b` can still bring a file back.
    if Self.endsInAnyDepth(body) { body += "/*".utf8 }
    if body.first == slash { body.removeFirst() }
    guard !body.isEmpty else { return nil }
    glob = Glob(bytes: body, isForLowercased: ignoresCase)
  }

  /// The rules in a file such as `.gitignore`, without those that can match nothing.
  static func all(in bytes: [UInt8], ignoresCase: Bool) -> [IgnoreRule] {
    let text = bytes.dropFirst(bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0)
    let lines = text.split(separator: UInt8(ascii: "\n")).filter { $0.first != UInt8(ascii: "#") }
    return lines.compactMap { IgnoreRule(pattern(in: $0), ignoresCase: ignoresCase) }.filter(\.glob.isWellFormed)
  }

  private static func pattern(in line: ArraySlice<UInt8>) -> [UInt8] {
    let text = line.last == UInt8(ascii: "\r") ? line.dropLast() : line
    let spaceCount = text.reversed().prefix { $0.isASCII(" ") }.count
    let pattern = text.dropLast(spaceCount)
    // A backslash keeps the space after it, unless it is itself escaped.
    let backslashCount = pattern.reversed().prefix { $0.isASCII("\\") }.count
    return Array(backslashCount.isMultiple(of: 2) ? pattern : text.prefix(pattern.count + 1))
  }

  private static func endsInAnyDepth(_ body: [UInt8]) -> Bool {
    let starCount = body.reversed().prefix { $0.isASCII("*") }.count
    return starCount > 1 && body.has("/", at: body.count - starCount - 1)
  }
}
