import SwiftScan

/// A declaration as other code sees it. It holds no code and no position, so most edits leave it equal.
struct Symbol: Equatable, Sendable {
  enum Kind: UInt8, Sendable {
    /// The header of a type or an alias. Its members are symbols of their own.
    case type
    /// The header of an extension that adds a conformance.
    case conformance
    case function, initializer, property, enumCase
    /// Code without a name: a `#Preview`, a `deinit`, a statement of `main.swift`.
    case unnamed
    /// A whole xib or storyboard.
    case nib
  }

  struct Traits: OptionSet, Sendable {
    let rawValue: UInt8

    /// By its own modifier, or that of a type around it.
    static let isPrivate = Traits(rawValue: 1 << 0)
    static let isStatic = Traits(rawValue: 1 << 1)
    static let isOverride = Traits(rawValue: 1 << 2)
    /// The Objective-C runtime can call it by name.
    static let isDynamic = Traits(rawValue: 1 << 3)
    /// The compiler writes it, as it does a memberwise initialiser.
    static let isSynthesized = Traits(rawValue: 1 << 4)
    /// `@main`, or a statement of `main.swift`.
    static let isEntryPoint = Traits(rawValue: 1 << 5)
  }

  let text: String
  let name: Name
  let kind: Kind
  /// The type or extension around it, as an index into its file's scopes.
  var scope: Int32?
  /// For a header, the scope that it opens.
  var opened: Int32?
  var traits: Traits = []
  var parameters = Parameters()
  var signature: [SignatureName] = []

  init(_ text: String, _ kind: Kind, in scope: Int32?, traits: Traits = []) {
    self.text = text
    self.kind = kind
    self.scope = scope
    self.traits = traits
    name = Name(text)
  }

  var isPrivate: Bool { traits.contains(.isPrivate) }

  /// Whether a leading dot, as in `.primary`, can name it.
  var isStatic: Bool { traits.contains(.isStatic) || kind == .initializer || kind == .enumCase || kind == .type }
}

/// One name of a type in a signature.
struct SignatureName: Equatable, Sendable {
  let name: Name
  /// The name before it is its qualifier.
  let isQualified: Bool
  /// It belongs to the type of a property or of a result, and not to that of a parameter.
  let isResult: Bool
  /// It is spelt like a type of the SDK that is not generic, and so passes on no other type's members.
  let isPlainSDKType: Bool
}

/// A type, an alias or an extension, as one file writes it.
struct TypeScope: Equatable, Sendable {
  /// With the types around it, such as `Cart.Row`.
  let name: String
  let keyword: Keyword
  let outer: Int32?
  /// As written after its colon, or after an alias's `=`.
  var parents: [String] = []
  /// The types in its `where` clause.
  var constraints: [String] = []
  var isPrivate = false
}

/// The code of a symbol.
struct SymbolBody: Sendable {
  var tokens = 0..<0
  var fingerprint = Name()
  /// Each once, and after its receiver.
  var references: [Reference] = []
  var literals: [Name] = []
  var patterns: [LiteralPattern] = []
  /// It styles views that do not name it, as an appearance proxy does.
  var stylesEverything = false
}
