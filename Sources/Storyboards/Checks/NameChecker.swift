import Basics
import SourceModel

/// Checks that the storyboards, scenes and segues that Swift and references ask for by name exist.
struct NameChecker {
  private typealias Place = StoryboardIndex.Place

  let index: StoryboardIndex
  let existsElsewhere: (_ storyboardName: String) -> Bool

  func finding(for use: StoryboardUse, in path: WorkspacePath) -> Finding? {
    let meaning = index.meaning(of: use, in: path)
    guard meaning.isComplete, !meaning.hasTarget else { return nil }
    let place = Place(path: path, range: use.range)
    switch use.kind {
    case .file:
      guard let name = meaning.name else { return nil }
      return missingFile(name, at: place)
    case .scene:
      let boards = index.files(searchedBy: use, in: path)?.boards ?? []
      return missingScene(meaning.name, in: boards, at: place)
    case .segue, .segueTest:
      return missingSegue(for: use, meaning: meaning, at: place)
    case .ownStoryboard:
      return nil
    }
  }

  func finding(forReferenceOf scene: Storyboard.Scene, in board: Int) -> Finding? {
    guard let reference = scene.reference, reference.bundle == nil, reference.name != nil else { return nil }
    let place = Place(path: index.boards[board].path, range: scene.range)
    let boards = index.boards(referredToBy: reference, in: board)
    if boards.isEmpty, let name = reference.storyboard { return missingFile(name, at: place) }
    let mayExist = boards.contains {
      !index.boards[$0].isValid || index.scene(identified: reference.identifier, in: $0) != nil
    }
    return mayExist ? nil : missingScene(reference.identifier, in: boards, at: place)
  }

  private func missingFile(_ name: String, at place: Place) -> Finding? {
    if existsElsewhere(name) || index.hasBoard(named: name) { return nil }
    let advice = spellingAdvice(for: name, among: [index.list(.files)]) ?? "Add it, or correct the name."
    let message = "There is no `\(name).storyboard`. \(advice)"
    return Finding(.storyboardMissing, path: place.path, range: place.range, message).about(name)
  }

  /// Without an identifier, it is the initial scene that is missing.
  private func missingScene(_ identifier: String?, in boards: [Int], at place: Place) -> Finding {
    let files = boards.map { index.boards[$0].path.text }.joined(separator: " or ")
    let message =
      if let identifier {
        "\(files) has no scene `\(identifier)`. \(advice(forMissingScene: identifier, in: boards))"
      } else {
        "\(files) has no initial controller. Mark one, or ask for a scene by its identifier."
      }
    return Finding(.sceneMissing, path: place.path, range: place.range, message).about(identifier ?? "")
  }

  private func advice(forMissingScene identifier: String, in boards: [Int]) -> String {
    if let scene = index.sceneInAnyBoard(identified: identifier) {
      return "It is in \(index.boards[scene.board].path)."
    }
    let scenes = boards.map { index.list(.scenes(board: $0)) }
    return spellingAdvice(for: identifier, among: scenes) ?? "Give a scene that Storyboard ID."
  }

  private func missingSegue(for use: StoryboardUse, meaning: StoryboardIndex.Meaning, at place: Place) -> Finding? {
    guard let name = meaning.name else { return nil }
    let isTest = use.kind == .segueTest
    // A comparison with `""` asks whether the segue has an identifier at all.
    if isTest && name.isEmpty { return nil }
    let remedy = isTest ? "This test is never true; remove it." : "Give a segue that identifier."
    let advice = spellingAdvice(for: name, among: meaning.candidates) ?? remedy
    let message = "No scene of \(use.scope) or a subclass has a segue `\(name)`. \(advice)"
    return Finding(.segueMissing, path: place.path, range: place.range, message).about(name)
  }

  private func spellingAdvice(for name: String, among lists: [TargetList]) -> String? {
    let nearest = nearestSpelling(to: name, among: lists.compactMap { $0.nearestName(to: name) })
    return nearest.map { "Did you mean `\($0)`?" }
  }
}
