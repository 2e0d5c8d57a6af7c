import Basics
import SourceModel

/// Storyboards joined with each other and with the Swift that names them.
///
/// A storyboard is named by its index in `boards`, and a scene by its index in its storyboard.
package struct StoryboardIndex {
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

  /// A Swift file.
  struct Source {
    let path: WorkspacePath
    let facts: ControllerFacts
  }

  /// References can form a cycle. No real chain of them comes near this length.
  private static let longestReferenceChain = 16

  /// The types whose extensions teams fill with names, so that `.main` can stand for one.
  private static let ownersOfImplicitMembers = [
    "String", "UIStoryboard", "NSStoryboard", "NSStoryboard.Name", "NSStoryboard.SceneIdentifier",
    "NSStoryboardSegue.Identifier",
  ]

  /// Sorted by path.
  package let boards: [Storyboard]
  /// Sorted by path. Code does not name them as it does storyboards, so only their classes and connections count.
  let xibs: [Storyboard]
  package private(set) var allScenes: [Target] = []
  /// Sorted by path.
  let sources: [Source]
  let classes: ClassTable
  let areAllBoardsValid: Bool
  /// The scenes whose custom class is not Swift of this workspace, or inherits from an alias with several meanings.
  private(set) var scenesOfUndeclaredClasses: [Target] = []
  private let constants: Constants
  private let boardsByName: [String: [Int]]
  /// Each scene, under its class and under each superclass.
  private var scenesByClass: [String: [Target]] = [:]
  private var firstSceneByIdentifier: [String: Target] = [:]

  /// `types` must cover the files of `sources`. Only their positions may have changed since it was made.
  package init(
    boards: some Sequence<Storyboard>, xibs: [Storyboard] = [], sources: [WorkspacePath: ControllerFacts],
    types: TypeTable
  ) {
    let sortedBoards = boards.sorted { $0.path < $1.path }
    let sortedSources = sources.map { Source(path: $0.key, facts: $0.value) }.sorted { $0.path < $1.path }
    let classes = ClassTable(sortedSources, types: types)
    self.boards = sortedBoards
    self.xibs = xibs.sorted { $0.path < $1.path }
    self.sources = sortedSources
    self.classes = classes
    areAllBoardsValid = sortedBoards.allSatisfy(\.isValid)
    boardsByName = Dictionary(grouping: sortedBoards.indices) { sortedBoards[$0].name }
    constants = Constants(
      sources.mapValues(\.constants), implicitOwners: Self.ownersOfImplicitMembers, types: types,
      superclass: { classes.lineage(of: $0, near: .root).dropFirst().first })
    for board in sortedBoards.indices {
      for target in scenes(in: board) { addToLookups(target) }
    }
  }

  private mutating func addToLookups(_ target: Target) {
    guard let scene = self[target] else { return }
    allScenes.append(target)
    if let identifier = scene.identifier, firstSceneByIdentifier[identifier] == nil {
      firstSceneByIdentifier[identifier] = target
    }
    guard let className = scene.className else { return }
    let path = boards[target.board].path
    let lineage = classes.lineage(of: className, near: path)
    let endsInAlias = lineage.suffix(1).contains(where: classes.types.hasAlias(named:))
    if endsInAlias || classes.declarations(of: className, near: path).isEmpty {
      scenesOfUndeclaredClasses.append(target)
    }
    for name in lineage.uniqued() {
      scenesByClass[name, default: []].append(target)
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
    return Place(path: type.path, range: classes.selection(of: type))
  }

  // MARK: Finding targets

  var allFiles: [Target] { boards.indices.map { Target(board: $0) } }

  func hasBoard(named name: String) -> Bool { boardsByName[name] != nil }

  /// Of several targets' namesakes, the closest. A file that cannot be read may be for any platform.
  func boards(named name: String, for platform: Storyboard.Platform, near path: WorkspacePath) -> [Int] {
    let namesakes = boardsByName[name, default: []].filter { boards[$0].platform == platform || !boards[$0].isValid }
    return closest(namesakes, to: path) { boards[$0].home }
  }

  package func scenes(in board: Int) -> [Target] {
    boards[board].scenes.indices.map { Target(board: board, scene: $0) }
  }

  /// The scene with this Storyboard ID, or without one the initial scene.
  func scene(identified identifier: String?, in board: Int) -> Target? {
    boards[board].scene(identified: identifier).map { Target(board: board, scene: $0) }
  }

  func sceneInAnyBoard(identified identifier: String) -> Target? { firstSceneByIdentifier[identifier] }

  /// The scenes of a class and of its subclasses, leaving out those of another target's namesake.
  func scenes(ofClass qualifiedName: String, near path: WorkspacePath) -> [Target] {
    guard let name = classes.types.unaliased(TypeName(written: qualifiedName, scope: ""), from: path)?.lastName else {
      return []
    }
    let declaringFiles = classes.declarations(of: name, near: path).map(\.path)
    return scenesByClass[name, default: []].filter { scene in
      let seenFromScene = classes.declarations(of: name, near: boards[scene.board].path)
      return seenFromScene.contains { declaringFiles.contains($0.path) }
    }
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

  func resolve(_ value: Value, in path: WorkspacePath) -> Value { constants.resolve(value, at: path) }
}
