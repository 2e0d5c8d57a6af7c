import Basics

/// Patterns with the rules of `.gitignore`, in force in one folder and below.
final class IgnoreRules {
  private struct Rule {
    let glob: Glob
    /// It matches a name at any depth, not a path.
    let isFloating: Bool
    let isForFolders: Bool
    let isException: Bool
  }

  private let folder: String
  private let rules: [Rule]
  /// For each last byte of a name, the rules that can match it. Most names then meet none or few.
  private let rulesByLastByte: [[Int]]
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
    var byLastByte = [[Int]](repeating: [], count: 256)
    for (index, rule) in rules.enumerated() {
      for byte in rule.glob.lastByte.map({ $0...$0 }) ?? 0...255 { byLastByte[Int(byte)].append(index) }
    }
    (self.rules, rulesByLastByte) = (rules, byLastByte)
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
    let decisive = name.withBytes { name in
      rulesByLastByte[Int(name.last ?? 0)].first { index in
        guard isFolder || !rules[index].isForFolders else { return false }
        return rules[index].isFloating
          ? rules[index].glob.matches(name: name) : rules[index].glob.matches(path.relative(to: folder) ?? path)
      }
    }
    let verdict = decisive.map { !rules[$0].isException }
    return verdict ?? outer?.matches(path, name: name, isFolder: isFolder) ?? false
  }
}
