import Basics
import SourceModel

/// Storyboards joined with each other and with the Swift that names them.
///
/// A storyboard is named by its index in `boards`, and a scene by its index in its storyboard.
package final class StoryboardIndex {
  /// A storyboard, one of its scenes, or one of that scene's segues.
  package struct Target: Hashable {
    package let board: Int
    package var scene: Int?
    package var segue: Int?

    package init(board: Int, scene: Int? = nil, segue: Int? = nil) {
      self.board = board
      self.scene = scene
      self.segue = segue
    }
  }

  package struct Place {
    package let path: WorkspacePath
    package let range: TextRange
  }

  /// The things among which a name is looked up.
  enum Search: Hashable {
    case files
    case allScenes
    case scenes(board: Int)
    case allSegues
    case segues(of: [SceneClass])
    case seguesOfUndeclaredClasses
  }

  /// A class, told from its namesakes by its file.
  struct SceneClass: Hashable {
    let name: String
    let path: WorkspacePath
  }

  private struct BoardName: Hashable {
    let name: String
    let platform: Storyboard.Platform
  }

  /// A storyboard, by a path that lies directly in its home and is no file's.
  private struct PlacedBoard {
    let number: Int
    let place: WorkspacePath
  }

  /// A Swift file.
  struct Source {
    let path: WorkspacePath
    let facts: ControllerFacts
  }

  /// References can form a cycle. No real chain of them comes near this length.
  private static let longestReferenceChain = 16

  /// Sorted by path.
  package let boards: [Storyboard]
  /// Sorted by path. Code does not name them as it does storyboards, so only their classes and connections count.
  let xibs: [Storyboard]
  package private(set) var allScenes: [Target] = []
  /// The Swift files that have uses, sorted by path.
  let sources: [Source]
  let classes: ClassTable
  let areAllBoardsValid: Bool
  /// The scenes whose custom class is not Swift of this workspace, or inherits from an alias with several meanings.
  private var scenesOfUndeclaredClasses: [Target] = []
  private let boardNames: Set<String>
  /// Sorted by place.
  private var boardsByName: [BoardName: [PlacedBoard]] = [:]
  /// Each scene, under its class and under each superclass.
  private var scenesByClass: [SceneClass: [Target]] = [:]
  private var lists: [Search: TargetList] = [:]

  init(boards: some Sequence<Storyboard>, xibs: [Storyboard] = [], classes: ClassTable) {
    self.boards = boards.sorted { $0.path < $1.path }
    self.xibs = xibs
    self.classes = classes
    sources = classes.sources.filesWithUses.all.map { Source(path: $0.path, facts: $0.value) }
    areAllBoardsValid = self.boards.allSatisfy(\.isValid)
    boardNames = Set(self.boards.map(\.name))
    addBoardsToLookup()
    for board in self.boards.indices {
      for target in scenes(in: board) { addToLookups(target) }
    }
  }

  private func addBoardsToLookup() {
    let placed = boards.indices.map { PlacedBoard(number: $0, place: boards[$0].home.appendingPath(".")) }
    for entry in placed.sorted(byPath: \.place) {
      let board = boards[entry.number]
      // A file that cannot be read may be for any platform.
      for platform in board.isValid ? [board.platform] : Storyboard.Platform.allCases {
        boardsByName[BoardName(name: board.name, platform: platform), default: []].append(entry)
      }
    }
  }

  private func addToLookups(_ target: Target) {
    guard let scene = self[target] else { return }
    allScenes.append(target)
    guard let className = scene.className else { return }
    let path = boards[target.board].path
    let lineage = classes.lineage(of: className, near: path)
    let endsInAlias = lineage.suffix(1).contains(where: classes.types.hasAlias(named:))
    if endsInAlias || classes.declarations(of: className, near: path).isEmpty {
      scenesOfUndeclaredClasses.append(target)
    }
    for name in lineage.uniqued() {
      for owner in sceneClasses(named: name, near: path) { scenesByClass[owner, default: []].append(target) }
    }
  }

  // MARK: What a target is

  /// The scene that a target is or belongs to.
  package subscript(target: Target) -> Storyboard.Scene? {
    guard let scene = target.scene else { return nil }
    return boards[target.board].scenes[scene]
  }

  package func segue(_ target: Target) -> Storyboard.Segue? {
    guard let segue = target.segue else { return nil }
    return self[target]?.segues[segue]
  }

  package func range(of target: Target) -> TextRange { segue(target)?.range ?? self[target]?.range ?? .fileStart }

  /// The name by which code asks for it.
  func name(of target: Target) -> String? {
    guard let scene = self[target] else { return boards[target.board].name }
    guard let segue = segue(target) else { return scene.identifier }
    return segue.identifier
  }

  package func declaration(ofClassOf target: Target) -> Place? {
    guard let className = self[target]?.className else { return nil }
    return declaration(ofClass: className, near: boards[target.board].path)
  }

  func declaration(ofClass name: String, near path: WorkspacePath) -> Place? {
    guard let type = classes.declarations(of: name, near: path).first else { return nil }
    return Place(path: type.path, range: classes.types.selection(of: type))
  }

  // MARK: Finding targets

  func hasBoard(named name: String) -> Bool { boardNames.contains(name) }

  /// Of several targets' namesakes, the closest.
  func boards(named name: String, for platform: Storyboard.Platform, near path: WorkspacePath) -> [Int] {
    let namesakes = boardsByName[BoardName(name: name, platform: platform), default: []]
    return namesakes.nearest(to: path, pathOf: \.place).map(\.number).sorted()
  }

  /// Made when it is first asked for.
  func list(_ search: Search) -> TargetList {
    if let known = lists[search] { return known }
    let entries = targets(in: search).compactMap { target in
      name(of: target).map { (name: $0, target: target) }
    }
    let list = TargetList(entries)
    lists[search] = list
    return list
  }

  private func targets(in search: Search) -> [Target] {
    switch search {
    case .files: boards.indices.map { Target(board: $0) }
    case .allScenes: allScenes
    case .scenes(let board): scenes(in: board)
    case .allSegues: allScenes.flatMap(segues)
    case .segues(let owners): scenes(of: owners).flatMap(segues)
    case .seguesOfUndeclaredClasses: scenesOfUndeclaredClasses.flatMap(segues)
    }
  }

  package func scenes(in board: Int) -> [Target] {
    boards[board].scenes.indices.map { Target(board: board, scene: $0) }
  }

  /// The scene with this Storyboard ID, or without one the initial scene.
  func scene(identified identifier: String?, in board: Int) -> Target? {
    boards[board].scene(identified: identifier).map { Target(board: board, scene: $0) }
  }

  func sceneInAnyBoard(identified identifier: String) -> Target? { list(.allScenes).targets(named: identifier).first }

  /// The scenes of a class and of its subclasses, leaving out those of another target's namesake.
  func scenes(ofClass qualifiedName: String, near path: WorkspacePath) -> [Target] {
    scenes(of: sceneClasses(meantBy: qualifiedName, near: path))
  }

  /// The closest classes that code may mean by a name, of those that have scenes.
  func sceneClasses(meantBy qualifiedName: String, near path: WorkspacePath) -> [SceneClass] {
    guard let name = classes.types.unaliased(TypeName(written: qualifiedName, scope: ""), from: path)?.lastName else {
      return []
    }
    return sceneClasses(named: name, near: path).filter { scenesByClass[$0] != nil }
  }

  private func sceneClasses(named name: String, near path: WorkspacePath) -> [SceneClass] {
    classes.declarations(of: name, near: path).map { SceneClass(name: name, path: $0.path) }.uniqued()
  }

  private func scenes(of owners: [SceneClass]) -> [Target] {
    if let owner = owners.only { return scenesByClass[owner, default: []] }
    let scenes = Set(owners.flatMap { scenesByClass[$0, default: []] })
    return scenes.sorted { ($0.board, $0.scene ?? 0) < ($1.board, $1.scene ?? 0) }
  }

  package func segues(of scene: Target) -> [Target] {
    guard let segues = self[scene]?.segues else { return [] }
    return segues.indices.map { Target(board: scene.board, scene: scene.scene, segue: $0) }
  }

  // MARK: Following segues, references and constants

  /// The scene that a segue points at in its own file, which may be a reference.
  package func destination(of segue: Storyboard.Segue, in board: Int) -> Target? {
    boards[board].scene(withID: segue.destination).map { Target(board: board, scene: $0) }
  }

  /// The controller behind any number of references, or nil if it is unknown or there is none.
  package func follow(_ scene: Target) -> Target? {
    var current = scene
    for _ in 0..<Self.longestReferenceChain {
      guard let reference = self[current]?.reference else { return current }
      let files = boards(referredToBy: reference, in: current.board)
      let matches = files.compactMap { self.scene(identified: reference.identifier, in: $0) }
      guard let next = matches.first else { return nil }
      current = next
    }
    return nil
  }

  /// Empty for a reference into another bundle.
  func boards(referredToBy reference: Storyboard.Reference, in board: Int) -> [Int] {
    guard reference.bundle == nil else { return [] }
    guard let name = reference.storyboard else { return [board] }
    return boards(named: name, for: boards[board].platform, near: boards[board].path)
  }

  func resolve(_ value: Value, in path: WorkspacePath) -> Value { classes.constants.resolve(value, at: path) }
}
