import Basics
import SourceModel

extension Split {
  /// Puts each new file in every group and target that has the file that it came from.
  mutating func joinProjects(_ paths: [String], read: Reader) throws -> [FileChange] {
    let added = Dictionary(changes.compactMap { change in change.model.map { ($0, change.path) } }) { first, _ in first
    }
    var (edits, isMember) = ([FileChange](), false)
    for path in paths.sorted() {
      let bytes = try read(path)
      guard var project = XcodeProject(path: path, bytes: bytes) else {
        throw SplitRefusal("\(path) cannot be read, so the new file could not join its targets; mend it first.")
      }
      isMember = project.add(added, oldName: old.name, newName: name) || isMember
      if !project.change.isEmpty { edits.append(project.change) }
    }
    if !isMember {
      notes.append(
        "No Xcode project lists \(old.path.fileName). Add \(newPath) wherever that file is listed, or it fails at run time."
      )
    }
    return edits
  }
}

/// A `project.pbxproj`, edited by copying entries: whatever settings the old file's have, the new one's get.
private struct XcodeProject {
  private(set) var change: FileChange
  private let bytes: [UInt8]
  private let folder: String
  private var objects: [String: (key: PropertyText, value: PropertyText)] = [:]
  /// The lists that hold each id.
  private var holders: [String: [(owner: String, item: PropertyText)]] = [:]

  init?(path: String, bytes: [UInt8]) {
    guard let pairs = PropertyText.parse(bytes)?["objects"]?.pairs else { return nil }
    (change, self.bytes, folder) = (FileChange(path: path, old: bytes), bytes, path.parentFolder.parentFolder)
    for (key, value) in pairs {
      objects[key.text ?? ""] = (key, value)
      for item in ["children", "files", "exceptions"].flatMap({ value[$0]?.elements ?? [] }) {
        holders[item.text ?? "", default: []].append((key.text ?? "", item))
      }
    }
  }

  /// `files` gives the new path for each old one. Returns whether the project has the storyboard.
  mutating func add(_ files: [String: String], oldName: String, newName: String) -> Bool {
    let renames = ["storyboard", "strings", "xcstrings"].map { ("\(oldName).\($0)", "\(newName).\($0)") }
    let references = ids(of: "PBXFileReference").filter { path(of: $0).flatMap { files[$0] } != nil }
    let groups = references.compactMap { holders[$0]?.first?.owner }.filter { kind(of: $0) == "PBXVariantGroup" }
      .uniqued()
    let builds = ids(of: "PBXBuildFile").filter {
      (references + groups).contains(objects[$0]?.value["fileRef"]?.text ?? "")
    }
    let copied = references + groups + builds
    let newIDs = copied.map { id in
      (
        id,
        String((fingerprint("\(newName) \(id)".utf8) + fingerprint("\(id) \(newName)".utf8)).uppercased().suffix(24))
      )
    }
    let copy = { (text: [UInt8]) in (newIDs + renames).reduce(String(utf8: text)) { $0.replacingAll($1.0, with: $1.1) }
    }
    for id in copied {
      guard let (key, value) = objects[id] else { continue }
      // A variant group's copy holds only the languages that have something to move.
      var source = FileChange(path: "", old: bytes)
      for child in value["children"]?.elements ?? [] where !references.contains(child.text ?? "") {
        source.replace(lines(of: child), with: "")
      }
      let entry = bytes.wholeLines(key.offsets.lowerBound..<value.end)
      change.insert(copy(source.text(in: entry)), at: entry.upperBound)
      for (owner, item) in holders[id] ?? [] where !groups.contains(owner) { repeatItem(item, as: copy) }
    }
    // A synchronised folder takes new files by itself, but its exceptions name them one by one.
    let synchronised = ids(of: "PBXFileSystemSynchronizedRootGroup").compactMap { id in
      path(of: id).map { (id: id, path: $0) }
    }
    for (id, root) in synchronised {
      let lists = (objects[id]?.value["exceptions"]?.elements ?? []).compactMap {
        objects[$0.text ?? ""]?.value["membershipExceptions"]
      }
      for item in lists.flatMap(\.elements) {
        let relative = item.text.map { $0.withoutPrefix("/Localized/") ?? $0.withoutPrefix("/Localized: ") ?? $0 } ?? ""
        if files[root.appendingPath(relative)] != nil || files[folder.appendingPath(relative)] != nil {
          repeatItem(item, as: copy)
        }
      }
    }
    return !references.isEmpty || synchronised.contains { group in files.keys.contains { $0.isInside(group.path) } }
  }

  private mutating func repeatItem(_ item: PropertyText, as copy: ([UInt8]) -> String) {
    let lines = lines(of: item)
    change.insert((item.end == item.offsets.upperBound ? ", " : "") + copy(Array(bytes[lines])), at: lines.upperBound)
  }

  private func lines(of item: PropertyText) -> Range<Int> { bytes.wholeLines(item.offsets.lowerBound..<item.end) }

  private func kind(of id: String) -> String? { objects[id]?.value["isa"]?.text }

  private func ids(of kind: String) -> [String] { objects.keys.filter { self.kind(of: $0) == kind }.sorted() }

  /// Relative to the workspace.
  private func path(of id: String) -> String? {
    var path = ""
    for step in sequence(first: id, next: { holders[$0]?.first?.owner }).prefix(64) {
      let object = objects[step]?.value
      // A variant group's own path, if it has one, is only its name.
      if kind(of: step) != "PBXVariantGroup" || object?["path"]?.text?.includes(".") == false {
        path = (object?["path"]?.text ?? "").appendingPath(path)
      }
      let tree = object?["sourceTree"]?.text ?? "<group>"
      if tree == "SOURCE_ROOT" { break }
      guard tree == "<group>" else { return nil }
    }
    return folder.appendingPath(path).normalizedPath
  }
}
