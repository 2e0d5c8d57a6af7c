import Basics
import Incremental

/// A story after linking. Its place is looked up in its file's facts, which change more often than it does.
package final class Story: Hashable, Located {
  /// Which of its file's facts it comes from, by index.
  enum Origin: Hashable {
    case declared(Int)
    case testFunction(Int)
    case testType(Int)

    func place(in facts: SourceFacts) -> StoryPlace? {
      switch self {
      case .declared(let slot): facts.storyPlaces[safe: slot]
      case .testFunction(let slot): facts.tests.functionPlaces[safe: slot]
      case .testType(let slot): facts.tests.typePlaces[safe: slot]
      }
    }
  }

  package let id: String
  package let path: WorkspacePath
  package let component: String
  package let name: String
  let origin: Origin
  let candidate: StoryCandidate
  /// For a provider's view or configuration.
  var provider: Provider?
  /// How many stories of its component come before it in its file.
  var positionInComponent = 0
  /// For a test story, its function's name.
  package internal(set) var testName: String?
  /// Set anew whenever its file's links change. No job may read it, since the story stays the same object.
  package internal(set) var snapshots: [Snapshot] = []

  init(
    id: String, path: WorkspacePath, component: String, name: String, origin: Origin,
    candidate: StoryCandidate
  ) {
    self.id = id
    self.path = path
    self.component = component
    self.name = name
    self.origin = origin
    self.candidate = candidate
  }

  package var kind: StoryKind { candidate.kind }
  package var container: String? { candidate.owner?.lastName }
  /// The container with the types around it.
  package var owner: String? { candidate.owner }
  package var isDynamic: Bool { candidate.isDynamic }
  package var conditions: [String] { candidate.conditions }
  package var function: StoryFunction? { candidate.function }
  package var title: String { "\(component)/\(name)" }

  /// Its component is only the name of its file, which says little of what it shows.
  var isNamedAfterItsFile: Bool { candidate.component == nil }

  package func place(in facts: SourceFacts) -> StoryPlace? { origin.place(in: facts) }

  /// The snapshots of a variant, or else the one with that label.
  package func snapshots(named name: String?) -> [Snapshot] {
    guard let name else { return snapshots }
    return snapshots.filter { $0.variant == name || $0.label == name }
  }

  /// Whether each word of `query` occurs in the component, the name or the path, in any case.
  package func matches(_ query: Query) -> Bool { query.matches("\(title) \(testName ?? "") \(path)") }

  /// Whether one build can hold both. Stories in different `#if` branches may never meet.
  func coexists(with other: Story) -> Bool { zip(conditions, other.conditions).allSatisfy { $0 == $1 } }

  package static func == (left: Story, right: Story) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

package struct Snapshot: Equatable, Sendable {
  package let path: WorkspacePath
  package let variant: String
  /// For people, and unique within its story.
  package let label: String
  package let isStale: Bool
}
