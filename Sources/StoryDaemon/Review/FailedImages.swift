import Basics
import Platform
import ResultBundles
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// The images that failed tests left in a folder, each with the reference that it would replace.
///
/// swift-snapshot-testing writes `<test file>/<name>`, and iOSSnapshotTestCase `<test class>/failed_<name>`. The
/// folder may also be a result bundle, or hold some.
struct FailedImages {
  struct Match {
    let image: AbsolutePath
    let reference: WorkspaceFile
    /// The reference does not exist yet.
    var isNew = false
    /// For a recording in a bundle, which does not say what it replaced: its test, and when that ran.
    var recording: (test: ReportedTest, time: String?)?
  }

  /// An image or a folder that is left alone.
  struct Stray {
    let path: AbsolutePath
    let reason: String
    /// The references that have its file name.
    var namesakes: [WorkspaceFile] = []

    var info: UnpairedImage { UnpairedImage(path: path.text, reason: reason) }
  }

  private(set) var matches: [Match] = []
  private(set) var strays: [Stray] = []
  private let folder: AbsolutePath
  private let finder: ReferenceFinder
  private let unseen: [(workspace: Analysis, files: UnseenFiles)]
  /// By file name, as a disk compares it. Those that are out of sight count too.
  private var references: [String: [WorkspaceFile]] = [:]

  init(in folder: AbsolutePath, workspaces: [(workspace: Analysis, files: UnseenFiles)]) {
    self.folder = folder
    unseen = workspaces
    finder = ReferenceFinder(workspaces: workspaces)
    let realFolder = FileSystem.realPath(folder) ?? folder
    for (workspace, unseen) in workspaces {
      // An artifact that was unpacked inside the workspace may look like snapshots.
      let own = workspace.folder.flatMap { realFolder.relative(to: $0.realRoot) }
      for path in workspace.snapshotPaths.sorted() + unseen.images where own.map(path.isInside) != true {
        references[path.fileName.diskKey, default: []].append(WorkspaceFile(workspace: workspace, path: path))
      }
    }
    for image in listImages() { pair(image) }
    withdrawRivals()
  }

  func pairs(in workspace: Analysis) -> [ImagePair] {
    matches.filter { $0.reference.workspace == workspace }.map { match in
      let path = match.reference.path
      return ImagePair(
        path: path, before: match.isNew ? nil : .disk(workspace.absolute(path)), after: .disk(match.image))
    }
  }

  private mutating func listImages() -> [AbsolutePath] {
    var images: [AbsolutePath] = []
    var pending = [folder]
    var archives: [AbsolutePath] = []
    while let current = pending.popLast() {
      guard !ResultBundle.isBundle(current) else {
        let bundle = BundleImages(in: current, workspaces: unseen)
        matches += bundle.matches
        strays += bundle.strays
        continue
      }
      do {
        let entries = try FileSystem.entries(of: current)
        // A report of these very images may have been written beside them.
        if entries.contains(where: { $0.name == catalogMarker }) { continue }
        // Unpacking on a Mac leaves a `._` file beside each real one.
        for entry in entries where !entry.name.hasPrefix("._") && entry.name != ".git" {
          let path = current.appendingPath(entry.name)
          if entry.type == .folder { pending.append(path) }
          if entry.type != .folder, isImageName(entry.name) { images.append(path) }
          if entry.type != .folder, path.fileExtension == "zip" { archives.append(path) }
          if entry.type == .link, FileSystem.stamp(of: path, followingLink: true)?.type == .folder {
            leave(path, because: "it is a symbolic link; name the folder that it leads to")
          }
        }
      } catch {
        leave(current, because: "this folder cannot be read: \(error)")
      }
    }
    // Beside what was looked for, another archive is likely of logs.
    let isAlone = images.isEmpty && matches.isEmpty && strays.isEmpty
    for archive in archives.sorted() where isAlone || archive.fileName.includes("xcresult") {
      leave(archive, because: "it is a zip archive; unpack it")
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
    let choice = finder.choose(among: namesakes, for: image, mayBeLoose: image.parentFolder == folder)
    if let obstruction = obstruction(among: choice.fitting) {
      return leave(image, among: namesakes, because: "its reference may be out of sight: \(obstruction.description)")
    }
    if let reference = choice.fitting.only { return matches.append(Match(image: image, reference: reference)) }
    if namesakes.isEmpty { return leave(image, because: "no snapshot is called `\(name)`") }
    if choice.fitting.isEmpty { return leave(image, among: namesakes, because: choice.objection) }
    let examples = choice.fitting.prefix(2).map(\.path.text).joined(separator: " and ")
    leave(image, among: namesakes, because: "it fits \(choice.fitting.count) snapshots, such as \(examples)")
  }

  /// What hides one of these references, or may hide a better one.
  private func obstruction(among fitting: [WorkspaceFile]) -> Obstruction? {
    for (workspace, unseen) in unseen {
      let paths = fitting.filter { $0.workspace == workspace }.map(\.path)
      if let hiding = paths.compactMap({ unseen.files[$0] }).first { return hiding }
      let folder = unseen.folders.first { $0.mayHoldSnapshots && (fitting.isEmpty || paths.contains(where: $0.isNear)) }
      if let folder { return folder }
    }
    return nil
  }

  /// Runs on two devices can leave two images for one reference. If they differ, neither is the one.
  private mutating func withdrawRivals() {
    let groups = matches.grouped { $0.reference.workspace.absolute($0.reference.path) }
    let store = ImageStore(root: folder)
    matches = []
    for (_, rivals) in groups.sorted(by: { $0.key < $1.key }) {
      // A bundle has the same picture as a folder beside it, in other bytes.
      let first = rivals[0].image
      if rivals.dropFirst().allSatisfy({
        store.haveSameBytes(first, $0.image) || store.haveSamePixels(first, $0.image, noise: 0) == true
      }) {
        matches.append(rivals[0])
        continue
      }
      for rival in rivals {
        let reason = "\(rivals.count) different images fit \(rival.reference.path); name a folder with one"
        leave(rival.image, among: [rival.reference], because: reason)
      }
    }
  }

  private mutating func leave(_ path: AbsolutePath, among namesakes: [WorkspaceFile] = [], because reason: String) {
    strays.append(Stray(path: path, reason: reason, namesakes: namesakes))
  }
}

extension Handlers {
  /// `name` is a URI, or a path from the first workspace folder.
  func failedImages(in name: String) throws -> FailedImages {
    let folder = AbsolutePath(uri: name) ?? primary.absolute(WorkspacePath(name)).normalizedPath
    guard FileSystem.stamp(of: folder, followingLink: true)?.type == .folder else {
      throw ResponseError.invalidParams(
        folder.fileExtension == "zip" && FileSystem.stamp(of: folder) != nil
          ? "\(folder) is a zip archive; unpack it, and name that folder."
          : "\(folder) is not a folder; name a result bundle, or the folder with the failed tests' images.")
    }
    let realFolder = FileSystem.realPath(folder) ?? folder
    guard !folders.contains(where: { $0.folder?.realRoot.isInside(realFolder) == true }) else {
      throw ResponseError.invalidParams("\(folder) holds the workspace; name the folder of the failed tests' images.")
    }
    return FailedImages(in: folder, workspaces: try folders.map { ($0, try UnseenFiles(in: $0)) })
  }
}
