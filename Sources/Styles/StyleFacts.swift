import Basics
import SourceModel
import SwiftScan

/// What one Swift file has to do with StylableSwiftUI.
package struct StyleFacts: Sendable {
  package enum Table: Sendable {
    case styles, uiKit
  }

  /// Something around a view that may add groups to its path.
  enum Step: Equatable, Sendable {
    case group(Value)
    /// A closure given to another view, which may put it in groups of its own.
    case container(String)
  }

  package struct Definition: Sendable {
    /// Null for the default style.
    let identifier: Value
    package let table: Table
    package let selection: TextRange
    package let code: String
    let setting: Setting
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
    let conditions: [String]
  }

  /// A `Stylist()`.
  struct Stylist: Sendable {
    let setting: Setting
    let variable: String?
    let themesFirst: Bool
    /// The containers and helpers that its code names, in order.
    let mentions: [(name: String, position: TextPosition)]
    /// The types that `addStyles` is given in the same block, unconditionally.
    let containers: Set<String>
  }

  /// The declaration or preview that some code is in.
  struct Setting: Equatable, Sendable {
    let type: String
    let member: String
    let range: TextRange
    let position: TextPosition
    /// It serves a story or a test, not the app.
    let isLocal: Bool

    /// The name under which other code reaches it.
    var view: String { member == "body" || member.isEmpty ? type : "\(type).\(member)" }
  }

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
    let setting: Setting
    package let range: TextRange
    package let quoted: TextRange?
  }

  /// A place where a view, or one of a type's own members, is used.
  struct Site: Sendable {
    let view: String
    let steps: [Step]
    let setting: Setting
  }

  var definitions: [Definition] = []
  var stylists: [Stylist] = []
  package internal(set) var uses: [Use] = []
  var sites: [Site] = []
  var constants: [String: Value] = [:]
  /// Types that hold a group.
  var groupingTypes: Set<String> = []
  var namesLibrary = false
  /// It imports something else that may have a `style(_:)`.
  var importsOthers = false
  var declaresOwnStyle = false
}
