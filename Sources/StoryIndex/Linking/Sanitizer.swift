import Basics

/// How each tool makes a file name of a story's name. None can be reversed.
package enum Sanitizer {
  /// Each run of non-word characters becomes one `-`, and none is left at either end.
  package static func snapshotTesting(_ text: String) -> String {
    // Most names are one plain word already.
    text.withBytes { bytes in bytes.allSatisfy { isASCIIWord($0) } }
      ? text : joinWords(of: text, with: "-", isKept: isWord)
  }

  /// Each whitespace or punctuation character becomes `_`.
  package static func snapshotTestCase(_ text: String) -> String {
    replace(in: text) { $0.properties.isWhitespace || punctuation.contains($0.properties.generalCategory) }
  }

  /// Each character that is not an ASCII letter, a digit or `_` becomes `_`. With `collapsing`, each run of them does.
  static func nimble(_ text: String, collapsing: Bool) -> String {
    let isKept = { (scalar: Unicode.Scalar) in scalar.isASCII && isWord(scalar) }
    return collapsing ? joinWords(of: text, with: "_", isKept: isKept) : replace(in: text) { !isKept($0) }
  }

  static func playbook(_ text: String) -> String {
    replace(in: text) {
      ".:/".unicodeScalars.contains($0) || $0.properties.isWhitespace
        || [.control, .format, .unassigned].contains($0.properties.generalCategory)
    }
  }

  static func emerge(_ text: String) -> String {
    let isTrimmed = { (scalar: Unicode.Scalar) in scalar == "." || scalar == "-" || scalar == "_" }
    var scalars = Array(
      joinWords(of: text, with: "_") { isWord($0) || $0.properties.numericType != nil || isTrimmed($0) }.unicodeScalars
        .drop(while: isTrimmed))
    while let last = scalars.last, isTrimmed(last) { scalars.removeLast() }
    return String(String.UnicodeScalarView(scalars)).nonEmpty ?? "snapshot"
  }

  /// Letters, digits and `_` alone.
  static func identifier(_ text: String) -> String { joinWords(of: text, with: nil, isKept: isWord) }

  /// What is left of a name under any of these rules, for schemes whose rule is not known.
  static func folded(_ text: String) -> String {
    joinWords(of: text.diskKey, with: nil, isKept: isLetterOrDigit)
  }

  /// The words of a name in small letters, with `-` between them. Every tool keeps these, whatever it puts between.
  static func words(_ text: String) -> String { joinWords(of: text.diskKey, with: "-", isKept: isLetterOrDigit) }

  static func isLetterOrDigit(_ scalar: Unicode.Scalar) -> Bool { scalar != "_" && isWord(scalar) }

  private static let punctuation: Set<Unicode.GeneralCategory> = [
    .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
    .finalPunctuation, .otherPunctuation,
  ]

  /// `\w` as ICU defines it.
  @inline(__always)
  private static func isWord(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isASCII ? isASCIIWord(UInt8(truncatingIfNeeded: scalar.value)) : isWideWord(scalar)
  }

  private static func isASCIIWord(_ byte: UInt8) -> Bool { byte.isLetter || byte.isDigit || byte.isASCII("_") }

  private static func isWideWord(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.isAlphabetic || scalar.properties.isJoinControl
      || [.nonspacingMark, .spacingMark, .enclosingMark, .decimalNumber, .connectorPunctuation]
        .contains(scalar.properties.generalCategory)
  }

  /// The separator is ASCII and stands for at least one byte, so the text never grows.
  @inline(__always)
  private static func joinWords(
    of text: String, with separator: Unicode.Scalar?, isKept: (Unicode.Scalar) -> Bool
  ) -> String {
    String(unsafeUninitializedCapacity: text.utf8.count) { joined in
      var count = 0
      func append(_ byte: UInt8) {
        joined[count] = byte
        count += 1
      }
      var isInGap = false
      @inline(__always) func take(_ scalar: Unicode.Scalar) {
        guard isKept(scalar) else {
          isInGap = count > 0
          return
        }
        if isInGap, let separator { append(UInt8(ascii: separator)) }
        UTF8.encode(scalar, into: append)
        isInGap = false
      }
      if text.isASCII {
        text.withBytes { for byte in $0 { take(byte.scalar) } }
      } else {
        text.unicodeScalars.forEach(take)
      }
      return count
    }
  }

  private static func replace(in text: String, where isReplaced: (Unicode.Scalar) -> Bool) -> String {
    String(String.UnicodeScalarView(text.unicodeScalars.map { isReplaced($0) ? "_" : $0 }))
  }
}
