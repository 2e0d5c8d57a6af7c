import Basics

/// Everything that linking reads. An index shares it with whoever keeps it up to date, so that no edit copies it.
package final class WorkspaceFacts {
  // An index follows these, if it is told which paths have changed.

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

  // A change to one of these calls for a new index.

  package var settings = Settings()
  /// The folders that hold an Xcode project.
  package var projectFolders: Set<WorkspacePath> = []
  /// By the path of each `.prefire.yml`.
  package var prefireConfigurations: [WorkspacePath: PrefireConfiguration] = [:]
  /// Swift files and folders that were not read, where the owner of an image may hide.
  package var unreadPaths: Set<WorkspacePath> = []
  /// Files and folders of generated tests that Git ignores, and that were not read either.
  package var ignoredTestCode: Set<WorkspacePath> = []
  package var omissions = Omissions()
  /// Keeps ids apart when there are several workspace folders.
  package var idPrefix = ""

  package init() {}

  init(copying other: WorkspaceFacts) {
    sources = other.sources
    sourcePaths = other.sourcePaths
    images = other.images
    sidecars = other.sidecars
    fileSilences = other.fileSilences
    settings = other.settings
    projectFolders = other.projectFolders
    prefireConfigurations = other.prefireConfigurations
    unreadPaths = other.unreadPaths
    ignoredTestCode = other.ignoredTestCode
    omissions = other.omissions
    idPrefix = other.idPrefix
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
