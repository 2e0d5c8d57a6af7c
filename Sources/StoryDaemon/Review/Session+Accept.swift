import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Session {
  func accept(_ request: AcceptRequest) throws -> AcceptRequest.Result {
    try failingOnRefusal {
      var notes = try prepareToPlan(willWrite: request.write)
      let failures = try handlers.failedImages(in: request.failures)
      let selection = try Selection(request, among: failures, handlers: handlers)
      var unpaired = failures.strays.filter(selection.includes).map(\.info)
      var accepted: [AcceptedImage] = []
      for workspace in handlers.folders {
        let matches = failures.matches.filter { $0.reference.workspace == workspace && selection.includes($0) }
        var replacements: [ChangeSet.Replacement] = []
        for (match, decision) in zip(matches, decisions(on: matches, force: request.force, notes: &notes)) {
          switch decision {
          case .skip: break
          case .refuse(let reason): unpaired.append(UnpairedImage(path: match.image.text, reason: reason))
          case .replace(let replacement):
            replacements.append(replacement)
            accepted.append(match.info(backup: replacement.backup))
          }
        }
        if request.write, !replacements.isEmpty { try write(ChangeSet(replacements: replacements), in: workspace) }
      }
      return AcceptRequest.Result(accepted: accepted, unpaired: unpaired, notes: notes, isWritten: request.write)
    }
  }

  /// For matches of one workspace. Where git cannot be asked, no reference counts as committed.
  private func decisions(on matches: [FailedImages.Match], force: Bool, notes: inout [String]) -> [Acceptance.Decision]
  {
    guard let folder = matches.first?.reference.workspace.folder else { return [] }
    var committed: Set<WorkspacePath> = []
    var newer: Set<WorkspacePath> = []
    do {
      let git = Git(in: folder.root)
      if folder.isTrusted { committed = try git.committedFiles(among: matches.map(\.reference.path)) }
      let recordings = matches.filter { committed.contains($0.reference.path) && $0.recording != nil }
      if let time = recordings.compactMap(\.recording?.time).min() {
        newer = try git.filesCommitted(after: time, among: recordings.map(\.reference.path))
      }
    } catch {
      if !error.isAbsence { notes.append(error.message) }
    }
    let acceptance = Acceptance(in: folder, committed: committed, newer: newer, force: force, noise: Noise.usual)
    return acceptance.decisions(for: matches.map { ($0.image, $0.reference.path) })
  }
}

/// The images that a request asks for.
private struct Selection {
  private let names: [String]
  private var stories: Set<Story> = []
  /// Empty where the request does not choose by them.
  private let images: Set<AbsolutePath>

  init(_ request: AcceptRequest, among failures: FailedImages, handlers: Handlers) throws {
    names = request.stories
    images = Set(request.images.map { AbsolutePath($0) })
    if let absent = images.subtracting(failures.matches.map(\.image) + failures.strays.map(\.path)).min() {
      throw ResponseError.failed("\(absent) is gone; compare the folder again.")
    }
    let failed = Set((failures.matches.map(\.reference) + failures.strays.flatMap(\.namesakes)).flatMap(\.stories))
    for name in names {
      let named = Result { try handlers.stories(inGroupNamed: name).map(\.story) }
      stories.formUnion((try? named.get()) ?? [])
      if failures.matches.contains(where: { $0.isFirstRecording(of: name) }) { continue }
      guard try named.get().contains(where: failed.contains) else {
        throw ResponseError.failed("`\(name)` has no failed image in \(request.failures).")
      }
    }
  }

  func includes(_ match: FailedImages.Match) -> Bool {
    isChosen(match.image) && (isNamed(among: [match.reference]) || names.contains(where: match.isFirstRecording))
  }

  func includes(_ stray: FailedImages.Stray) -> Bool {
    // A folder that was not read may hold the images of any story.
    images.isEmpty && !isImageName(stray.path.fileName) || isChosen(stray.path) && isNamed(among: stray.namesakes)
  }

  private func isChosen(_ image: AbsolutePath) -> Bool { images.isEmpty || images.contains(image) }

  private func isNamed(among references: [WorkspaceFile]) -> Bool {
    names.isEmpty || references.flatMap(\.stories).contains(where: stories.contains)
  }
}

extension WorkspaceFile {
  fileprivate var stories: [Story] { workspace.index.stories(showing: path) }
}

extension FailedImages.Match {
  /// A first recording has no story yet, so it goes by its test or its component.
  fileprivate func isFirstRecording(of name: String) -> Bool {
    guard isNew, let test = recording?.test else { return false }
    return PrintedTestName(name)?.names(test.fullName) == true
      || reference.workspace.index.component(of: test)?.lowercased() == name.lowercased()
  }

  fileprivate func info(backup: WorkspacePath?) -> AcceptedImage {
    let owned = OwnedImage(reference)
    return AcceptedImage(
      path: reference.path.text, from: image.text, story: owned?.owner.story.id, title: owned?.owner.story.title,
      label: owned?.snapshot.label, backup: backup?.text, isCreated: isNew)
  }
}
