import Basics
import SourceModel
import SwiftScan

/// A place in Swift that names a storyboard, a scene or a segue.
package struct StoryboardUse: Sendable {
  enum Kind: Sendable {
    case file
    /// With a null name, the initial controller.
    case scene
    case segue
    /// A comparison in `prepare(for:sender:)`.
    case segueTest
    /// Any other use of a controller's own `storyboard`.
    case ownStoryboard
  }

  /// The string literal that names the storyboard in which a use looks. A split may rewrite it.
  struct StoryboardLiteral: Sendable {
    /// The bytes between its quotes.
    let offsets: Range<Int>
    /// How many places depend on it: more than one where the storyboard is kept in a local constant.
    let userCount: Int
  }

  let kind: Kind
  /// The expression for the storyboard in which it looks.
  var storyboard = Value.unknown
  var name: Value
  /// The type whose code this is. Empty at top level.
  var scope: String
  /// The controller is `self`, and not some other object.
  var isOnSelf = true
  /// It looks in the `storyboard` of some controller, which changes when that controller's scene moves.
  var isOnControllersStoryboard = false
  /// It counts only if the type that declares `StoryboardId` is `Routable`.
  var isRoutable = false
  package let range: TextRange
  /// Between the quotes, if the name is written here as a literal.
  package let quoted: TextRange?
  var storyboardLiteral: StoryboardLiteral?

  package static func all(in outline: Outline, lines: LineMap) -> [StoryboardUse] {
    StoryboardUseReader(outline: outline, lines: lines).uses()
  }
}

extension Value {
  /// `storyboard` or `self.storyboard`: the file that this controller came from.
  var isOwnStoryboard: Bool {
    guard case .path(let names, let scope) = self, !scope.isEmpty else { return false }
    return names.drop { $0 == "self" } == ["storyboard"]
  }
}
