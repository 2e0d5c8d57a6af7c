import Basics
import SourceModel
import SwiftScan

/// The declarations of one Swift file or nib, each with the names that it uses.
package final class SymbolFacts: Sendable {
  /// What other files can depend on.
  struct Interface: Equatable, Sendable {
    var scopes: [TypeScope] = []
    var symbols: [Symbol] = []
    var importsTestFramework = false
  }

  let interface: Interface
  /// One for each symbol.
  let bodies: [SymbolBody]
  /// It implements a macro or a build plugin, and so writes code that is not read.
  let generatesCode: Bool
  /// A string or a comment is never closed, so what follows is not among the symbols.
  let isCutOff: Bool
  let imports: Set<String>

  init(
    _ interface: Interface, bodies: [SymbolBody], generatesCode: Bool = false, isCutOff: Bool = false,
    imports: Set<String> = []
  ) {
    self.interface = interface
    self.bodies = bodies
    self.generatesCode = generatesCode
    self.isCutOff = isCutOff
    self.imports = imports
  }

  @Sendable package static func extract(at path: WorkspacePath, from file: Document) -> SymbolFacts? {
    guard file.isSwift else { return SymbolFacts(nib: file.bytes, at: path) }
    return file.outline.map { SymbolReader($0, at: path).facts }
  }

  /// The symbols whose code overlaps these tokens.
  func slots(touching tokens: Range<Int>) -> [Int] {
    let first = bodies.partitionPoint { $0.tokens.upperBound > tokens.lowerBound }
    let touching = bodies[first...].prefix { $0.tokens.lowerBound < tokens.upperBound }
    return touching.indices.filter { !bodies[$0].tokens.isEmpty }
  }

  /// Such as `Cart.Row.body`.
  func fullName(of slot: Int) -> String { interface.fullName(of: interface.symbols[slot]) }
}

extension SymbolFacts.Interface {
  func fullName(of symbol: Symbol) -> String {
    if let opened = symbol.opened { return scopes[Int(opened)].name }
    guard let scope = symbol.scope else { return symbol.text }
    return scopes[Int(scope)].name + "." + symbol.text
  }
}
