import Basics

extension Lexer {
  /// Also lexes the placeholders and bare regexes that start with an operator's character.
  mutating func lexOperator() -> Token.Kind {
    if let end = endOfPlaceholder(at: offset) {
      offset = end
      return .placeholder
    }
    let run = offset..<endOfOperatorRun()
    if let end = endOfRegex(startingIn: run) {
      offset = end
      return .regex
    }
    offset = run.upperBound
    return .operator
  }

  private func endOfOperatorRun() -> Int {
    // Only an operator that starts with a dot may hold others.
    let allowsDots = bytes[offset].isASCII(".")
    var end = offset
    while end < bytes.count {
      let byte = bytes[end]
      if end > offset, bytes.opensComment(end) || endOfPlaceholder(at: end) != nil { break }
      if byte.isOperator || (allowsDots && byte.isASCII(".")) {
        end += 1
      } else if !byte.isASCII, let next = bytes.endOfWideCharacter(at: end, continuing: .operator) {
        end = next
      } else {
        break
      }
    }
    return end
  }

  /// The end of an editor's `<#placeholder#>`.
  private func endOfPlaceholder(at start: Int) -> Int? {
    guard bytes.has("<#", at: start) else { return nil }
    var end = start + 2
    while end < bytes.count, !bytes[end].isLineBreak, !bytes.has("<#", at: end) {
      if bytes.has("#>", at: end) { return end + 2 }
      end += 1
    }
    return nil
  }
}
