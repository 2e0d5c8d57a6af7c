import Basics
import Platform
import ResultBundles
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// The images in a result bundle, each with the reference that it would replace or become.
struct BundleImages {
  private(set) var matches: [FailedImages.Match] = []
  private(set) var strays: [FailedImages.Stray] = []
  private let folder: AbsolutePath
  private let workspaces: [(workspace: Analysis, files: UnseenFiles, snapshots: Set<WorkspacePath>)]

  /// Why one image is left alone.
  private struct Refusal: Error {
    let reason: String
    var candidates: [WorkspacePath] = []

    init(reason: String, candidates: [WorkspaceFile] = []) {
      self.reason = reason
      self.candidates = candidates.map(\.path)
    }

    /// For two or more.
    init(ambiguousAmong files: [WorkspaceFile]) {
      self.init(
        reason: "it fits \(files.count) snapshots, such as \(files[0].path) and \(files[1].path)", candidates: files)
    }
  }

  init(in folder: AbsolutePath, workspaces: [(workspace: Analysis, files: UnseenFiles)]) {
    self.folder = folder
    self.workspaces = workspaces.map { ($0, $1, $0.snapshotPaths) }
    var faults: [UnreadableBundle] = []
    do {
      let bundle = try ResultBundle(at: folder)
      for test in try bundle.tests(faults: &faults) where test.hasFailed { add(test, of: bundle) }
    } catch {
      faults.append(error)
    }
    strays += faults.map { FailedImages.Stray(path: folder, reason: "this result bundle cannot be read: \($0.reason)") }
  }

  private mutating func add(_ test: ResultBundle.Test, of bundle: ResultBundle) {
    let place = folder.appendingPath(test.identifier)
    let snapshots: [FailedSnapshot]
    do {
      snapshots = try bundle.record(of: test).failedSnapshots
    } catch {
      return strays.append(FailedImages.Stray(path: place, reason: "this test cannot be read: \(error.reason)"))
    }
    for snapshot in snapshots {
      do {
        matches.append(try match(snapshot, of: ReportedTest(test.identifier), in: bundle))
      } catch {
        let path = place.appendingPath(snapshot.reference.fileName)
        let namesakes = workspaces.flatMap { own in
          error.candidates.map { WorkspaceFile(workspace: own.workspace, path: $0) }
        }
        strays.append(FailedImages.Stray(path: path, reason: error.reason, namesakes: namesakes))
      }
    }
  }

  private func match(_ snapshot: FailedSnapshot, of test: ReportedTest, in bundle: ResultBundle) throws(Refusal)
    -> FailedImages.Match
  {
    let candidates = try references(snapshot.reference, of: test)
    switch snapshot.outcome {
    case .unusable(let reason):
      throw Refusal(reason: reason, candidates: candidates)
    case .recorded(let attachment, let isFirst):
      let reference =
        candidates.count == 1 ? candidates[0] : try newReference(snapshot.reference, of: test, besides: candidates)
      let image = bundle.path(of: attachment, named: reference.path)
      guard !isFirst || candidates.isEmpty || reference.hasPixels(of: image) != false else {
        throw Refusal(
          reason: "the test found no reference, but now there is \(reference.path); run it again",
          candidates: candidates)
      }
      return FailedImages.Match(
        image: image, reference: reference, isNew: candidates.isEmpty, recording: (test, attachment.time))
    case .mismatch(let attachment, let expected):
      let reference = try confirmed(
        among: candidates, by: [expected, attachment].map { bundle.path(of: $0, named: "image.png") })
      return FailedImages.Match(image: bundle.path(of: attachment, named: reference.path), reference: reference)
    }
  }

  /// `images` are the reference as the test saw it, and the failed one, which may have been accepted already.
  private func confirmed(among candidates: [WorkspaceFile], by images: [AbsolutePath]) throws(Refusal) -> WorkspaceFile
  {
    guard let first = candidates.first else {
      throw Refusal(reason: "the workspace has no such snapshot of this test; check out the commit that was tested")
    }
    for image in images {
      let fitting = candidates.filter { $0.hasPixels(of: image) == true }
      if let only = fitting.only { return only }
      guard fitting.isEmpty else {
        throw Refusal(ambiguousAmong: fitting)
      }
    }
    do {
      _ = try ImageStore(root: folder).content(of: .disk(images[0]))
    } catch {
      throw Refusal(reason: "its attached reference cannot be read: \(error)", candidates: candidates)
    }
    let reason =
      first.hasPixels(of: images[0]) == nil
      ? "\(first.path) cannot be compared with the attached reference; both must be whole PNGs, so try `git lfs pull`"
      : "it failed against an earlier \(first.path); run the test again"
    throw Refusal(reason: reason, candidates: candidates)
  }

  // MARK: From the machine that ran the tests to the workspace

  /// Those that exist.
  private func references(_ reference: FailedSnapshot.Reference, of test: ReportedTest) throws(Refusal)
    -> [WorkspaceFile]
  {
    switch reference {
    case .path(let path):
      for ending in path.endings {
        if let hiding = workspaces.lazy.compactMap({ $0.files.files[ending] }).first {
          throw Refusal(reason: "its reference is out of sight: \(hiding.description)")
        }
        let found = workspaces.filter { $0.snapshots.contains(ending) }.map {
          WorkspaceFile(workspace: $0.workspace, path: ending)
        }
        guard found.allSatisfy({ $0.workspace.index.isSnapshot(ending, of: test) }) else {
          throw Refusal(reason: "it names \(ending), which is a snapshot of another test", candidates: found)
        }
        // The longest ending decides, or a package's new image would replace its namesake at the root.
        if !found.isEmpty || !places(for: ending, of: test).isEmpty { return found }
      }
      return []
    case .identifier(let identifier):
      let start = test.imageName(with: identifier)
      let named = workspaces.flatMap { workspace, _, _ in
        workspace.index.classFolders(of: test).flatMap(\.images).map { WorkspaceFile(workspace: workspace, path: $0) }
      }.filter { $0.path.fileName.hasPrefix(start) && $0.isWritten(by: test) }
      let exact = named.filter { $0.path.stem == start || $0.path.stem.hasPrefix(start + "@") }
      return exact.isEmpty ? named.filter { $0.path.stem.hasPrefix(start + "_") } : exact
    }
  }

  private func newReference(
    _ reference: FailedSnapshot.Reference, of test: ReportedTest, besides existing: [WorkspaceFile]
  ) throws(Refusal) -> WorkspaceFile {
    guard existing.isEmpty else {
      throw Refusal(ambiguousAmong: existing)
    }
    switch reference {
    case .path(let path):
      if let only = path.endings.lazy.map({ places(for: $0, of: test) }).first(where: { !$0.isEmpty })?.only {
        return only
      }
      throw Refusal(reason: "\(path) leads to no snapshot folder of this test; check out the commit that was tested")
    case .identifier(let identifier):
      // The bundle lacks the file's name, so the class's other images must show that no device is part of it.
      let folders = workspaces.flatMap { own in own.workspace.index.classFolders(of: test).map { (own.workspace, $0) } }
      guard let (workspace, folder) = folders.only, let ending = workspace.plainEnding(of: folder.images),
        let place = places(for: folder.path.appendingPath(test.imageName(with: identifier) + ending), of: test).only
      else { throw Refusal(reason: "the bundle does not say what its file is called; record it on a Mac") }
      return place
    }
  }

  /// Where the test could have made a new image of this path.
  private func places(for path: WorkspacePath, of test: ReportedTest) -> [WorkspaceFile] {
    workspaces.filter { workspace, unseen, _ in
      !path.fileName.hasPrefix(".") && !path.text.utf8.contains(0) && workspace.folder?.stamp(of: path) == nil
        && !unseen.folders.contains { path.isInside($0.path) }
        && workspace.index.isSnapshotFolder(path.parentFolder, of: test)
    }.map { WorkspaceFile(workspace: $0.workspace, path: path) }
  }
}

extension AbsolutePath {
  /// What it may be called in a workspace, the longest first.
  fileprivate var endings: [WorkspacePath] {
    // No system allows a longer path.
    let names = text.utf8.count <= 4096 ? names : []
    return names.indices.map { WorkspacePath(names[$0...].joined(separator: "/")) }
  }
}

extension FailedSnapshot.Reference {
  fileprivate var fileName: String {
    switch self {
    case .path(let path): path.fileName
    case .identifier(let identifier): identifier + ".png"
    }
  }
}

extension ReportedTest {
  /// How iOSSnapshotTestCase starts the name of a file.
  fileprivate func imageName(with identifier: String) -> String {
    let isSelector =
      identifier.isEmpty || identifier.hasPrefix(function) && identifier.dropping("AndReturnError:") == function
    return isSelector ? identifier.nonEmpty ?? function : function + "_" + identifier.replacingAll("/", with: "_")
  }
}

extension WorkspaceFile {
  fileprivate func hasPixels(of image: AbsolutePath) -> Bool? {
    ImageStore(root: workspace.absolute(.root)).haveSamePixels(workspace.absolute(path), image, noise: Noise.usual)
  }

  /// `testTag_dark` may be the image of another test than `testTag`.
  fileprivate func isWritten(by test: ReportedTest) -> Bool {
    workspace.index.recorder(of: path).map { $0.name.hasSuffix("/" + test.function) } ?? true
  }
}

extension Analysis {
  /// Such as `@3x.png`, if all the images end so, and one has nothing else after its test's name.
  fileprivate func plainEnding(of images: [WorkspacePath]) -> String? {
    guard let ending = Set(images.map { $0.fileName.cut(atLast: "@").map { "@" + $0.after } ?? ".png" }).only else {
      return nil
    }
    let isPlain = images.contains { image in
      index.recorder(of: image)?.name.cut(atLast: "/").map { $0.after + ending } == image.fileName
    }
    return isPlain ? ending : nil
  }
}
