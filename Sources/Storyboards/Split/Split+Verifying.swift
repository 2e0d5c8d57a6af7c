import Basics

extension Split {
  /// Reads the result back, and checks that every segue and reference reaches the controller that it did.
  func verify() throws {
    let edited = changes.filter { $0.path.hasSuffix(".storyboard") }.map {
      Storyboard(path: $0.path, bytes: $0.new, unit: .utf8)
    }
    let result = StoryboardIndex(
      boards: edited + index.boards.filter { board in !edited.contains { $0.path == board.path } }, sources: [:])
    let (before, after) = (index.resolvedGraph { $0 }, result.resolvedGraph { $0 == newPath ? old.path : $0 })
    guard edited.allSatisfy(\.isValid), before == after else {
      let lost = before.first { after[$0.key] != $0.value }?.key ?? "the file"
      throw SplitRefusal(
        "The split would change where \(lost) leads, so nothing is changed; split these scenes in Xcode.")
    }
  }
}

extension StoryboardIndex {
  /// For each segue and each identifier, the controller that it reaches. `origin` gives a file's name before a split.
  fileprivate func resolvedGraph(origin: @escaping (String) -> String) -> [String: String] {
    let describe = { (scene: Target?) -> String in
      guard let scene, let own = self[scene] else { return "nothing" }
      guard let end = follow(scene) else { return "\(own.reference?.bundle ?? "") \(own.reference?.identifier ?? "")" }
      return "\(origin(boards[end.board].path)) \(self[end]?.id ?? "")"
    }
    var graph: [String: String] = [:]
    for scene in allScenes {
      let file = origin(boards[scene.board].path)
      for (position, segue) in (self[scene]?.segues ?? []).enumerated() {
        let exists = boards[scene.board].objects[segue.destination] != nil
        graph["segue \(segue.id) in \(file)"] =
          "\(self[scene]?.id ?? "") \(position) \(segue.identifier ?? "") \(exists) \(describe(destination(of: segue, in: scene.board)))"
      }
      if let own = self[scene], own.reference == nil || own.identifier != nil {
        graph["scene \(own.id) in \(file)"] = describe(scene)
      }
    }
    return graph
  }
}
