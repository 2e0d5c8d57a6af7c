import Basics

/// Everything that linking reads. An index shares it with whoever keeps it up to date, so that no edit copies it.
package final class WorkspaceFacts {
  /// The Swift files that have any facts.
  package private(set) var sources: [WorkspacePath: SourceFacts] = [:]
  /// Every file that may hold a test: all Swift, also what Git ignores, and Objective-C and code templates.
  package var sourcePaths: Set<WorkspacePath> = []
  package var images = ImageSet()
  /// By the path of the image that each describes.
  package var sidecars: [WorkspacePath: EmergeSidecar] = [:]
  /// The silences that name files, by the file that they stand in.
  private(set) var fileSilences: [WorkspacePath: [Silence]] = [:]
  /// Grows whenever they come to silence something else.
  private(set) var fileSilenceRevision = 0

  /// An index keeps the one that it was made with.
  package var environment = Environment()

  package init() {}

  init(copying other: WorkspaceFacts) {
    sources = other.sources
    sourcePaths = other.sourcePaths
    images = other.images
    sidecars = other.sidecars
    fileSilences = other.fileSilences
    environment = other.environment
  }

  package func setSource(_ source: SourceFacts?, at path: WorkspacePath) {
    let old = sources[path]
    sources[path] = source
    guard old?.silences.isEmpty == false || source?.silences.isEmpty == false else { return }
    let naming = source?.silences.filter { !$0.files.isEmpty } ?? []
    let isSame = naming.elementsEqual(fileSilences[path] ?? []) { $0.files == $1.files && $0.codes == $1.codes }
    if !isSame { fileSilenceRevision += 1 }
    fileSilences[path] = naming.isEmpty ? nil : naming
  }

  /// All at once, so that one image may take another's place. Sidecars go with their images.
  func moveImages(_ moves: [(from: WorkspacePath, to: WorkspacePath)]) {
    let moved = moves.map { sidecars.removeValue(forKey: $0.from) }
    for move in moves { images.remove(move.from) }
    for (move, sidecar) in zip(moves, moved) {
      images.insert(move.to)
      sidecars[move.to] = sidecar
    }
  }
}

extension WorkspaceFacts {
  package func place(of story: Story) -> StoryPlace? { sources[story.path].flatMap(story.place) }

  func place(of test: Test) -> StoryPlace? { sources[test.path]?.tests.functionPlaces[safe: test.slot] }
}
