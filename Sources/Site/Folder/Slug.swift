import Basics

/// File systems limit the length of a name, so only this many bytes of one are read.
private let longestSlug = 60
/// Enough hex digits that two names in one catalog will not share them.
private let hashLength = 10

/// A name for a file or an anchor that depends on nothing else, so links last, and that no file system folds into
/// another's. `ProductCard` gives `product-card`; a name that could not be spelt back from that gets a hash too.
func slug(_ name: String) -> String {
  let words = lowercasedWords(of: name)
  let speltBack = words.map(\.firstUppercased).joined()
  guard !words.isEmpty, speltBack.utf8.elementsEqual(name.utf8) else { return slug(name, keptApartBy: name) }
  return words.joined(separator: "-")
}

/// A slug that ends with a hash of `key`.
func slug(_ name: String, keptApartBy key: String) -> String {
  let words = lowercasedWords(of: name)
  let readable = words.isEmpty ? "x" : words.joined(separator: "-")
  return "\(readable)--\(fingerprint(key.utf8).suffix(hashLength))"
}

func isSlug(_ name: String) -> Bool {
  !name.isEmpty && name.utf8.allSatisfy { $0.isDigit || $0.isASCII("-") || $0.isLetter && !$0.isUppercase }
}

func isHashedSlug(_ name: String) -> Bool {
  guard isSlug(name), let hash = name.cut(atLast: "--")?.after else { return false }
  return hash.count == hashLength && hash.allSatisfy(\.isHexDigit)
}

/// The runs of ASCII letters and digits, also cut where capitals begin.
private func lowercasedWords(of name: String) -> [String] {
  var words: [[UInt8]] = []
  var previous = UInt8(ascii: " ")
  for byte in name.utf8.prefix(longestSlug) {
    defer { previous = byte }
    guard byte.isLetter || byte.isDigit else { continue }
    let followsGap = !previous.isLetter && !previous.isDigit
    let beginsCapitals = byte.isUppercase && !previous.isUppercase
    if followsGap || beginsCapitals { words.append([]) }
    words[words.count - 1].append(byte.lowercased)
  }
  return words.map { String(utf8: $0) }
}
