/// The words that readers tell apart. A word after a dot, or in backticks, is never one.
@usableFromInline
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
  var precedesExpression: Bool { isReserved && self != .value }

  /// Whether the word needs backticks to be a name.
  package var isReserved: Bool {
    switch self {
    case .none, .actor, .await, .modifier: false
    default: true
    }
  }

  package var isModifier: Bool {
    switch self {
    case .access, .modifier, .static, .class: true
    default: false
    }
  }

  /// Not so `actor`, which may as well be a variable.
  package var introducesDeclaration: Bool {
    switch self {
    case .class, .struct, .enum, .protocol, .extension, .typealias: true
    case .func, .var, .let, .`init`, .subscript, .import: true
    default: false
    }
  }

  /// Whether the word belongs to the start of a declaration, and can never be a name.
  var startsDeclaration: Bool { introducesDeclaration || self == .static || self == .access }
}
