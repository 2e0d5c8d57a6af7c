import Basics

/// The words that readers tell apart. A word after a dot, or in backticks, is never one.
package enum Keyword: UInt8, Sendable {
  case none
  case `class`, `struct`, `enum`, `protocol`, `extension`, `func`, `var`, `let`, `import`, `typealias`
  case `init`, `subscript`, `operator`, `static`, `case`, `default`
  case `if`, `else`, `guard`, `switch`, `for`, `in`, `while`, `where`, `catch`, `return`, `try`, `as`, `is`
  /// `private`, `public` and the like.
  case access
  case otherReserved
  /// `true`, `nil`, `self`: reserved, but an operand.
  case value
  // The rest are also valid as names.
  case actor, `await`
  /// `final`, `override` and the like.
  case modifier

  /// An expression may follow these, so a slash after one starts a regex.
  var precedesExpression: Bool { self != .none && rawValue < Keyword.value.rawValue }

  package var isReserved: Bool { self != .none && rawValue <= Keyword.value.rawValue }

  package var isModifier: Bool { self == .access || self == .modifier || self == .static || self == .class }

  package var introducesDeclaration: Bool {
    rawValue >= Keyword.class.rawValue && rawValue <= Keyword.subscript.rawValue
  }
}

/// A hash table over bytes, so that the lexer makes no string for a word.
struct KeywordTable: Sendable {
  static let shared = KeywordTable()

  private var slots: [(spelling: StaticString, keyword: Keyword)] = Array(repeating: ("", .none), count: 256)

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
      slot = (slot + 1) & 255
    }
    return .none
  }

  private mutating func add(_ spellings: [StaticString], as keyword: Keyword) {
    for spelling in spellings {
      let length = spelling.utf8CodeUnitCount
      var slot = Self.slot(first: spelling.utf8Start[0], last: spelling.utf8Start[length - 1], length: length)
      while slots[slot].keyword != .none { slot = (slot + 1) & 255 }
      slots[slot] = (spelling, keyword)
    }
  }

  private static func slot(first: UInt8, last: UInt8, length: Int) -> Int {
    (Int(first) &* 31 &+ Int(last) &* 7 &+ length &* 53) & 255
  }
}
