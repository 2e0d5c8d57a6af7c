import Basics
import Platform
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// The images that failed tests left in a folder, each with the reference that it would replace.
///
/// swift-snapshot-testing writes `<test file>/<name>`, and iOSSnapshotTestCase `<test class>/failed_<name>`.
struct FailedImages {
  struct Match {
    let image: AbsolutePath
    let reference: WorkspaceFile
  }

  private(set) var matches: [Match] = []
  private(set) var unpaired: [UnpairedImage] = []
  private let folder: AbsolutePath
  /// By file name, as a disk compares it.
  private var references: [String: [WorkspaceFile]] = [:]

  init(in folder: AbsolutePath, workspaces: [Analysis]) {
    self.folder = folder
    let realFolder = FileSystem.realPath(folder) ?? folder
    for workspace in workspaces {
      // An artifact that was unpacked inside the workspace may look like snapshots.
      let own = workspace.folder.flatMap { realFolder.relative(to: $0.realRoot) }
      for path in workspace.snapshotPaths.sorted() where own.map(path.isInside) != true {
        references[path.fileName.diskKey, default: []].append(WorkspaceFile(workspace: workspace, path: path))
      }
    }
    for image in listImages() { pair(image) }
    withdrawRivals()
  }

  func pairs(in workspace: Analysis) -> [ImagePair] {
    matches.filter { $0.reference.workspace == workspace }.map { match in
      let path = match.reference.path
      return ImagePair(path: path, before: .disk(workspace.absolute(path)), after: .disk(match.image))
    }
  }

  private mutating func listImages() -> [AbsolutePath] {
    var images: [AbsolutePath] = []
    var pending = [folder]
    while let current = pending.popLast() {
      do {
        let entries = try FileSystem.entries(of: current)
        // A report of these very images may have been written beside them.
        if entries.contains(where: { $0.name == catalogMarker }) { continue }
        // Unpacking on a Mac leaves a `._` file beside each real one.
        for entry in entries where !entry.name.hasPrefix("._") && entry.name != ".git" {
          let path = current.appendingPath(entry.name)
          if entry.type == .folder { pending.append(path) }
          if entry.type != .folder, isImageName(entry.name) { images.append(path) }
        }
      } catch {
        leave(current, because: "this folder cannot be read: \(error)")
      }
    }
    return images.sorted()
  }

  private mutating func pair(_ image: AbsolutePath) {
    var name = image.fileName
    if references[name.diskKey] == nil, let original = originalName(ofCopy: name) {
      // The `reference_` and `diff_` copies only explain the failure.
      guard name.hasPrefix("failed_") else { return }
      name = original
    }
    let namesakes = references[name.diskKey] ?? []
    let fitting = likeliest(among: namesakes, for: image)
    if let reference = fitting.only { return matches.append(Match(image: image, reference: reference)) }
    if namesakes.isEmpty { return leave(image, because: "no snapshot is called `\(name)`") }
    if fitting.isEmpty {
      return leave(image, because: "no snapshot called `\(name)` belongs to `\(image.parentFolder.fileName)`")
    }
    let examples = fitting.prefix(2).map(\.path.text).joined(separator: " and ")
    leave(image, because: "it fits \(fitting.count) snapshots, such as \(examples)")
  }

  /// Many tests have images of one name, so the folder must agree too. A new test's image replaces no other's.
  private func likeliest(among namesakes: [WorkspaceFile], for image: AbsolutePath) -> [WorkspaceFile] {
    let inLikeFolders = namesakes.withFoldersEndingLike(image.parentFolder.names, atLeast: 1)
    guard inLikeFolders.isEmpty else { return inLikeFolders }
    // A test may keep its references in a folder of another name.
    let testFile = image.parentFolder.fileName.diskKey
    let ofThatTest = namesakes.filter { file in
      let recorder = file.workspace.index.recorder(of: file.path, in: file.workspace.facts.sources)
      return recorder?.path.stem.diskKey == testFile
    }
    let isLoose = image.parentFolder == folder && !["test", "tests", "spec"].contains(where: testFile.hasSuffix)
    return ofThatTest.isEmpty && isLoose ? namesakes : ofThatTest
  }

  /// Runs on two devices can leave two images for one reference. If they differ, neither is the one.
  private mutating func withdrawRivals() {
    let groups = matches.grouped { $0.reference.workspace.absolute($0.reference.path) }
    matches = []
    for (_, rivals) in groups.sorted(by: { $0.key < $1.key }) {
      if rivals.count == 1 || Set(rivals.map { try? FileSystem.read($0.image).bytes }).count == 1 {
        matches.append(rivals[0])
        continue
      }
      for rival in rivals {
        leave(
          rival.image, because: "\(rivals.count) different images fit \(rival.reference.path); name a folder with one")
      }
    }
  }

  private mutating func leave(_ path: AbsolutePath, because reason: String) {
    unpaired.append(UnpairedImage(path: path.text, reason: reason))
  }
}

extension Handlers {
  /// `name` is a URI, or a path from the first workspace folder.
  func failedImages(in name: String) throws -> FailedImages {
    let folder = AbsolutePath(uri: name) ?? primary.absolute(WorkspacePath(name)).normalizedPath
    guard FileSystem.stamp(of: folder, followingLink: true)?.type == .folder else {
      throw ResponseError.invalidParams(
        "\(folder) is not a folder; name the one with the failed tests' images, unpacked.")
    }
    guard folder.fileExtension != "xcresult" else {
      throw ResponseError.invalidParams(
        "\(folder) is a result bundle, whose attachments have no names; "
          + "run the tests with `SNAPSHOT_ARTIFACTS` or `IMAGE_DIFF_DIR` set, and name that folder.")
    }
    let realFolder = FileSystem.realPath(folder) ?? folder
    guard !folders.contains(where: { $0.folder?.realRoot.isInside(realFolder) == true }) else {
      throw ResponseError.invalidParams("\(folder) holds the workspace; name the folder of the failed tests' images.")
    }
    return FailedImages(in: folder, workspaces: folders)
  }
}
