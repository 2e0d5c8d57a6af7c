import Basics

/// A name that code uses, with as much of its context as decides what it means.
struct Reference: Equatable, Sendable {
  enum Receiver: Equatable, Sendable {
    /// A bare name.
    case none
    /// `self.`, `Self.` or `super.`.
    case own
    /// A leading dot, whose type the context gives.
    case implied
    /// An index into the references of the same body.
    case reference(Int32)
    case unknown
  }

  /// What is done with the name, if it proves to be a type's.
  enum TypeUse: UInt8, Sendable {
    case mention
    /// The `Cart` of `Cart.Row`.
    case qualifier
    /// `Tag.self` or `@Tag`, with which other code can call any initialiser.
    case metatype
    /// `as! Tag`, `Host<Tag>()` or `let tag: Tag = load()`, where generic code may make one.
    case inferred
  }

  let name: Name
  var arguments = Arguments()
  /// The `ButtonStyle` of `.buttonStyle(.primary)`.
  var style = Name()
  var receiver = Receiver.none
  var typeUse = TypeUse.mention
  var isCapitalized = false
  /// It runs only after a tap or the like.
  var isDeferred = false
  /// It is given a value in at least one place.
  var isAssigned = false
  /// How often the body has it.
  var count: Int32 = 1

  /// Equal for two that differ in `count` and `isAssigned` alone.
  var key: Name {
    let receiverCode: Int32 =
      switch receiver {
      case .reference(let index): index
      case .none: -1
      case .own: -2
      case .implied: -3
      case .unknown: -4
      }
    let context = name.adding(arguments.labels.bits).adding(style.hash).adding(UInt64(truncatingIfNeeded: receiverCode))
    return context.adding(UInt64(arguments.shape.rawValue)).adding(UInt64(typeUse.rawValue)).adding(isDeferred ? 1 : 0)
  }
}

/// The fixed parts of a string that is put together at run time, such as `"icon_\(name)"`.
struct LiteralPattern: Sendable {
  /// Fewer fixed bytes would match nearly any name.
  private static let fewestBytes = 3

  /// Any text may stand between two. The first and the last may be empty.
  private let parts: [String]

  init?(_ parts: [String]) {
    guard parts.reduce(0, { $0 + $1.utf8.count }) >= Self.fewestBytes else { return nil }
    self.parts = parts
  }

  func matches(_ text: String) -> Bool {
    guard let first = parts.first, let last = parts.last else { return false }
    guard text.utf8.starts(with: first.utf8), text.withoutSuffix(last) != nil else { return false }
    return parts.allSatisfy(text.includes)
  }
}
