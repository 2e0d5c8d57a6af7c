import Basics
import SourceModel

/// Storyboards joined with each other and with the Swift that names them.
package struct StoryboardIndex {
  /// A storyboard, one of its scenes, or one of that scene's segues.
  package struct Target: Hashable {
    package let board: Int
    package var scene: Int?
    package var segue: Int?

    package init(board: Int, scene: Int? = nil, segue: Int? = nil) {
      (self.board, self.scene, self.segue) = (board, scene, segue)
    }
  }

  /// What a use can mean.
  struct Meaning {
    /// Everything that its name is looked up among.
    var candidates: [Target] = []
    var targets: [Target] = []
    /// The candidates are all that there can be, so a name that is not among them is a fault.
    var isComplete = false
    var name: String?
  }

  package let boards: [Storyboard]
  let sources: [String: ControllerFacts]
  let classes: ClassTable
  private let constants: Constants
  private let byName: [String: [Int]]
  /// Each scene, under its class and under each superclass.
  private var byClass: [String: [Target]] = [:]

  package init(boards: some Sequence<Storyboard>, sources: [String: ControllerFacts]) {
    let (boards, classes) = (boards.sorted { $0.path.precedes($1.path) }, ClassTable(sources))
    (self.boards, self.sources, self.classes) = (boards, sources, classes)
    constants = Constants(
      sources.mapValues(\.constants),
      implicitOwners: [
        "String", "UIStoryboard", "NSStoryboard", "NSStoryboard.Name", "NSStoryboard.SceneIdentifier",
        "NSStoryboardSegue.Identifier",
      ], superclass: { classes.lineage(of: $0, near: "")[safe: 1] })
    byName = Dictionary(grouping: boards.indices) { boards[$0].name }
    for target in allScenes {
      let lineage = self[target]?.className.map { classes.lineage(of: $0, near: boards[target.board].path) } ?? []
      for name in lineage.uniqued() { byClass[name, default: []].append(target) }
    }
  }

  package subscript(target: Target) -> Storyboard.Scene? { target.scene.map { boards[target.board].scenes[$0] } }

  package var allScenes: [Target] { boards.indices.flatMap(scenes(in:)) }

  package func scenes(in board: Int) -> [Target] {
    boards[board].scenes.indices.map { Target(board: board, scene: $0) }
  }

  package func segues(of scene: Target) -> [Target] {
    (self[scene]?.segues ?? []).indices.map { Target(board: scene.board, scene: scene.scene, segue: $0) }
  }

  package func segue(_ target: Target) -> Storyboard.Segue? { target.segue.flatMap { self[target]?.segues[$0] } }

  package func range(of target: Target) -> TextRange { segue(target)?.range ?? self[target]?.range ?? .fileStart }

  package func targets(of use: StoryboardUse, in path: String) -> [Target] { meaning(of: use, in: path).targets }

  /// The names that could stand where this use does.
  package func completions(for use: StoryboardUse, in path: String) -> [(name: String, target: Target)] {
    var seen = Set<String>()
    return meaning(of: use, in: path).candidates.compactMap { target in
      name(of: target).flatMap { seen.insert($0).inserted ? ($0, target) : nil }
    }
  }

  /// The Swift and the storyboard references that lead to any of `wanted`.
  package func references(to wanted: Set<Target>) -> [(path: String, range: TextRange)] {
    let inSwift = sources.sorted { $0.key.precedes($1.key) }.flatMap { path, facts in
      facts.uses.filter { !wanted.isDisjoint(with: targets(of: $0, in: path)) }.map { (path, $0.range) }
    }
    let referring = allScenes.filter { scene in
      guard self[scene]?.reference != nil, let target = follow(scene) else { return false }
      return wanted.contains(target) || wanted.contains(Target(board: target.board))
    }
    return inSwift + referring.map { (boards[$0.board].path, range(of: $0)) }
  }

  package func declaration(ofClassOf target: Target) -> (path: String, range: TextRange)? {
    self[target]?.className.flatMap { classes.declarations(of: $0, near: boards[target.board].path).first }
      .map { ($0.path, $0.type.selection) }
  }

  /// The scene that a segue points at in its own file, which may be a reference.
  package func destination(of segue: Storyboard.Segue, in board: Int) -> Target? {
    boards[board].scene(withID: segue.destination).map { Target(board: board, scene: $0) }
  }

  /// The controller behind any number of references, or nil if it is unknown or there is none.
  package func follow(_ scene: Target) -> Target? {
    var target = scene
    for _ in 0..<16 {
      guard let reference = self[target]?.reference else { return target }
      let found = boards(referredToBy: reference, in: target.board).lazy.compactMap { board in
        boards[board].scene(identified: reference.identifier).map { Target(board: board, scene: $0) }
      }
      guard let next = found.first else { return nil }
      target = next
    }
    return nil
  }

  func boards(referredToBy reference: Storyboard.Reference, in board: Int) -> [Int] {
    guard reference.bundle == nil else { return [] }
    return reference.storyboard.map { boards(named: $0, boards[board].platform, near: boards[board].path) } ?? [board]
  }

  /// Of several targets' namesakes, the closest.
  func boards(named name: String, _ platform: Storyboard.Platform, near path: String) -> [Int] {
    let namesakes = (byName[name] ?? []).filter { boards[$0].platform == platform || !boards[$0].isValid }
    return closest(namesakes, to: path) { boards[$0].home.appendingPath("\0") }
  }

  func name(of target: Target) -> String? {
    target.scene == nil
      ? boards[target.board].name : target.segue == nil ? self[target]?.identifier : segue(target)?.identifier
  }

  /// The scenes of a class and of its subclasses, leaving out those of another target's namesake.
  func scenes(ofClass scope: String, near path: String) -> [Target] {
    let own = classes.declarations(of: scope.lastName, near: path).map(\.path)
    return (byClass[scope.lastName] ?? []).filter { scene in
      classes.declarations(of: scope.lastName, near: boards[scene.board].path).contains { own.contains($0.path) }
    }
  }

  func resolve(_ value: Value, in path: String) -> Value { constants.resolve(value, at: path) }

  /// The files that a use looks in. Nil if that is unknown.
  func files(of use: StoryboardUse, in path: String) -> (boards: [Int], bundle: Value.BundleKind)? {
    let value = resolve(use.storyboard, in: path)
    if value.isOwnStoryboard { return (scenes(ofClass: use.scope, near: path).map(\.board).uniqued(), .own) }
    guard case .storyboard(.text(let name), let bundle, let isMac) = value else { return nil }
    return (boards(named: name, isMac ? .macOS : .iOS, near: path), bundle)
  }

  func meaning(of use: StoryboardUse, in path: String) -> Meaning {
    guard
      !use.isRoutable
        || (use.scope.isEmpty ? classes.hasRoutable : classes.conforms(use.scope.lastName, to: "Routable"))
    else {
      return Meaning()
    }
    let name = resolve(use.name, in: path)
    var meaning = Meaning(name: name.text)
    let files = files(of: use, in: path)
    switch use.kind {
    case .file:
      meaning.candidates = boards.indices.map { Target(board: $0) }
      meaning.targets = (files?.boards ?? []).map { Target(board: $0) }
      meaning.isComplete = files?.bundle == .main && name.text != nil
      return meaning
    case .scene:
      let known = files?.boards ?? []
      meaning.candidates = files == nil ? allScenes : known.flatMap(scenes(in:))
      meaning.isComplete = !known.isEmpty && files?.bundle != .other && known.allSatisfy { boards[$0].isValid }
      // A controller that is also made in a file that cannot be read may look in that one.
      if use.storyboard.isOwnStoryboard, !boards.allSatisfy(\.isValid) { meaning.isComplete = false }
      if name == .null {
        meaning.targets = known.compactMap { board in
          boards[board].scene(identified: nil).map { Target(board: board, scene: $0) }
        }
        return meaning
      }
    case .segue, .segueTest:
      let own = use.isOnSelf ? scenes(ofClass: use.scope, near: path) : []
      // A class that is not Swift of this workspace may be a subclass.
      let foreign = allScenes.filter { self[$0]?.className != nil && declaration(ofClassOf: $0) == nil }
      meaning.candidates = (own.isEmpty ? allScenes : own + foreign).flatMap(segues)
      meaning.isComplete = !own.isEmpty && boards.allSatisfy(\.isValid)
    case .ownStoryboard: return meaning
    }
    meaning.targets = name.text == nil ? [] : meaning.candidates.filter { self.name(of: $0) == name.text }
    meaning.isComplete = meaning.isComplete && name.text != nil
    return meaning
  }
}
