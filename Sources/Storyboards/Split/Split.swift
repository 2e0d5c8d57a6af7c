import Basics

/// Why a split is not made. The message says the way out.
package struct SplitRefusal: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}

/// The plan for moving scenes to a new storyboard. Making it changes nothing.
package struct Split {
  /// The plain text of a workspace file.
  package typealias Reader = (String) throws -> [UInt8]

  let index: StoryboardIndex
  let board: Int
  let name: String
  /// In the order in which they were asked for.
  package private(set) var moved: [Int] = []
  package private(set) var changes: [FileChange] = []
  package internal(set) var notes: [String] = []
  /// Swift that may look for a moved scene in the old file.
  package internal(set) var unproven: [(path: String, range: TextRange, reason: String)] = []

  var old: Storyboard { index.boards[board] }

  package var newPath: String { renamed(old.path) }

  /// `others` are the paths of the workspace's translations and Xcode projects.
  package init(
    _ index: StoryboardIndex, board: Int, scenes: [String], into name: String, leavesChildren: Bool, others: [String],
    read: Reader
  ) throws {
    (self.index, self.board, self.name) = (index, board, name)
    try checkFiles()
    try select(scenes, leavesChildren: leavesChildren)
    let files = try SceneMover(self, tree: XMLTree(read(old.path))).files()
    changes = try [files.old, files.new] + redirectReferences(read: read) + rewriteCallSites(read: read)
    // A project may keep its translations in a folder of their own.
    let isOnlyOne = index.boards.count { $0.name == old.name } == 1
    let translations = others.filter {
      Translations.path($0, belongsTo: old) || isOnlyOne && $0.stem == old.name && $0.parentFolder.hasSuffix(".lproj")
    }
    changes += try moveTranslations(translations, read: read)
    changes += try joinProjects(others.filter { $0.hasSuffix(".pbxproj") }, read: read)
    try verify()
  }

  /// Lists each line of a file that is not indexed, such as Objective-C, that names a moved scene.
  package mutating func listMentions(in path: String, _ bytes: [UInt8]) {
    let names = moved.compactMap { old.scenes[$0].identifier }
    for (line, text) in String(utf8: bytes).lines.enumerated() {
      guard let name = names.first(where: { text.includes("\"\($0)\"") }) else { continue }
      let start = TextPosition(line: line, column: 0)
      unproven.append(
        (path, TextRange(start, start), "`\(name)` moves to \(self.name), and this file is not rewritten"))
    }
  }

  func renamed(_ path: String) -> String {
    path.parentFolder.appendingPath(name + path.fileName.dropFirst(path.stem.count))
  }

  private func checkFiles() throws {
    guard !name.isEmpty, name.utf8.count <= 100, name.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isASCII("_") })
    else {
      throw SplitRefusal("`\(name)` cannot name the new storyboard; use letters, digits and `_`, without an extension.")
    }
    if let namesake = index.boards.first(where: { $0.name.lowercased() == name.lowercased() }) {
      throw SplitRefusal("\(namesake.path) exists already; choose another name.")
    }
    if let broken = index.boards.first(where: { !$0.isValid }) {
      throw SplitRefusal("\(broken.path) cannot be read, so its references cannot be checked; mend it first.")
    }
    guard old.platform != .watchOS else {
      throw SplitRefusal("\(old.path) is for watchOS, which is not split; use Xcode.")
    }
    if let copy = index.boards.first(where: { $0.name == old.name && $0.home == old.home && $0.path != old.path }) {
      throw SplitRefusal("\(copy.path) is a whole copy for another language; turn it into a `.strings` file first.")
    }
  }

  private mutating func select(_ names: [String], leavesChildren: Bool) throws {
    let scenes = old.scenes
    let chosen = try names.map { name in
      let readings: [(Storyboard.Scene) -> Bool] = [
        { $0.identifier == name }, { $0.className == name }, { $0.id == name || $0.sceneID == name },
      ]
      let found = readings.map { reading in scenes.indices.filter { reading(scenes[$0]) } }.first { !$0.isEmpty } ?? []
      if let only = found.only, scenes[only].reference == nil { return only }
      if found.count == 1 { throw SplitRefusal("`\(name)` is a reference, not a scene; leave it out.") }
      let ids = found.map { scenes[$0].id }.joined(separator: ", ")
      guard found.isEmpty else { throw SplitRefusal("`\(name)` is \(found.count) scenes; name them by id: \(ids).") }
      let nearest = nearestSpelling(
        to: name, among: scenes.flatMap { [$0.identifier, $0.className].compactMap { $0 } })
      let advice = nearest.map { "did you mean `\($0)`?" } ?? "`stories-lsp storyboard list` shows them."
      throw SplitRefusal("\(old.path) has no scene `\(name)`; \(advice)")
    }
    guard !chosen.isEmpty else { throw SplitRefusal("No scene is named; give at least one.") }
    let units = old.units
    let wanted = Set(chosen.map { units[$0] })
    let attached = leavesChildren ? [] : scenes.indices.filter { wanted.contains(units[$0]) && !chosen.contains($0) }
    moved = chosen.uniqued() + attached
    if let pinned = moved.first(where: old.isPinned) {
      let why =
        chosen.contains(pinned) ? "leave it out" : "it would move with its child or container, which `--alone` prevents"
      throw SplitRefusal(
        "\(scenes[pinned].name) is the initial scene, which launch and code find by the file's name; \(why).")
    }
    if !attached.isEmpty {
      notes.append(
        "Containers and their children stay together, so these move too: \(attached.map { scenes[$0].name }.joined(separator: ", "))."
      )
    }
    for connection in old.connections {
      guard let other = old.objects[connection.destination]?.scene,
        moved.contains(other) != moved.contains(connection.scene)
      else { continue }
      throw SplitRefusal(
        "The \(connection.kind) `\(connection.name)` at \(old.path):\(connection.range.start.line + 1) joins \(scenes[connection.scene].name) "
          + "to \(scenes[other].name), and cannot cross files; move both, or remove it.")
    }
  }

  /// Whether a scene of this identifier leaves the old file.
  func moves(_ identifier: String?) -> Bool {
    identifier != nil && old.scene(identified: identifier).map(moved.contains) == true
  }

  private func redirectReferences(read: Reader) throws -> [FileChange] {
    try index.boards.indices.filter { $0 != board }.compactMap { other in
      let scenes = index.boards[other].scenes
      let affected = scenes.indices.filter { scene in
        scenes[scene].reference.map {
          moves($0.identifier) && index.boards(referredToBy: $0, in: other).contains(board)
        } ?? false
      }
      guard let first = affected.first.flatMap({ scenes[$0].reference }) else { return nil }
      let path = index.boards[other].path
      guard index.boards(referredToBy: first, in: other).count == 1 else {
        throw SplitRefusal(
          "\(path) refers to `\(old.name)`, which may be any of several targets' files; split it in Xcode.")
      }
      let tree = try XMLTree(read(path))
      var change = FileChange(path: path, old: tree.bytes)
      let controllers = tree.scenes.map(\.controller)
      for element in affected.compactMap({ controllers[safe: $0] }) {
        change.set("storyboardName", to: name, in: element, of: tree)
      }
      return change
    }
  }
}
