import Basics
import SwiftScan

package enum Access: String, CaseIterable {
  case `private`, `fileprivate`, `internal`, `package`, `public`, open

  var reachesOtherFiles: Bool { self != .private && self != .fileprivate }

  var reachesOtherModules: Bool { reachesOtherFiles && self != .internal }
}

// Who may use a declaration.
extension Outline {
  /// `private(set)` hides only the setter. A member without a modifier has that of its extension.
  func access(of declaration: Declaration) -> Access {
    let owner = parent(of: declaration).flatMap { $0.keyword == .extension ? $0 : nil }
    return writtenAccess(of: declaration) ?? owner.flatMap(writtenAccess) ?? .internal
  }

  /// By its own modifier, so that even an extension of another type in its file cannot use it.
  func isPrivateToScope(_ declaration: Declaration) -> Bool { writtenAccess(of: declaration) == .private }

  func isUnavailable(_ declaration: Declaration) -> Bool { availability("unavailable", of: declaration) != nil }

  /// What to tell someone who is about to use it. Nil unless it is deprecated on every platform.
  func deprecation(of declaration: Declaration) -> String? {
    guard let opener = availability("deprecated", of: declaration) else { return nil }
    let given = arguments(in: opener)
    let message = string(given.first { $0.label == "message" }?.value) ?? ""
    guard let successor = string(given.first { $0.label == "renamed" }?.value), !message.includes(successor) else {
      return message
    }
    return "Use \(successor). \(message)".trimmed
  }

  private func writtenAccess(of declaration: Declaration) -> Access? {
    let modifiers = topLevel(declaration.range.lowerBound..<declaration.keywordIndex)
    return modifiers.filter { kind($0 + 1) != .leftParen }.compactMap { Access(rawValue: word($0)) }.first
  }

  /// The parenthesis of `@available(*, STATE…)`.
  private func availability(_ state: StaticString, of declaration: Declaration) -> Int? {
    let openers = attributes(of: declaration).filter { $0.name == "available" }.compactMap(\.arguments)
    return openers.first { spells($0 + 1, "*") && spells($0 + 3, state) }
  }
}
