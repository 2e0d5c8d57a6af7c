/// One piece of a glob.
enum GlobElement: Equatable, Sendable {
  case byte(UInt8)
  case anyByte
  case star
  /// For each byte, whether the brackets accept it.
  case oneOf([Bool])

  static let slash = GlobElement.byte(UInt8(ascii: "/"))

  var plainByte: UInt8? {
    guard case .byte(let byte) = self else { return nil }
    return byte
  }

  func accepts(_ byte: UInt8) -> Bool {
    switch self {
    case .byte(let own): own == byte
    case .anyByte, .star: true
    case .oneOf(let table): table[Int(byte)]
    }
  }
}

/// Reads a pattern as Git does.
struct GlobSyntax {
  /// Far above any real one. Without a limit, a line of `[:` would take quadratic time.
  private static let longestClassName = 64

  private(set) var elements: [GlobElement] = []
  /// False after a bracket that is not closed, an unknown class or a last backslash. These then stand for themselves.
  private(set) var isWellFormed = true

  private let pattern: [UInt8]
  private let isForLowercased: Bool
  private var offset = 0

  /// A pattern that ignores case is read for names in small letters. Like Git, this leaves a capital as it is where it
  /// is escaped or stands alone in brackets, so that it matches nothing.
  init(_ pattern: [UInt8], isForLowercased: Bool) {
    self.pattern = pattern
    self.isForLowercased = isForLowercased
    while let byte = next() {
      let element = element(startingWith: byte)
      elements.append(element)
    }
  }

  private mutating func next() -> UInt8? {
    guard let byte = pattern[safe: offset] else { return nil }
    offset += 1
    return byte
  }

  private mutating func element(startingWith byte: UInt8) -> GlobElement {
    let start = offset
    switch byte.scalar {
    case "*": return .star
    case "?": return .anyByte
    case "\\": if let escaped = next() { return .byte(escaped) }
    case "[": if isWellFormed, let table = brackets() { return .oneOf(table) }
    default: return .byte(isForLowercased ? byte.lowercased : byte)
    }
    isWellFormed = false
    offset = start
    return .byte(byte)
  }

  // MARK: Brackets

  private mutating func brackets() -> [Bool]? {
    let isNegated = pattern.has("!", at: offset) || pattern.has("^", at: offset)
    if isNegated { offset += 1 }
    var table = [Bool](repeating: isNegated, count: Int(UInt8.max) + 1)
    // The first member may itself be `]`.
    repeat {
      guard let members = nextMembers() else { return nil }
      for member in members { table[Int(member)] = !isNegated }
    } while !pattern.has("]", at: offset)
    offset += 1
    return table
  }

  /// A single byte, a range such as `a-z`, or a class such as `[:digit:]`.
  private mutating func nextMembers() -> [UInt8]? {
    if let name = nextClassName() { return Self.members(ofClass: name).map(folded) }
    guard let low = nextUnescaped() else { return nil }
    guard pattern.has("-", at: offset), !pattern.has("]", at: offset + 1) else { return [low] }
    offset += 1
    guard let high = nextUnescaped() else { return nil }
    return low <= high ? folded(Array(low...high)) : [low]
  }

  private mutating func nextUnescaped() -> UInt8? {
    if pattern.has("\\", at: offset) { offset += 1 }
    return next()
  }

  private mutating func nextClassName() -> String? {
    guard pattern.has("[:", at: offset) else { return nil }
    let start = offset + 2
    guard let close = pattern[start...].prefix(Self.longestClassName).firstIndex(of: UInt8(ascii: "]")) else {
      return nil
    }
    guard close > start, pattern.has(":", at: close - 1) else { return nil }
    offset = close + 1
    return String(utf8: pattern[start..<close - 1])
  }

  private func folded(_ members: [UInt8]) -> [UInt8] { isForLowercased ? members.map(\.lowercased) : members }

  private static func members(ofClass name: String) -> [UInt8]? {
    let ascii = (UInt8.min...UInt8.max).filter { $0.isASCII }
    let visible = Array(UInt8(ascii: "!")...UInt8(ascii: "~"))
    switch name {
    case "alnum": return ascii.filter { $0.isLetter || $0.isDigit }
    case "alpha": return ascii.filter(\.isLetter)
    case "blank": return ascii.filter(\.isBlank)
    case "cntrl": return ascii.filter { !visible.contains($0) && !$0.isASCII(" ") }
    case "digit": return ascii.filter(\.isDigit)
    case "graph": return visible
    case "lower": return ascii.filter(\.isLowercase)
    case "print": return visible + [UInt8(ascii: " ")]
    case "punct": return visible.filter { !$0.isLetter && !$0.isDigit }
    case "space": return ascii.filter { $0.isBlank || $0.isLineBreak }
    case "upper": return ascii.filter(\.isUppercase)
    case "xdigit": return Array("0123456789abcdefABCDEF".utf8)
    default: return nil
    }
  }
}
