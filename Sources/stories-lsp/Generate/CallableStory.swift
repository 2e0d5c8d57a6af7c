import Basics
import StoryProtocol

/// A function story as generated code calls it.
struct CallableStory {
  let info: StoryInfo
  /// An expression for its `StoryRegistry.Story`.
  let expression: String
  /// The `#if` conditions around it.
  private(set) var conditions: [String]
  /// What `#available` must say for it, such as `iOS 17, *`.
  private(set) var versions: [String] = []
  /// Why it is left out.
  private(set) var obstacle: String?

  init(_ info: StoryInfo, _ function: FunctionInfo) {
    let callee = ((function.owner?.pieces(".") ?? []) + [function.name]).map(\.swiftName).joined(separator: ".")
    let call = "\(function.isThrowing ? "try " : "")\(callee)()"
    expression = "StoryRegistry.Story(name: \(info.name.swiftLiteral)) { StoryRegistry.view(\(call)) }"
    (self.info, conditions, obstacle) = (info, function.conditions, function.obstacle)
    for attribute in function.availability { read(availability: attribute) }
  }

  func conditional(_ code: String) -> String { conditions.reversed().reduce(code) { "#if \($1)\n\($0)\n#endif" } }

  /// A statement that runs only where the story exists.
  func guarded(_ statement: String) -> String {
    let checks = versions.map { "#available(\($0))" }.joined(separator: ", ")
    return versions.isEmpty ? statement : "if \(checks) {\n\(statement.indented())\n}"
  }

  private mutating func read(availability attribute: String) {
    let parts = attribute.pieces(",").map(\.trimmed)
    guard let platform = parts.first, !platform.hasPrefix("swift") else { return }
    if parts.last == "*", parts.count > 1 {
      versions.append(parts.joined(separator: ", "))
    } else if parts.contains("unavailable") {
      if platform == "*" || platform == "iOS" { obstacle = obstacle ?? "it is marked unavailable" }
      if ["tvOS", "visionOS"].contains(platform) { conditions.append("!os(\(platform))") }
      if platform == "macCatalyst" { conditions.append("!targetEnvironment(macCatalyst)") }
    } else if let version = parts.lazy.compactMap({ $0.withoutPrefix("introduced")?.cut(atFirst: ":")?.after }).first {
      versions.append("\(platform) \(version.trimmed), *")
    }
  }
}

extension [CallableStory] {
  /// Components by name, each with its stories in source order.
  var byComponent: [(name: String, stories: [CallableStory])] {
    let groups = Dictionary(grouping: self, by: \.info.component)
    return groups.keys.sorted().map { ($0, groups[$0] ?? []) }
  }
}
