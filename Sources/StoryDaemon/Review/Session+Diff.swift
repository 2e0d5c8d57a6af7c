import Basics
import Platform
import StoryProtocol
import StoryWorkspace
import Threads

// The requests that decode images, and so are answered off the loop.
extension Session {
  func diff(_ request: DiffRequest) throws -> LongAnswer<DiffRequest.Result> {
    guard !workspaces.folders.isEmpty else { throw ResponseError.failed("There is no folder to compare; open one.") }
    // Two revisions need no index of the work tree.
    if request.readsWorkTree { workspaces.refresh() }
    let failures = try failingOnRefusal { try request.failures.map(handlers.failedImages(in:)) }
    let inputs = workspaces.folders.map { folder in
      var input = FolderDiff.Input(revisions: folder.revisions)
      if let failures {
        input.failures = failures.pairs(in: folder.analysis)
      } else if request.readsWorkTree {
        input.saved = ComparedImages(folder.analysis)
        input.open = folder.analysis.openSources
      }
      return input
    }
    let unpaired = failures?.strays.map(\.info) ?? []
    return LongAnswer(token: request.workDoneToken, title: "Comparing snapshots") { task in
      let outcome = try FolderDiffs(inputs, request: request, task: task)
      return { $0.result(of: outcome, withDetails: request.details, unpaired: unpaired) }
    }
  }

  func diffImages(_ request: DiffImagesRequest) throws -> LongAnswer<DiffImagesRequest.Result> {
    let pairs = try request.sources.map { (before: try file(named: $0.before), after: try file(named: $0.after)) }
    let root = workspaces.folders.first?.folder.root ?? System.workingFolder
    return LongAnswer(token: .null, title: "Reading images") { task in
      let store = ImageStore(root: root)
      let queue = WorkQueue(smallestBacklog: 1) { (pair: (before: StoredFile?, after: StoredFile?)) in
        ChangeImages(ChangePictures(before: pair.before, after: pair.after, noise: request.noise, store: store))
      }
      queue.add(pairs)
      let images = queue.finish()
      return { _ in DiffImagesRequest.Result(images: images) }
    }
  }

  private func result(of outcome: FolderDiffs, withDetails: Bool, unpaired: [UnpairedImage]) -> DiffRequest.Result {
    let changes = outcome.diffs.flatMap { diff in
      diff.named(withDetails: withDetails) {
        workspaces.refresh()
        return workspaces.folders.first { $0.folder.root == diff.root }?.analysis
      }
    }
    let uncompared = outcome.diffs.flatMap { $0.uncompared.sorted { $0.key < $1.key } }
    let grouped = ChangeGroups(changes)
    var result = DiffRequest.Result(
      base: outcome.diffs.map(\.baseName).uniqued().joined(separator: ", "),
      head: outcome.diffs.map(\.headName).uniqued().joined(separator: ", "),
      changes: grouped.changes, unpaired: unpaired,
      notes: uncompared.map(\.value) + outcome.failures.map(\.message),
      uncompared: uncompared.map(\.key.text) + outcome.failures.map(\.root.text),
      isEmpty: outcome.diffs.allSatisfy(\.isEmpty))
    result.groups = grouped.groups
    if withDetails { result.edits = changes.flatMap { $0.causes ?? [] }.uniqued().compactMap(\.edit) }
    return result
  }

  private func file(named handle: String?) throws -> StoredFile? {
    guard let handle else { return nil }
    guard let file = StoredFile(handle: handle) else {
      throw ResponseError.invalidParams("`\(handle)` is not a source; pass those that `\(DiffRequest.method)` gave.")
    }
    return file
  }
}

/// The changes in all folders. One that git cannot compare does not hide the others.
private struct FolderDiffs: Sendable {
  private(set) var diffs: [FolderDiff] = []
  private(set) var failures: [(root: AbsolutePath, message: String)] = []

  init(_ inputs: [FolderDiff.Input], request: DiffRequest, task: BackgroundTask) throws {
    for input in inputs {
      do {
        diffs.append(try FolderDiff(input, request: request, task: task))
      } catch let failure as GitFailure {
        failures.append((input.revisions.git.root, failure.message))
      }
    }
    if diffs.isEmpty { throw ResponseError.invalidParams(failures.map(\.message).uniqued().joined(separator: " ")) }
  }
}

extension ChangeImages {
  fileprivate init(_ pictures: ChangePictures) {
    self.init(
      before: pictures.before.flatMap(dataURI(ofImage:)), after: pictures.after.flatMap(dataURI(ofImage:)),
      mask: pictures.mask.flatMap(dataURI(ofImage:)))
  }
}
