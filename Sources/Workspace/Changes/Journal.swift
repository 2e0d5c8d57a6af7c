import Basics
import Platform
import SourceModel
import StoryProtocol

/// A hidden folder that holds both versions of each file while a change is under way.
///
/// Its list is written before the first file changes and removed after the last. So a list that is found later belongs
/// to a change that was cut short, and says how to undo it.
struct Journal {
  /// One file that changes. Contents are told by their fingerprints; nil stands for no file.
  struct Entry {
    let number: Int
    let path: WorkspacePath
    let before: String?
    let after: String?
    /// Set for a file that only gets another name. That is one step on the disk, so it needs no copy.
    var movedFrom: WorkspacePath?
  }

  static let path: WorkspacePath = ".stories-change"
  static let listPath = path.appendingPath("list.json")
  /// A file that is written here, and then moved into place.
  static let draftName = "list.draft"
  private static let format = 1

  private let folder: DiskFolder

  init(in folder: DiskFolder) { self.folder = folder }

  var location: AbsolutePath { folder.absolute(Self.path) }

  var list: AbsolutePath { folder.absolute(Self.listPath) }

  func oldCopy(of entry: Entry) -> AbsolutePath { location.appendingPath("\(entry.number).old") }

  func newCopy(of entry: Entry) -> AbsolutePath { location.appendingPath("\(entry.number).new") }

  func begin() throws(SystemError) { try FileSystem.makeIgnoredFolder(location) }

  func writeList(_ entries: [Entry]) throws(SystemError) {
    let files: [JSON] = entries.map {
      ["path": $0.path.text.json, "before": $0.before.json, "after": $0.after.json, "from": ($0.movedFrom?.text).json]
    }
    let json: JSON = ["format": Self.format.json, "files": files.json]
    let draft = location.appendingPath(Self.draftName)
    try FileSystem.createSynced(json.encoded(pretty: true), at: draft)
    try FileSystem.move(draft, to: list)
    try FileSystem.syncFolder(location)
    try FileSystem.syncFolder(folder.root)
  }

  /// Nil if no change was cut short. Throws if the folder is not one that we could have left.
  func readList() throws(ChangeRefusal) -> [Entry]? {
    guard let type = FileSystem.stamp(of: location)?.type else { return nil }
    guard type == .folder else { throw ChangeRefusal("\(Self.path) is in the way; move it.") }
    guard !isTracked else {
      throw ChangeRefusal(
        "\(Self.path) came with the repository, so it is not carried out. Remove it with `git rm -r \(Self.path)`.")
    }
    guard FileSystem.stamp(of: list) != nil else { return nil }
    guard let json = try? JSON(parsing: FileSystem.read(list).bytes), json["format"].int == Self.format else {
      throw ChangeRefusal(
        "\(Self.listPath) cannot be read. The `.old` files beside it are what an interrupted change replaced; "
          + "take back what you need, then remove \(Self.path).")
    }
    let entries = json["files"].elements.enumerated().map { number, file in
      Entry(
        number: number, path: WorkspacePath(file["path"].text), before: file["before"].string,
        after: file["after"].string, movedFrom: file["from"].string.map { WorkspacePath($0) })
    }
    guard let stray = JournalRules(entries).firstForeignEntry else { return entries }
    throw ChangeRefusal(
      "\(Self.listPath) is not carried out: it lists a change to \(stray.path) that stories-lsp never makes. "
        + "Remove \(Self.path).")
  }

  private var isTracked: Bool { DiskFolder.isTracked(location) == true }

  /// Once the list is gone, the files count as whole.
  func removeList() throws(SystemError) {
    try FileSystem.removeFile(list)
    try? FileSystem.syncFolder(location)
  }

  /// Removes the copies and the folder. They are kept for as long as there is a list.
  func clear() {
    guard FileSystem.stamp(of: location)?.type == .folder, FileSystem.stamp(of: list) == nil, !isTracked else { return }
    for entry in folder.readableEntries(of: Self.path) where Self.isOwnFile(named: entry.name) {
      FileSystem.remove(location.appendingPath(entry.name))
    }
    FileSystem.remove(location)
  }

  private static func isOwnFile(named name: String) -> Bool {
    let number = name.withoutSuffix(".old") ?? name.withoutSuffix(".new")
    return number?.asNumber != nil || name == draftName || name == ".gitignore"
  }
}

extension FileSystem {
  /// Makes a folder whose content git never lists.
  static func makeIgnoredFolder(_ path: AbsolutePath) throws(SystemError) {
    try makeFolder(path)
    let rules = path.appendingPath(".gitignore")
    if stamp(of: rules) == nil { try createSynced(Array("*\n".utf8), at: rules) }
  }
}
