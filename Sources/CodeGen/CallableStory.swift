import Basics
import StoryProtocol
import SwiftScan

/// A function story as generated code calls it.
package struct CallableStory {
  /// Generated code cannot tell apart two stories with the same call.
  package struct Call: Hashable {
    let expression: String
    let conditions: [String]
  }

  package let info: StoryInfo
  /// An expression for its `StoryRegistry.Story`.
  let expression: String
  /// The `#if` conditions around it.
  private var conditions: [String]
  /// What `#available` must say for it, such as `iOS 17, *`.
  private(set) var versions: [String] = []
  /// Why it is left out.
  package private(set) var obstacle: String?

  /// Nil unless the story is a function.
  package init?(_ info: StoryInfo) {
    guard let function = info.function else { return nil }
    self.info = info
    conditions = function.conditions
    obstacle = function.obstacle
    let ownerNames = function.owner?.pieces(".") ?? []
    let callee = (ownerNames + [function.name]).map(\.swiftName).joined(separator: ".")
    let call = function.throws ? "try \(callee)()" : "\(callee)()"
    expression = "StoryRegistry.Story(name: \(info.name.swiftLiteral)) { StoryRegistry.view(\(call)) }"
    for attribute in function.availability { read(availability: attribute) }
  }

  package var call: Call { Call(expression: expression, conditions: conditions) }

  /// Code that is compiled only where the story is.
  func conditional(_ code: String) -> String {
    conditions.reversed().reduce(code) { inner, condition in "#if \(condition)\n\(inner)\n#endif" }
  }

  /// A statement that runs only where the story exists.
  func guarded(_ statement: String) -> String {
    guard !versions.isEmpty else { return statement }
    let checks = versions.map { "#available(\($0))" }.joined(separator: ", ")
    return "if \(checks) {\n\(statement.indented())\n}"
  }

  /// `attribute` is what stands in the parentheses of `@available`.
  private mutating func read(availability attribute: String) {
    let arguments = attribute.pieces(",").map(\.trimmed)
    guard let platform = arguments.first, !platform.hasPrefix("swift") else { return }
    let isShortForm = arguments.count > 1 && arguments.last == "*"
    if isShortForm {
      versions.append(arguments.joined(separator: ", "))
    } else if arguments.contains("unavailable") {
      exclude(platform: platform)
    } else if let version = Self.introducedVersion(in: arguments) {
      versions.append("\(platform) \(version), *")
    }
  }

  private mutating func exclude(platform: String) {
    switch platform {
    case "*", "iOS":
      if obstacle == nil { obstacle = "it is marked unavailable" }
    case "tvOS", "visionOS":
      conditions.append("!os(\(platform))")
    case "macCatalyst":
      conditions.append("!targetEnvironment(macCatalyst)")
    default:
      // The generated code needs UIKit's views, so it is built for no other platform.
      break
    }
  }

  private static func introducedVersion(in arguments: [String]) -> String? {
    for argument in arguments {
      if let version = argument.withoutPrefix("introduced")?.cut(atFirst: ":")?.after { return version.trimmed }
    }
    return nil
  }
}
