import Basics
import SourceModel

/// What one Swift file has to do with StylableSwiftUI.
package struct StyleFacts: Sendable {
  /// The library keeps SwiftUI's styles and UIKit's properties apart.
  package enum Table: Sendable {
    case styles, uiKit
  }

  /// Something around a view that may add groups to its path.
  enum Step: Equatable, Sendable {
    case group(Value)
    /// A closure given to another view, which may put it in groups of its own.
    case container(String)
  }

  /// A style, or a set of UIKit properties, with its identifier.
  package struct Definition: Sendable {
    /// Null for the default style.
    let identifier: Value
    package let table: Table
    package let selection: TextRange
    package let code: String
    let enclosing: EnclosingDeclaration
    /// What it is added to, as written.
    let receiver: String?
    /// Without a receiver, the token that opens its list. Two lists may never meet.
    let list: Int?
    /// In a `StyleContainer`, which counts only where something makes one.
    let isInContainer: Bool
    /// Inside an `if`, a loop or a `switch`.
    package let isConditional: Bool
    /// Inside a closure, which may run later or never.
    let isDeferred: Bool
    /// The `#if` conditions around it.
    let conditions: [String]
  }

  /// A `Stylist()`.
  struct Stylist: Sendable {
    /// A type or a function that the code after it names, and which may hold styles.
    struct Mention: Sendable {
      let name: String
      let position: TextPosition
    }

    let enclosing: EnclosingDeclaration
    /// What it is assigned to.
    let variable: String?
    /// Its mode is `.themedPrecedence`.
    let themesFirst: Bool
    /// The first mention of each name, in order.
    let mentions: [Mention]
    /// The types that `addStyles` is given in the same block, unconditionally.
    let containers: Set<String>
  }

  /// A place that asks for a style or an image by its identifier.
  package struct Use: Sendable {
    package enum Kind: Equatable, Sendable {
      case style(Table)
      /// `isChecked` is false where the image may come from another bundle or a closure.
      case image(separator: String, isChecked: Bool)
      /// It only hands the full identifier on.
      case identifier
    }

    package let kind: Kind
    let identifier: Value
    let receiver: String?
    /// Outermost first. Nil where groups do not count.
    let steps: [Step]?
    let enclosing: EnclosingDeclaration
    package let range: TextRange
    /// The text between the quotes, if the identifier is a literal.
    package let quoted: TextRange?
  }

  /// A place where a view, or one of a type's own members, is used.
  struct Site: Sendable {
    let view: ViewName
    /// Outermost first.
    let steps: [Step]
    let enclosing: EnclosingDeclaration
  }

  var definitions: [Definition] = []
  var stylists: [Stylist] = []
  package internal(set) var uses: [Use] = []
  var sites: [ViewName: [Site]] = [:]
  var constants: [String: Value] = [:]
  /// Types that hold a group.
  var groupingTypes: Set<String> = []
  var namesLibrary = false
  /// It imports something else that may have a `style(_:)`.
  var importsOthers = false
  /// It has a function called `style` that is not the library's.
  var declaresOwnStyle = false

  /// Whether it has more to do with styles than the sites and constants that any file may have.
  var takesPart: Bool {
    if namesLibrary || declaresOwnStyle { return true }
    return !definitions.isEmpty || !stylists.isEmpty || !uses.isEmpty || !groupingTypes.isEmpty
  }
}
