import Basics

/// Reads one file in the syntax of git-config(1). A line that makes no sense is passed over.
struct GitConfigParser {
  struct Variable: Equatable {
    /// In small letters, like `name`.
    var section = ""
    var subsection = ""
    var name = ""
    /// Nil for a name that stands alone, which means true.
    var value: String?
  }

  private let bytes: [UInt8]
  private var offset = 0
  private var variable = Variable()

  static func variables(in bytes: [UInt8]) -> [Variable] {
    var parser = GitConfigParser(bytes)
    return parser.readAll()
  }

  private init(_ bytes: [UInt8]) { self.bytes = plainUTF8(bytes) }

  private mutating func readAll() -> [Variable] {
    var variables: [Variable] = []
    while let byte = bytes[safe: offset] {
      if byte.isSpaceOrControl {
        offset += 1
      } else if byte.isASCII("[") {
        readHeader()
      } else if byte.isLetter {
        variable.name = readWord()
        variable.value = readValue()
        variables.append(variable)
      } else {
        offset = bytes.lineEnd(from: offset)
      }
    }
    return variables
  }

  /// `[section]` or `[section "subsection"]`.
  private mutating func readHeader() {
    offset += 1
    variable.section = readWord()
    var subsection: [UInt8] = []
    if skip("\"") {
      while let byte = nextInLine(), !byte.isASCII("\"") {
        subsection.append(byte.isASCII("\\") ? nextInLine() ?? byte : byte)
      }
    }
    variable.subsection = String(utf8: subsection)
    if !skip("]") { variable.section = "" }
  }

  /// Also skips the blanks after it.
  private mutating func readWord() -> String {
    let word = bytes[offset...].prefix { $0.isLetter || $0.isDigit || $0.isASCII("-") || $0.isASCII(".") }
    offset += word.count
    while bytes[safe: offset]?.isBlank == true { offset += 1 }
    return String(utf8: word).lowercased()
  }

  private mutating func readValue() -> String? {
    guard skip("=") else { return nil }
    var value: [UInt8] = []
    var lengthWithoutBlanks = 0
    var isQuoted = false
    while let byte = nextInLine() {
      switch byte.scalar {
      case "\"": isQuoted.toggle()
      case "\\": value += readEscape()
      case "#" where !isQuoted, ";" where !isQuoted:
        offset = bytes.lineEnd(from: offset)
        continue
      case " " where !isQuoted, "\t" where !isQuoted:
        if !value.isEmpty { value.append(byte) }
        continue
      default: value.append(byte)
      }
      lengthWithoutBlanks = value.count
    }
    return String(utf8: value.prefix(lengthWithoutBlanks))
  }

  private mutating func readEscape() -> [UInt8] {
    guard let byte = nextInLine() else {
      // The value goes on in the next line.
      offset = min(bytes.count, bytes.afterLineBreak(at: offset))
      return []
    }
    switch byte.scalar {
    case "n": return [UInt8(ascii: "\n")]
    case "t": return [UInt8(ascii: "\t")]
    default: return [byte]
    }
  }

  private mutating func nextInLine() -> UInt8? {
    guard let byte = bytes[safe: offset], !byte.isLineBreak else { return nil }
    offset += 1
    return byte
  }

  private mutating func skip(_ mark: Unicode.Scalar) -> Bool {
    guard bytes[safe: offset]?.isASCII(mark) == true else { return false }
    offset += 1
    return true
  }
}
