import Basics
import SwiftScan

/// An identifier or a string literal, as its FNV-1a hash. A workspace has a million of them, and a collision only adds an
/// edge.
struct Name: Hashable, Sendable, ExpressibleByStringLiteral {
  private static let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
  private static let prime: UInt64 = 0x100_0000_01B3

  static let initializer: Name = "init"

  private(set) var hash = Self.offsetBasis

  init() {}

  init(bytes: some Sequence<UInt8>) {
    for byte in bytes { add(UInt64(byte)) }
  }

  init(_ text: String) { self.init(bytes: text.utf8) }

  init(stringLiteral text: String) { self.init(text) }

  mutating func add(_ value: UInt64) { hash = (hash ^ value) &* Self.prime }

  func adding(_ value: UInt64) -> Name {
    var longer = self
    longer.add(value)
    return longer
  }
}

extension Outline {
  func hashedWord(_ index: Int) -> Name { withWord(index) { Name(bytes: $0) } }

  /// Changes with the code of `range`, and not with its comments, spacing or access control.
  func fingerprint(of range: Range<Int>, startingFrom start: Name) -> Name {
    var fingerprint = start
    var index = range.lowerBound
    while index < range.upperBound {
      if keyword(index) == .access {
        index = kind(index + 1) == .leftParen && spells(index + 2, "set") ? after(index + 1) : index + 1
        continue
      }
      if !isWideAccess(index) { fingerprint.add(hashedWord(index).hash) }
      index += 1
    }
    return fingerprint
  }

  /// `open` and `package` are also names.
  private func isWideAccess(_ index: Int) -> Bool {
    guard keyword(index) == .modifier, spells(index, "open") || spells(index, "package") else { return false }
    return !startsLine(index + 1) && (keyword(index + 1).isModifier || keyword(index + 1).introducesDeclaration)
  }
}
