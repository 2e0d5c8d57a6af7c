import Basics
import SourceModel

// What a use in Swift stands for.
extension StoryboardIndex {
  struct Meaning {
    /// The name that the use asks for. Nil if it is computed, or if the use asks for the initial scene.
    var name: String?
    /// Everything that the name is looked up among.
    var candidates: [TargetList] = []
    /// The targets, in lists that many uses may share.
    var matches: [[Target]] = []
    /// The candidates are all that there can be, so finding no target is a fault.
    var isComplete = false

    var targets: [Target] { matches.flatMap { $0 } }

    var hasTarget: Bool { matches.contains { !$0.isEmpty } }
  }

  /// The storyboards in which a use looks.
  struct SearchedFiles {
    let boards: [Int]
    let bundle: Value.BundleKind
  }

  func meaning(of use: StoryboardUse, in path: WorkspacePath) -> Meaning {
    if use.isRoutable && !isInRoutableCode(use) { return Meaning() }
    let name = resolve(use.name, in: path)
    switch use.kind {
    case .file: return meaning(ofFile: name, usedBy: use, in: path)
    case .scene: return meaning(ofScene: name, usedBy: use, in: path)
    case .segue, .segueTest: return meaning(ofSegue: name, usedBy: use, in: path)
    case .ownStoryboard: return Meaning(name: name.text)
    }
  }

  /// Nil if only run time knows.
  func files(searchedBy use: StoryboardUse, in path: WorkspacePath) -> SearchedFiles? {
    let storyboard = resolve(use.storyboard, in: path)
    if storyboard.isOwnStoryboard {
      let homes = scenes(ofClass: use.scope, near: path).map(\.board)
      return SearchedFiles(boards: homes.uniqued(), bundle: .own)
    }
    guard case .storyboard(.text(let name), let bundle, let isMac) = storyboard else { return nil }
    return SearchedFiles(boards: boards(named: name, for: isMac ? .macOS : .iOS, near: path), bundle: bundle)
  }

  /// Code outside any type counts if some type is `Routable`.
  private func isInRoutableCode(_ use: StoryboardUse) -> Bool {
    if use.scope.isEmpty { return classes.types.anyTypeInherits(from: "Routable") }
    return classes.types.conforms(use.scope.lastName, to: "Routable")
  }

  private func meaning(ofFile name: Value, usedBy use: StoryboardUse, in path: WorkspacePath) -> Meaning {
    var meaning = Meaning(name: name.text, candidates: [list(.files)])
    guard let searched = files(searchedBy: use, in: path) else { return meaning }
    meaning.matches = [searched.boards.map { Target(board: $0) }]
    meaning.isComplete = searched.bundle == .main && name.text != nil
    return meaning
  }

  private func meaning(ofScene name: Value, usedBy use: StoryboardUse, in path: WorkspacePath) -> Meaning {
    guard let searched = files(searchedBy: use, in: path) else {
      return lookUp(name, among: [list(.allScenes)], isComplete: false)
    }
    let candidates = searched.boards.map { list(.scenes(board: $0)) }
    let isComplete = knowsAllScenes(of: searched, for: use)
    guard name == .null else { return lookUp(name, among: candidates, isComplete: isComplete) }
    let initialScenes = searched.boards.compactMap { scene(identified: nil, in: $0) }
    return Meaning(candidates: candidates, matches: [initialScenes], isComplete: isComplete)
  }

  private func knowsAllScenes(of searched: SearchedFiles, for use: StoryboardUse) -> Bool {
    if searched.boards.isEmpty || searched.bundle == .other { return false }
    // A controller that is also made in a file that cannot be read may look in that one.
    if use.storyboard.isOwnStoryboard { return areAllBoardsValid }
    return searched.boards.allSatisfy { boards[$0].isValid }
  }

  private func meaning(ofSegue name: Value, usedBy use: StoryboardUse, in path: WorkspacePath) -> Meaning {
    let owners = use.isOnSelf ? sceneClasses(meantBy: use.scope, near: path) : []
    if owners.isEmpty { return lookUp(name, among: [list(.allSegues)], isComplete: false) }
    // A class that is not Swift of this workspace may be a subclass.
    let candidates = [list(.segues(of: owners)), list(.seguesOfUndeclaredClasses)]
    return lookUp(name, among: candidates, isComplete: areAllBoardsValid)
  }

  private func lookUp(_ value: Value, among candidates: [TargetList], isComplete: Bool) -> Meaning {
    guard let wanted = value.text else { return Meaning(candidates: candidates) }
    let matches = candidates.map { $0.targets(named: wanted) }
    return Meaning(name: wanted, candidates: candidates, matches: matches, isComplete: isComplete)
  }
}
