import Basics
import SourceModel

/// Decides on the images whose right names are taken, by the history of the images that have those names.
package struct Shifts {
  /// Their owners have been recorded under the new names.
  package private(set) var superseded: Set<WorkspacePath> = []
  /// In each, every image takes the place of the next. The last place holds the picture of a story that is gone.
  package private(set) var chains: [[WorkspacePath]] = []

  /// `occupants` has the history of the images that are as the last commit has them, and `rewritten` the others.
  package init(
    _ blocked: [WorkspacePath: WorkspacePath], occupants: [WorkspacePath: ImageHistory], rewritten: Set<WorkspacePath>,
    in index: StoryIndex
  ) {
    let judge = ImageJudge(index)
    for (image, destination) in blocked.sorted(by: { $0.key < $1.key }) {
      if rewritten.contains(destination) {
        // A number may have been another story's when it was written.
        if index.stories(showing: destination).allSatisfy({ $0.candidate.name != .none }) { superseded.insert(image) }
        continue
      }
      var chain = [image, destination]
      following: while let last = chain.last, let history = occupants[last] {
        switch judge.ruling(on: history) {
        case .ownerIsGone:
          chains.append(chain)
          break following
        case .belongs(let path, _) where path == last:
          if chain.count == 2 { superseded.insert(image) }
          break following
        case .belongs(let path, let owners) where !chain.contains(path) && judge.isLinked(path, to: owners):
          chain.append(path)
        default:
          break following
        }
      }
    }
    // Two pictures cannot take one place, and a description would have to follow its image.
    let uses = chains.joined().map { $0 }.grouped { $0 }
    chains.removeAll { $0.contains { uses[$0]?.count != 1 || index.companion(of: $0) != nil } }
  }

  /// The images that a chain may pass through: those of the same sources in the same folders.
  package static func occupants(for blocked: [WorkspacePath: WorkspacePath], in index: StoryIndex) -> Set<WorkspacePath>
  {
    let folders = Set(blocked.values.map(\.parentFolder))
    let files = Set(blocked.values.flatMap(index.stories(showing:)).map(\.path))
    let images = files.flatMap(index.stories(in:)).flatMap(\.snapshots).map(\.path)
    return Set(images.filter { folders.contains($0.parentFolder) })
  }
}
