import Basics

/// Patterns with the rules of `.gitignore`, in force in one folder and below.
final class IgnoreRules: Sendable {
  private struct Rule {
    let glob: Glob
    /// It matches a name at any depth, not a path.
    let isFloating: Bool
    let isForFolders: Bool
    let isException: Bool
  }

  private let folder: String
  private let rules: [Rule]
  /// For each last byte of a file's name, the rules that can match it. Most files then meet none or few.
  private let fileRules: [[Int]]
  private let outer: IgnoreRules?

  init(_ patterns: [String], folder: String = "", outer: IgnoreRules? = nil) {
    (self.folder, self.outer) = (folder, outer)
    let rules = patterns.reversed().compactMap { line -> Rule? in
      let pattern = line.withoutPrefix("!") ?? line
      let body = pattern.withoutSuffix("/") ?? pattern
      guard !body.isEmpty else { return nil }
      let name = body.withoutPrefix("**/") ?? body
      let isFloating = !name.includes("/")
      // `a/**` is what lies inside `a`, so that `!a/b` can still bring a file back.
      let path = body.withoutSuffix("/**").map { $0 + "/*/**" } ?? body
      return Rule(
        glob: Glob(isFloating ? name : path), isFloating: isFloating, isForFolders: body != pattern,
        isException: pattern != line)
    }
    var fileRules = [[Int]](repeating: [], count: 256)
    for (index, rule) in rules.enumerated() where !rule.isForFolders {
      for byte in rule.glob.lastByte.map({ $0...$0 }) ?? 0...255 { fileRules[Int(byte)].append(index) }
    }
    (self.rules, self.fileRules) = (rules, fileRules)
  }

  convenience init(gitignore bytes: [UInt8], folder: String, outer: IgnoreRules?) {
    let lines = plainUTF8(bytes).split(whereSeparator: \.isLineBreak).filter { $0.first?.isASCII("#") == false }
    let patterns = lines.map { line in
      var line = line
      while line.last == 32, line.dropLast().last?.isASCII("\\") != true { line.removeLast() }
      return String(utf8: line)
    }
    self.init(patterns, folder: folder, outer: outer)
  }

  /// The last matching pattern of the innermost file decides.
  func matches(_ path: String, name: String, isFolder: Bool) -> Bool {
    let candidates = isFolder ? Array(rules.indices) : fileRules[Int(name.utf8.last ?? 0)]
    let relative = candidates.isEmpty ? path : path.relative(to: folder) ?? path
    let decisive = name.withBytes { name in
      candidates.first { rules[$0].isFloating ? rules[$0].glob.matches(name: name) : rules[$0].glob.matches(relative) }
    }
    let verdict = decisive.map { !rules[$0].isException }
    return verdict ?? outer?.matches(path, name: name, isFolder: isFolder) ?? false
  }
}
