import Basics
import SourceModel

extension Split {
  /// Reads the result back, and checks that every segue and reference reaches the controller that it did.
  func verify() throws {
    let edited = changes.filter { $0.path.fileExtension == "storyboard" }.map {
      Storyboard(path: $0.path, bytes: $0.new, unit: .utf8)
    }
    let editedPaths = Set(edited.map(\.path))
    let untouched = index.boards.filter { !editedPaths.contains($0.path) }
    let result = StoryboardIndex(boards: edited + untouched, classes: index.classes)

    let before = Destinations(index: index, formerPaths: [:]).all()
    let after = Destinations(index: result, formerPaths: [newPath: old.path]).all()
    if edited.allSatisfy(\.isValid) && before == after { return }
    let changed = before.keys.filter { after[$0] != before[$0] }.min() ?? "the file"
    throw SplitRefusal(
      "The split would change where \(changed) leads, so nothing is changed; split these scenes in Xcode.")
  }
}

/// Describes where everything leads, in words that a correct split leaves the same.
private struct Destinations {
  let index: StoryboardIndex
  /// For a file that a split made, the one that it came from.
  let formerPaths: [WorkspacePath: WorkspacePath]

  /// For each segue and each scene that code can ask for, the controller that it reaches.
  func all() -> [String: String] {
    var destinations: [String: String] = [:]
    for target in index.allScenes {
      guard let scene = index[target] else { continue }
      let file = formerPath(of: target.board)
      for (position, segue) in scene.segues.enumerated() {
        let source = "\(scene.id) \(position) \(segue.identifier ?? "")"
        destinations["segue \(segue.id) in \(file)"] = "\(source) \(destination(of: segue, in: target.board))"
      }
      // A split adds and removes references, but none that has an identifier.
      if scene.reference == nil || scene.identifier != nil {
        destinations["scene \(scene.id) in \(file)"] = controller(behind: target)
      }
    }
    return destinations
  }

  private func destination(of segue: Storyboard.Segue, in board: Int) -> String {
    if let scene = index.destination(of: segue, in: board) { return controller(behind: scene) }
    return index.boards[board].objects[segue.destination] == nil ? "nothing" : "an object that is no controller"
  }

  private func controller(behind scene: StoryboardIndex.Target) -> String {
    if let end = index.follow(scene), let controller = index[end] {
      return "\(formerPath(of: end.board)) \(controller.id)"
    }
    // A reference that leads out of sight is known only by what it says.
    let reference = index[scene]?.reference
    return "\(reference?.bundle ?? "") \(reference?.identifier ?? "")"
  }

  private func formerPath(of board: Int) -> WorkspacePath {
    let path = index.boards[board].path
    return formerPaths[path] ?? path
  }
}
