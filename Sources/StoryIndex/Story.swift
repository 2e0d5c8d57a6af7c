import Basics

/// A story after linking. Its place is looked up in its file's facts, which change more often than it does.
package final class Story {
  package let id: String
  package let path: String
  package let component: String
  package let name: String
  /// Its index among the candidates of its file.
  let slot: Int
  let candidate: StoryCandidate
  package internal(set) var snapshots: [Snapshot] = []

  init(id: String, path: String, component: String, name: String, slot: Int, candidate: StoryCandidate) {
    (self.id, self.path, self.component, self.name) = (id, path, component, name)
    (self.slot, self.candidate) = (slot, candidate)
  }

  package var kind: StoryKind { candidate.kind }
  package var container: String? { candidate.owner?.lastName }
  /// The container with the types around it.
  package var owner: String? { candidate.owner }
  package var isDynamic: Bool { candidate.isDynamic }
  package var conditions: [String] { candidate.conditions }
  package var function: StoryFunction? { candidate.function }
  package var title: String { "\(component)/\(name)" }

  package func place(in facts: SourceFacts) -> StoryPlace? { facts.places[safe: slot] }

  /// Whether one build can hold both. Stories in different `#if` branches may never meet.
  func coexists(with other: Story) -> Bool { zip(conditions, other.conditions).allSatisfy { $0 == $1 } }
}

package struct Snapshot: Equatable, Sendable {
  package let path: String
  package let variant: String
  package internal(set) var isStale = false
}

/// A provider type with its stories, in source order.
struct Provider {
  let name: String
  let path: String
  var conformances: Set<String>
  var stories: [Int] = []

  /// The type's name as snapshot tools shorten it.
  var shortName: String { name.lastName.dropping("_Previews", "_Preview") }
}

/// Everything that linking reads.
package struct WorkspaceFacts {
  package var settings = Settings()
  package var sources: [String: SourceFacts] = [:]
  package var images = ImageSet()
  /// By the path of each `.prefire.yml`.
  package var prefireConfigurations: [String: PrefireConfiguration] = [:]
  /// By the path of the image that each describes.
  package var sidecars: [String: EmergeSidecar] = [:]
  /// Swift files and folders that were not read, where the owner of an image may hide.
  package var unreadPaths: Set<String> = []
  /// Keeps ids apart when there are several workspace folders.
  package var idPrefix = ""

  package init() {}
}
