import Basics
import SourceModel

/// A `project.pbxproj`: a table of objects that name each other by id.
struct XcodeProject {
  enum ObjectKind: String {
    case fileReference = "PBXFileReference"
    /// Makes a file a member of one target.
    case buildFile = "PBXBuildFile"
    /// Holds a file's versions for each language.
    case variantGroup = "PBXVariantGroup"
    /// A folder whose files belong to the project without being listed.
    case synchronisedFolder = "PBXFileSystemSynchronizedRootGroup"
  }

  struct Object {
    let body: PropertyText
    /// From its id to the end of its separator.
    let offsets: Range<Int>
  }

  /// An id's place in a list of another object.
  struct Listing {
    let owner: String
    let item: PropertyText
  }

  struct SynchronisedFolder {
    let path: WorkspacePath
    /// The items that name a file whose targets are not the folder's.
    let exceptions: [PropertyText]
  }

  /// Groups in a damaged project can contain each other. Real ones are nowhere near this deep.
  private static let deepestNesting = 64

  let path: WorkspacePath
  let bytes: [UInt8]
  private(set) var objects: [String: Object] = [:]
  private var listingsByID: [String: [Listing]] = [:]

  /// The folder that holds the `.xcodeproj`.
  var folder: WorkspacePath { path.parentFolder.parentFolder }

  init?(path: WorkspacePath, bytes: [UInt8]) {
    guard let pairs = PropertyText.parse(bytes)?["objects"]?.pairs else { return nil }
    self.path = path
    self.bytes = bytes
    for pair in pairs {
      guard let id = pair.key.text else { continue }
      objects[id] = Object(body: pair.value, offsets: pair.key.offsets.lowerBound..<pair.value.end)
      for list in ["children", "files", "exceptions"] {
        for item in pair.value[list]?.elements ?? [] {
          guard let listed = item.text else { continue }
          listingsByID[listed, default: []].append(Listing(owner: id, item: item))
        }
      }
    }
  }

  func listings(of id: String) -> [Listing] { listingsByID[id, default: []] }

  /// The group that holds a file or another group.
  func parent(of id: String) -> String? { listings(of: id).first?.owner }

  func kind(of id: String) -> ObjectKind? { text("isa", of: id).flatMap(ObjectKind.init) }

  func fileReferences(to files: Set<WorkspacePath>) -> [String] {
    ids(of: .fileReference).filter { id in
      guard let path = location(of: id) else { return false }
      return files.contains(path)
    }
  }

  /// The build files of any of these references and variant groups.
  func buildFiles(of files: [String]) -> [String] {
    ids(of: .buildFile).filter { id in
      guard let file = text("fileRef", of: id) else { return false }
      return files.contains(file)
    }
  }

  var synchronisedFolders: [SynchronisedFolder] {
    ids(of: .synchronisedFolder).compactMap { id in
      guard let path = location(of: id) else { return nil }
      let exceptionSets = elements("exceptions", of: id).compactMap(\.text)
      return SynchronisedFolder(
        path: path, exceptions: exceptionSets.flatMap { elements("membershipExceptions", of: $0) })
    }
  }

  func includesAny(of files: Set<WorkspacePath>) -> Bool {
    if !fileReferences(to: files).isEmpty { return true }
    return synchronisedFolders.contains { folder in files.contains { $0.isInside(folder.path) } }
  }

  /// Whether it builds Swift that lies outside the workspace, or that is not generated yet.
  func listsAbsentSwift(exists: (WorkspacePath) -> Bool) -> Bool {
    if synchronisedFolders.contains(where: { $0.path.names.first == ".." }) { return true }
    let built = ids(of: .buildFile).compactMap { text("fileRef", of: $0) }
    return built.contains { id in
      guard ownPath(of: id)?.fileExtension == "swift" else { return false }
      guard let path = location(of: id) else { return true }
      return !exists(path)
    }
  }

  func elements(_ key: String, of id: String) -> [PropertyText] { objects[id]?.body[key]?.elements ?? [] }

  private func text(_ key: String, of id: String) -> String? { objects[id]?.body[key]?.text }

  private func ids(of kind: ObjectKind) -> [String] { objects.keys.filter { self.kind(of: $0) == kind }.sorted() }

  /// Nil if it is relative to something outside the workspace, such as the SDK.
  private func location(of id: String) -> WorkspacePath? {
    var relative = WorkspacePath.root
    for step in sequence(first: id, next: parent(of:)).prefix(Self.deepestNesting) {
      if let own = ownPath(of: step) { relative = own.appendingPath(relative) }
      let base = text("sourceTree", of: step) ?? "<group>"
      if base == "SOURCE_ROOT" { break }
      guard base == "<group>" else { return nil }
    }
    return folder.appendingPath(relative).normalizedPath
  }

  /// What an object adds to its parent's path.
  private func ownPath(of id: String) -> WorkspacePath? {
    guard let path = text("path", of: id) else { return nil }
    // A variant group's path may be only the name of its file, which is no folder.
    if kind(of: id) == .variantGroup && path.includes(".") { return nil }
    return WorkspacePath(path)
  }
}
