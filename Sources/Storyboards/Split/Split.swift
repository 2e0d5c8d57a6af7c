import Basics
import SourceModel

/// Why a split is not made. The message says the way out.
package struct SplitRefusal: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}

/// The plan for moving scenes to a new storyboard. Making it changes nothing.
package struct Split {
  /// The plain text of a workspace file.
  package typealias Reader = (WorkspacePath) throws -> [UInt8]

  /// Code that may look for a moved scene in the old file.
  package struct UnprovenUse {
    package let path: WorkspacePath
    package let range: TextRange
    package let reason: String
  }

  /// Leaves room for an extension within any file system's limit on a name.
  private static let longestName = 100

  let index: StoryboardIndex
  /// The storyboard that is split.
  let board: Int
  /// Of the new storyboard.
  let name: String
  /// In the order in which they were asked for.
  package private(set) var moved: [Int] = []
  private(set) var movedSet: Set<Int> = []
  /// In the order of `moved`.
  private(set) var movedIdentifiers: [String] = []
  /// Where each is first in `movedIdentifiers`.
  private(set) var rankOfIdentifier: [String: Int] = [:]
  package private(set) var changes: [FileChange] = []
  package internal(set) var notes: [String] = []
  package internal(set) var unproven: [UnprovenUse] = []

  var old: Storyboard { index.boards[board] }

  package var newPath: WorkspacePath { renamed(old.path) }

  /// `others` are the paths of the workspace's translations and Xcode projects.
  package init(
    _ index: StoryboardIndex, board: Int, scenes: [String], into name: String, leavesChildren: Bool,
    others: [WorkspacePath], read: Reader
  ) throws {
    self.index = index
    self.board = board
    self.name = name
    try checkName()
    try checkFiles()
    try select(scenes, leavesChildren: leavesChildren)
    changes = try SceneMover(self, tree: XMLTree(read(old.path))).changes()
    let references = try redirectReferences(read: read)
    changes += references
    let callSites = try rewriteCallSites(read: read)
    changes += callSites
    let translations = try moveTranslations(among: others, read: read)
    changes += translations
    // This comes last, since it adds every file that the steps above create.
    let projects = try joinProjects(among: others, read: read)
    changes += projects
    try verify()
  }

  mutating func setMoved(_ scenes: [Int]) {
    moved = scenes
    movedSet = Set(scenes)
    movedIdentifiers = scenes.compactMap { old.scenes[$0].identifier }
    rankOfIdentifier = Dictionary(zip(movedIdentifiers, movedIdentifiers.indices), uniquingKeysWith: min)
  }

  /// The path beside `path` that has the new storyboard's name and the same extension.
  func renamed(_ path: WorkspacePath) -> WorkspacePath {
    let dotAndExtension = path.fileName.dropFirst(path.stem.count)
    return path.parentFolder.appendingPath(name + String(dotAndExtension))
  }

  /// Whether the split would have had to change this file, or to keep off its name.
  package func concerns(_ path: WorkspacePath) -> Bool {
    let isResource = ["storyboard", "strings", "xcstrings"].contains(path.fileExtension)
    if isResource, path.stem.diskKey == name.diskKey {
      return path.fileExtension == "storyboard" || changes.contains { $0.path.text.diskKey == path.text.diskKey }
    }
    if isResource { return path.stem == old.name && (holdsTranslationsOfOldFile(path) || isCopyOfOldFile(path)) }
    return path.fileExtension == "pbxproj" && old.path.isInside(path.parentFolder.parentFolder)
  }

  private func isCopyOfOldFile(_ path: WorkspacePath) -> Bool { path.withoutLanguageFolder == old.pathWithoutLanguage }

  /// Whether a scene of this identifier leaves the old file.
  func moves(_ identifier: String?) -> Bool {
    guard let identifier, let scene = old.scene(identified: identifier) else { return false }
    return movedSet.contains(scene)
  }

  /// Whether the object of this id is in a scene that leaves the old file.
  func movesObject(_ id: String) -> Bool {
    guard let scene = old.objects[id]?.scene else { return false }
    return movedSet.contains(scene)
  }

  /// Whether two scenes end up in different files.
  func separates(_ one: Int, from other: Int) -> Bool { [one, other].count(where: movedSet.contains) == 1 }

  private func checkName() throws {
    let isPlain = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isASCII("_") }
    guard isPlain, !name.isEmpty, name.utf8.count <= Self.longestName else {
      throw SplitRefusal("`\(name)` cannot name the new storyboard; use letters, digits and `_`, without an extension.")
    }
    // A Mac's disk usually ignores case.
    if let namesake = index.boards.first(where: { $0.name.lowercased() == name.lowercased() }) {
      throw SplitRefusal("\(namesake.path) exists already; choose another name.")
    }
  }

  private func checkFiles() throws {
    if let broken = index.boards.first(where: { !$0.isValid }) {
      throw SplitRefusal("\(broken.path) cannot be read, so its references cannot be checked; fix it first.")
    }
    guard old.platform != .watchOS else {
      throw SplitRefusal("\(old.path) is for watchOS, which is not split; use Xcode.")
    }
    if let copy = index.boards.first(where: { $0.name == old.name && $0.home == old.home && $0.path != old.path }) {
      throw SplitRefusal("\(copy.path) is a whole copy for another language; turn it into a `.strings` file first.")
    }
  }
}
