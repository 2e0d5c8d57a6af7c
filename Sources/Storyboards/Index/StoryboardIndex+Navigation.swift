import Basics

// What an editor asks about a use or a target.
extension StoryboardIndex {
  package struct Completion {
    package let name: String
    /// The first thing that has this name.
    package let target: Target
  }

  package func targets(of use: StoryboardUse, in path: WorkspacePath) -> [Target] { meaning(of: use, in: path).targets }

  /// The names that could stand where this use does.
  package func completions(for use: StoryboardUse, in path: WorkspacePath) -> [Completion] {
    var seen = Set<String>()
    return meaning(of: use, in: path).candidates.flatMap(\.entries).compactMap { name, target in
      guard seen.insert(name).inserted else { return nil }
      return Completion(name: name, target: target)
    }
  }

  /// The Swift and the storyboard references that lead to any of `wanted`.
  package func references(to wanted: Set<Target>) -> [Place] {
    var places: [Place] = []
    for source in sources {
      for use in source.facts.uses where !wanted.isDisjoint(with: targets(of: use, in: source.path)) {
        places.append(Place(path: source.path, range: use.range))
      }
    }
    for scene in allScenes where self[scene]?.reference != nil {
      guard let end = follow(scene), wanted.contains(end) || wanted.contains(Target(board: end.board)) else { continue }
      places.append(Place(path: boards[scene.board].path, range: range(of: scene)))
    }
    return places
  }
}
