import Basics

/// A `project.pbxproj`: a table of objects that name each other by id.
package struct XcodeProject {
  package enum ObjectKind: String {
    case fileReference = "PBXFileReference"
    /// Makes a file a member of one target.
    case buildFile = "PBXBuildFile"
    /// Holds a file's versions for each language.
    case variantGroup = "PBXVariantGroup"
    case target = "PBXNativeTarget"
    /// A folder whose files belong to the project without being listed.
    case synchronisedFolder = "PBXFileSystemSynchronizedRootGroup"
  }

  package struct Object {
    package let body: PropertyText
    /// From its id to the end of its separator.
    package let offsets: Range<Int>
  }

  /// An id's place in a list of another object.
  package struct Listing {
    package let owner: String
    package let item: PropertyText
  }

  package struct SynchronisedFolder {
    package let path: WorkspacePath
    /// The items that name a file whose targets are not the folder's.
    package let exceptions: [PropertyText]
  }

  /// Groups in a damaged project can contain each other. Real ones are nowhere near this deep.
  private static let deepestNesting = 64

  package let path: WorkspacePath
  package let bytes: [UInt8]
  package private(set) var objects: [String: Object] = [:]
  private var listingsByID: [String: [Listing]] = [:]

  /// The folder that holds the `.xcodeproj`.
  package var folder: WorkspacePath { path.parentFolder.parentFolder }

  package init?(path: WorkspacePath, bytes: [UInt8]) {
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

  package func listings(of id: String) -> [Listing] { listingsByID[id, default: []] }

  /// The group that holds a file or another group.
  package func parent(of id: String) -> String? { listings(of: id).first?.owner }

  package func kind(of id: String) -> ObjectKind? { text("isa", of: id).flatMap(ObjectKind.init) }

  package func fileReferences(to files: Set<WorkspacePath>) -> [String] {
    ids(of: .fileReference).filter { id in
      guard let path = location(of: id) else { return false }
      return files.contains(path)
    }
  }

  /// The build files of any of these references and variant groups.
  package func buildFiles(of files: [String]) -> [String] {
    ids(of: .buildFile).filter { id in
      guard let file = text("fileRef", of: id) else { return false }
      return files.contains(file)
    }
  }

  package var synchronisedFolders: [SynchronisedFolder] {
    ids(of: .synchronisedFolder).compactMap { id in
      guard let path = location(of: id) else { return nil }
      let exceptionSets = elements("exceptions", of: id).compactMap(\.text)
      return SynchronisedFolder(
        path: path, exceptions: exceptionSets.flatMap { elements("membershipExceptions", of: $0) })
    }
  }

  package func includesAny(of files: Set<WorkspacePath>) -> Bool {
    if !fileReferences(to: files).isEmpty { return true }
    return synchronisedFolders.contains { folder in files.contains { $0.isInside(folder.path) } }
  }

  /// Whether it builds Swift that lies outside the workspace, or that is not generated yet.
  package func listsAbsentSwift(exists: (WorkspacePath) -> Bool) -> Bool {
    if synchronisedFolders.contains(where: { $0.path.names.first == ".." }) { return true }
    let built = ids(of: .buildFile).compactMap { text("fileRef", of: $0) }
    return built.contains { id in
      guard ownPath(of: id)?.fileExtension == "swift" else { return false }
      guard let path = location(of: id) else { return true }
      return !exists(path)
    }
  }

  package func elements(_ key: String, of id: String) -> [PropertyText] { objects[id]?.body[key]?.elements ?? [] }

  func text(_ key: String, of id: String) -> String? { objects[id]?.body[key]?.text }

  func ids(of kind: ObjectKind) -> [String] { objects.keys.filter { self.kind(of: $0) == kind }.sorted() }

  /// Nil if it is relative to something outside the workspace, such as the SDK.
  func location(of id: String) -> WorkspacePath? {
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
