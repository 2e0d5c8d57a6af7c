import Basics
import SwiftScan

/// The test targets of one Xcode project or one `Package.swift`.
package struct TestTargets: Sendable {
  private struct Target {
    let name: String
    var files: Set<WorkspacePath> = []
    var folders: [WorkspacePath] = []
    /// The files of synchronised folders whose membership is the reverse of their folder's.
    var exceptions: Set<WorkspacePath> = []

    func contains(_ file: WorkspacePath) -> Bool {
      files.contains(file) || folders.contains(where: file.isInside) != exceptions.contains(where: file.isInside)
    }
  }

  private var targets: [Target] = []

  /// Nil for a file that cannot be read as either.
  @Sendable package static func extract(at path: WorkspacePath, from file: Document) -> TestTargets? {
    if let outline = file.outline { return TestTargets(manifest: outline, in: path.parentFolder) }
    return XcodeProject(path: path, bytes: file.bytes).map(TestTargets.init)
  }

  package var names: [String] { targets.map(\.name) }

  /// The targets that build a Swift file, or any file in a folder.
  package func names(building path: WorkspacePath) -> [String] {
    let isFolder = path.fileExtension != "swift"
    return targets.filter { $0.contains(path) || isFolder && ($0.files + $0.folders).contains { $0.isInside(path) } }
      .map(\.name)
  }

  private init(manifest: Outline, in folder: WorkspacePath) {
    for call in manifest.calls(to: "testTarget") {
      guard let name = manifest.string(call["name"]) else { continue }
      let path = call["path"] == nil ? "Tests/" + name : manifest.string(call["path"])
      guard let own = path.map({ folder.appendingPath($0).normalizedPath }) else { continue }
      func paths(_ label: String) -> [WorkspacePath]? {
        call[label].flatMap(manifest.elements)?.compactMap(manifest.string).map { own.appendingPath($0).normalizedPath }
      }
      let folders = paths("sources") ?? [own]
      let excluded = paths("exclude")?.filter { folders.contains(where: $0.isInside) } ?? []
      targets.append(Target(name: name, folders: folders, exceptions: Set(excluded)))
    }
  }

  private init(_ project: XcodeProject) {
    func ids(_ key: String, of id: String) -> [String] { project.elements(key, of: id).compactMap(\.text) }
    let synchronised = project.ids(of: .synchronisedFolder)
    for id in project.ids(of: .target) {
      guard let name = project.text("name", of: id), project.text("productType", of: id)?.includes("test") == true
      else { continue }
      let built = ids("buildPhases", of: id).flatMap { ids("files", of: $0) }.compactMap {
        project.text("fileRef", of: $0)
      }
      var target = Target(
        name: name, files: Set(built.compactMap(project.location).filter { $0.fileExtension == "swift" }))
      target.folders = ids("fileSystemSynchronizedGroups", of: id).compactMap(project.location)
      for folder in synchronised {
        let own = ids("exceptions", of: folder).filter { project.text("target", of: $0) == id }
        let names = own.flatMap { ids("membershipExceptions", of: $0) }
        target.exceptions.formUnion(names.compactMap { project.location(of: folder)?.appendingPath($0).normalizedPath })
      }
      targets.append(target)
    }
  }
}
