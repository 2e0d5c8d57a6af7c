import Basics

/// A declared story's place in the `StoryList` of one linking.
struct StoryID: Hashable, Comparable {
  let index: Int

  static func < (left: StoryID, right: StoryID) -> Bool { left.index < right.index }
}

/// A story after linking. Its place is looked up in its file's facts, which change more often than it does.
package final class Story: Hashable {
  /// Which of its file's facts it comes from, by index.
  enum Origin: Hashable {
    case declared(Int)
    case testFunction(Int)
    case testType(Int)
  }

  package let id: String
  package let path: WorkspacePath
  package let component: String
  package let name: String
  let number: StoryID
  let origin: Origin
  let candidate: StoryCandidate
  /// For a test story, its function's name.
  package internal(set) var testName: String?
  package internal(set) var snapshots: [Snapshot] = []

  init(
    id: String, number: StoryID, path: WorkspacePath, component: String, name: String, origin: Origin,
    candidate: StoryCandidate
  ) {
    self.id = id
    self.number = number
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

  package func place(in facts: SourceFacts) -> StoryPlace? {
    switch origin {
    case .declared(let slot): facts.places.stories[safe: slot]
    case .testFunction(let slot): facts.places.testFunctions[safe: slot]
    case .testType(let slot): facts.places.testTypes[safe: slot]
    }
  }

  /// The snapshots of a variant, or else the one with that label.
  package func snapshots(named name: String?) -> [Snapshot] {
    guard let name else { return snapshots }
    return snapshots.filter { $0.variant == name || $0.label == name }
  }

  /// Whether each word of `query` occurs in the component, the name or the path, in any case.
  package func matches(_ query: [String]) -> Bool {
    let text = "\(title) \(testName ?? "") \(path)".lowercased()
    return query.allSatisfy { text.includes($0) || text.contains($0) }
  }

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

/// A provider type with its stories, in source order.
final class Provider {
  let name: String
  let path: WorkspacePath
  var conformances: Set<String>
  var stories: [Story] = []

  init(name: String, path: WorkspacePath, conformances: Set<String>) {
    self.name = name
    self.path = path
    self.conformances = conformances
  }

  /// The type's name as snapshot tools shorten it.
  var shortName: String { name.lastName.dropping("_Previews", "_Preview") }
}
