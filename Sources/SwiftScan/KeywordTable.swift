import Basics

/// A hash table over bytes, so that the lexer makes no string for a word.
struct KeywordTable: Sendable {
  static let shared = KeywordTable()

  /// A free slot holds `Keyword.none`.
  private struct Slot {
    let spelling: StaticString
    let keyword: Keyword
  }

  /// A power of two, and over three times the number of keywords, so that most words meet a free slot at once.
  private static var slotCount: Int { 256 }

  private var slots = Array(repeating: Slot(spelling: "", keyword: .none), count: slotCount)

  private init() {
    let single: [(StaticString, Keyword)] = [
      ("class", .class), ("struct", .struct), ("enum", .enum), ("protocol", .protocol), ("extension", .extension),
      ("func", .func), ("var", .var), ("let", .let), ("import", .import), ("typealias", .typealias), ("init", .`init`),
      ("subscript", .subscript), ("operator", .operator), ("static", .static), ("case", .case), ("default", .default),
      ("if", .if), ("else", .else), ("guard", .guard), ("switch", .switch), ("for", .for), ("in", .in),
      ("while", .while), ("where", .where), ("catch", .catch), ("return", .return), ("try", .try), ("as", .as),
      ("is", .is), ("actor", .actor), ("await", .await),
    ]
    for (spelling, keyword) in single { add([spelling], as: keyword) }
    add(["private", "fileprivate", "internal", "public"], as: .access)
    add(["true", "false", "nil", "self", "Self", "super", "Any"], as: .value)
    add(
      [
        "associatedtype", "break", "continue", "defer", "deinit", "do", "fallthrough", "inout", "precedencegroup",
        "repeat", "rethrows", "throw", "throws",
      ], as: .otherReserved)
    add(
      [
        "convenience", "dynamic", "final", "indirect", "lazy", "mutating", "nonisolated", "nonmutating", "open",
        "override", "package", "required", "unowned", "weak",
      ], as: .modifier)
  }

  @inline(__always)
  func keyword(in bytes: [UInt8], start: Int, end: Int) -> Keyword {
    var slot = Self.slot(first: bytes[start], last: bytes[end - 1], length: end - start)
    while slots[slot].keyword != .none {
      let spelling = slots[slot].spelling
      if spelling.utf8CodeUnitCount == end - start, bytes.has(spelling, at: start) { return slots[slot].keyword }
      slot = Self.wrapped(slot + 1)
    }
    return .none
  }

  private mutating func add(_ spellings: [StaticString], as keyword: Keyword) {
    for spelling in spellings {
      let length = spelling.utf8CodeUnitCount
      var slot = Self.slot(first: spelling.utf8Start[0], last: spelling.utf8Start[length - 1], length: length)
      while slots[slot].keyword != .none { slot = Self.wrapped(slot + 1) }
      slots[slot] = Slot(spelling: spelling, keyword: keyword)
    }
  }

  /// Where the search for a word starts. The factors are small primes that spread the keywords.
  private static func slot(first: UInt8, last: UInt8, length: Int) -> Int {
    wrapped(Int(first) &* 31 &+ Int(last) &* 7 &+ length &* 53)
  }

  @inline(__always)
  private static func wrapped(_ slot: Int) -> Int { slot & (slotCount - 1) }
}
