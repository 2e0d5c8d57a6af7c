import Basics

extension String {
  /// As one word of a POSIX shell.
  var shellQuoted: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_.,/".utf8.contains($0) }
    if isPlain && !isEmpty { return self }
    return "'" + replacingAll("'", with: "'\\''") + "'"
  }
}
