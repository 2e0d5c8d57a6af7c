import Basics

// Finding a name inside a longer one.
extension String {
  var startsWithLetterOrDigit: Bool { unicodeScalars.first.map(Sanitizer.isLetterOrDigit) == true }

  /// Cuts this around each place where `part` stands.
  func cuts(around part: String) -> [(before: String, after: String)] {
    guard !part.isEmpty, includes(part) else { return [] }
    let bytes = Array(utf8)
    return bytes.indices.filter { bytes[$0...].starts(with: part.utf8) }.map { start in
      (String(utf8: bytes[..<start]), String(utf8: bytes[(start + part.utf8.count)...]))
    }
  }

  /// Cuts this around the first place where `word` stands with no letter or digit beside it.
  func cut(aroundWord word: String) -> (before: String, after: String)? {
    // A disk may have kept the name in another case or Unicode form.
    let exact = cuts(around: word).first { cut in
      cut.before.unicodeScalars.last.map(Sanitizer.isLetterOrDigit) != true && !cut.after.startsWithLetterOrDigit
    }
    guard exact == nil, !word.isEmpty, let rest = withoutDiskPrefix(word) else { return exact }
    return rest.startsWithLetterOrDigit ? nil : ("", rest)
  }

  /// Nil if the word does not occur.
  func replacingWord(_ word: String, with replacement: String, everywhere: Bool) -> String? {
    guard let (before, after) = cut(aroundWord: word) else { return nil }
    let rest = everywhere ? after.replacingWord(word, with: replacement, everywhere: true) : nil
    return before + replacement + (rest ?? after)
  }
}
