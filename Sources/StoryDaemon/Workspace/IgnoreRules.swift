import Basics

/// Patterns with the rules of `.gitignore`, in force in one folder and below.
final class IgnoreRules: Sendable {
  private struct Rule {
    let glob: Glob
    /// It matches a name at any depth, not a path.
    let isFloating: Bool
    let isForFolders: Bool
    let isException: Bool
    /// The byte that a name must end in, if only one will do.
    let lastByte: UInt8?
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
        isException: pattern != line, lastByte: path.utf8.last.flatMap { $0.isLetter || $0.isDigit ? $0 : nil })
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
    let verdict: Bool? = name.withBytes { name in
      let relative = path.relative(to: folder) ?? path
      // Indexes, because a copy of each rule would count references for every file of the workspace.
      for index in rules.indices
      where rules[index].lastByte ?? name.last == name.last && (isFolder || !rules[index].isForFolders) {
        let isMatch =
          rules[index].isFloating ? rules[index].glob.matches(name: name) : rules[index].glob.matches(relative)
        if isMatch { return !rules[index].isException }
      }
      return nil
    }
    return verdict ?? outer?.matches(path, name: name, isFolder: isFolder) ?? false
  }
}
