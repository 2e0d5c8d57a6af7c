import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Session {
  func accept(_ request: AcceptRequest) throws -> AcceptRequest.Result {
    try failingOnRefusal {
      let notes = try prepareToPlan(willWrite: request.write)
      let failures = try handlers.failedImages(in: request.failures)
      var unpaired = failures.unpaired
      var taken: [FailedImages.Match] = []
      for match in try handlers.chosen(among: failures.matches, by: request) {
        do {
          if try match.wouldChangeReference() { taken.append(match) }
        } catch {
          unpaired.append(UnpairedImage(path: match.image.text, reason: "it cannot be read: \(error)"))
        }
      }
      let accepted = taken.map(\.info)
      if request.write { try replaceReferences(taken) }
      return AcceptRequest.Result(accepted: accepted, unpaired: unpaired, notes: notes, isWritten: request.write)
    }
  }

  private func replaceReferences(_ matches: [FailedImages.Match]) throws {
    for workspace in handlers.folders {
      let own = matches.filter { $0.reference.workspace == workspace }
      let replacements = own.map { ChangeSet.Replacement(path: $0.reference.path, source: $0.image) }
      if !own.isEmpty { try write(ChangeSet(replacements: replacements), in: workspace) }
    }
  }
}

extension Handlers {
  fileprivate func chosen(among matches: [FailedImages.Match], by request: AcceptRequest) throws -> [FailedImages.Match]
  {
    var chosen = matches
    if !request.stories.isEmpty {
      let failed = Set(matches.flatMap(\.stories))
      var wanted = Set<Story>()
      for name in request.stories {
        let named = try stories(inGroupNamed: name).map(\.story)
        guard named.contains(where: failed.contains) else {
          throw ResponseError.failed("`\(name)` has no failed image in \(request.failures).")
        }
        wanted.formUnion(named)
      }
      chosen.removeAll { !$0.stories.contains(where: wanted.contains) }
    }
    guard !request.images.isEmpty else { return chosen }
    let images = Set(request.images.map { AbsolutePath($0) })
    if let stray = images.subtracting(matches.map(\.image)).min() {
      throw ResponseError.failed("\(stray) fits no snapshot, or is gone; compare the folder again.")
    }
    return chosen.filter { images.contains($0.image) }
  }
}

extension FailedImages.Match {
  fileprivate var stories: [Story] { reference.workspace.index.stories(showing: reference.path) }

  fileprivate var info: AcceptedImage {
    let owned = OwnedImage(reference)
    return AcceptedImage(
      path: reference.path.text, from: image.text, story: owned?.owner.story.id, title: owned?.owner.story.title,
      label: owned?.snapshot.label)
  }

  /// Throws if the image is no picture, which must not take a reference's place.
  fileprivate func wouldChangeReference() throws(SystemError) -> Bool {
    let bytes = try FileSystem.read(image).bytes
    switch ImageHeader(whole: bytes) {
    case .corrupt(let reason): throw .other(reason)
    case .lfsPointer: throw .other("it is a Git LFS pointer")
    case .picture, .heic: return bytes != (try? FileSystem.read(reference.workspace.absolute(reference.path)).bytes)
    }
  }
}
