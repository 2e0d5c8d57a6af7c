import Basics

/// `#if` and its companions.
package enum Directive {
  case `if`, elseif, `else`, endif

  init?(_ token: Token, in bytes: [UInt8]) {
    guard token.kind == .poundWord else { return nil }
    if token.spells("#if", in: bytes) {
      self = .if
    } else if token.spells("#elseif", in: bytes) {
      self = .elseif
    } else if token.spells("#else", in: bytes) {
      self = .else
    } else if token.spells("#endif", in: bytes) {
      self = .endif
    } else {
      return nil
    }
  }
}
