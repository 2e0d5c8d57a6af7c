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
  private let outer: IgnoreRules?

  init(_ patterns: [String], folder: String = "", outer: IgnoreRules? = nil) {
    (self.folder, self.outer) = (folder, outer)
    rules = patterns.reversed().compactMap { line in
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
    name.withBytes { name in
      for level in sequence(first: self, next: \.outer) where !level.rules.isEmpty {
        let relative = path.relative(to: level.folder) ?? path
        for rule in level.rules where isFolder || !rule.isForFolders {
          if rule.isFloating ? rule.glob.matches(name: name) : rule.glob.matches(relative) { return !rule.isException }
        }
      }
      return false
    }
  }
}
