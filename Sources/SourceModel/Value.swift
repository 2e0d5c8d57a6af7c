/// An expression that names something, as far as one file shows it. `Constants` finishes the work across files.
package indirect enum Value: Equatable, Sendable {
  case text(String)
  /// A string with interpolation, of which only the text after the last one is known.
  case ending(String)
  /// `A.b`, seen from inside the type `scope`. An implicit member, `.b`, starts with `implicitOwner`.
  case path([String], scope: String)
  /// `String(describing: Cart.self)`. It gives another name if `Cart` is an alias.
  case nameOfType(TypeName)
  /// Parts with `/` between them.
  case joined([Value])
  case storyboard(name: Value, bundle: BundleKind, isMac: Bool)
  case null
  case unknown

  package enum BundleKind: Sendable {
    case main
    /// The bundle of the calling code, which may be any target's.
    case own
    case other
  }

  /// Stands in a path for the type that the compiler infers. No type has this name.
  static let implicitOwner = ""

  package var text: String? {
    switch self {
    case .text(let text): text
    case .nameOfType(let type): type.written.lastName
    default: nil
    }
  }
}
