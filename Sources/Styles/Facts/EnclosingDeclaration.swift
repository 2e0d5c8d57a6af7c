import Basics

/// The declaration or preview that some code is in.
struct EnclosingDeclaration: Equatable, Sendable {
  /// Nil outside any type.
  let type: String?
  /// Nil outside any function or property.
  let member: String?
  /// Of the preview, else of the member, else of the whole file.
  let range: TextRange
  /// Where in it the code is.
  let position: TextPosition
  /// It serves a story or a test, not the app.
  let isLocal: Bool

  /// The name under which other code reaches it. A `body` is reached by making its type.
  var view: ViewName { ViewName(type: type, member: member == "body" ? nil : member) }
}

/// A view's type, or a function or property that gives a view.
struct ViewName: Hashable, Sendable {
  let type: String?
  var member: String?

  /// `Row`, `Row.label` or `label`. Nil for code at the top level of a file.
  var text: String? {
    guard let type else { return member }
    guard let member else { return type }
    return "\(type).\(member)"
  }

  func isMember(of type: String?) -> Bool { member != nil && self.type == type }
}
