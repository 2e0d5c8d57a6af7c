import Basics

/// Patterns with the rules of `.gitignore`, in force in one folder and below.
final class IgnoreRules {
  private struct Rule {
    let glob: Glob
    /// It matches a name at any depth, not a path.
    let isFloating: Bool
    let isForFolders: Bool
    let isException: Bool

    init?(_ line: String) {
      let pattern = line.withoutPrefix("!") ?? line
      let body = pattern.withoutSuffix("/") ?? pattern
      guard !body.isEmpty else { return nil }
      let name = body.withoutPrefix("**/") ?? body
      isException = pattern != line
      isForFolders = body != pattern
      isFloating = !name.includes("/")
      if isFloating {
        glob = Glob(name)
      } else if let folder = body.withoutSuffix("/**") {
        // `a/**` is what lies inside `a`, so that `!a/b` can still bring a file back.
        glob = Glob(folder + "/*/**")
      } else {
        glob = Glob(body)
      }
    }
  }

  private static let everyByte = UInt8.min...UInt8.max

  private let folder: WorkspacePath
  /// The last pattern first, since it decides.
  private let rules: [Rule]
  /// For each last byte of a name, the rules that can match it. Most names then meet none or few.
  private let rulesByLastByte: [[Int]]
  private let outer: IgnoreRules?

  init(_ patterns: [String], folder: WorkspacePath = .root, outer: IgnoreRules? = nil) {
    self.folder = folder
    self.outer = outer
    rules = patterns.reversed().compactMap(Rule.init)
    var byLastByte = [[Int]](repeating: [], count: Self.everyByte.count)
    for (index, rule) in rules.enumerated() {
      let lastBytes = rule.glob.lastByte.map { $0...$0 } ?? Self.everyByte
      for byte in lastBytes { byLastByte[Int(byte)].append(index) }
    }
    rulesByLastByte = byLastByte
  }

  convenience init(gitignore bytes: [UInt8], folder: WorkspacePath, outer: IgnoreRules?) {
    let lines = plainUTF8(bytes).split(whereSeparator: \.isLineBreak)
    let patterns = lines.filter { $0.first != UInt8(ascii: "#") }.map(Self.withoutTrailingSpaces)
    self.init(patterns, folder: folder, outer: outer)
  }

  /// The last matching pattern of the innermost file decides.
  func matches(_ path: WorkspacePath, name: String, isFolder: Bool) -> Bool {
    if let index = firstRule(matching: path, name: name, isFolder: isFolder) { return !rules[index].isException }
    guard let outer else { return false }
    return outer.matches(path, name: name, isFolder: isFolder)
  }

  private func firstRule(matching path: WorkspacePath, name: String, isFolder: Bool) -> Int? {
    name.withBytes { name in
      rulesByLastByte[Int(name.last ?? 0)].first { index in
        if rules[index].isForFolders, !isFolder { return false }
        if rules[index].isFloating { return rules[index].glob.matches(name: name) }
        let inner = path.relative(to: folder) ?? path
        return rules[index].glob.matches(inner.text)
      }
    }
  }

  /// A backslash keeps the space after it.
  private static func withoutTrailingSpaces(_ line: ArraySlice<UInt8>) -> String {
    var line = line
    while line.last == UInt8(ascii: " "), line.dropLast().last != UInt8(ascii: "\\") { line.removeLast() }
    return String(utf8: line)
  }
}
