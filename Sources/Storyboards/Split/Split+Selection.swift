import Basics

// Which scenes move.
extension Split {
  mutating func select(_ names: [String], leavesChildren: Bool) throws {
    let scenesByID = scenesByID()
    let chosen = try names.map { try scene(named: $0, scenesByID: scenesByID) }.uniqued()
    guard !chosen.isEmpty else { throw SplitRefusal("No scene is named; give at least one.") }
    let attached = leavesChildren ? [] : scenes(attachedTo: chosen)
    setMoved(chosen + attached)
    try checkThatPinnedScenesStay(chosen: chosen)
    try checkThatNoConnectionCrosses()
    if !attached.isEmpty {
      let list = attached.map { old.scenes[$0].name }.joined(separator: ", ")
      notes.append("Containers and their children stay together, so these move too: \(list).")
    }
  }

  /// A name is read as a Storyboard ID, else as a class, else as an id in the XML.
  private func scene(named name: String, scenesByID: [String: [Int]]) throws -> Int {
    let matches = old.scenesByIdentifier[name] ?? old.scenesByClassName[name] ?? scenesByID[name] ?? []
    guard let scene = matches.first else {
      throw SplitRefusal("\(old.path) has no scene `\(name)`; \(advice(forUnknownScene: name))")
    }
    guard matches.count == 1 else {
      let ids = matches.map { old.scenes[$0].id }.joined(separator: ", ")
      throw SplitRefusal("`\(name)` is \(matches.count) scenes; name them by id: \(ids).")
    }
    guard old.scenes[scene].reference == nil else {
      throw SplitRefusal("`\(name)` is a reference, not a scene; leave it out.")
    }
    return scene
  }

  /// By the id of the controller, and by that of the `<scene>` around it.
  private func scenesByID() -> [String: [Int]] {
    var byID: [String: [Int]] = [:]
    for (number, scene) in old.scenes.enumerated() {
      byID[scene.id, default: []].append(number)
      if let sceneID = scene.sceneID, sceneID != scene.id { byID[sceneID, default: []].append(number) }
    }
    return byID
  }

  private func advice(forUnknownScene name: String) -> String {
    let known = old.scenes.flatMap { [$0.identifier, $0.className] }.compactMap { $0 }
    guard let nearest = nearestSpelling(to: name, among: known) else {
      return "`stories-lsp storyboard list` shows them."
    }
    return "did you mean `\(nearest)`?"
  }

  /// The containers and children of `chosen` that are not chosen themselves.
  private func scenes(attachedTo chosen: [Int]) -> [Int] {
    let units = old.units
    let chosenUnits = Set(chosen.map(units.group(of:)))
    let chosenScenes = Set(chosen)
    return old.scenes.indices.filter { chosenUnits.contains(units.group(of: $0)) && !chosenScenes.contains($0) }
  }

  private func checkThatPinnedScenesStay(chosen: [Int]) throws {
    guard let pinned = moved.first(where: old.isPinned) else { return }
    let wayOut =
      chosen.contains(pinned) ? "leave it out" : "it would move with its child or container, which `--alone` prevents"
    throw SplitRefusal(
      "\(old.scenes[pinned].name) is the initial scene, which launch and code find by the file's name; \(wayOut).")
  }

  private func checkThatNoConnectionCrosses() throws {
    for connection in old.connections {
      guard let own = connection.scene, let other = old.objects[connection.destination]?.scene,
        separates(own, from: other)
      else { continue }
      let place = "\(old.path):\(connection.range.start.line + 1)"
      let ends = "\(old.scenes[own].name) to \(old.scenes[other].name)"
      throw SplitRefusal(
        "The \(connection.kind) `\(connection.name)` at \(place) joins \(ends), and cannot cross files; "
          + "move both, or remove it.")
    }
  }
}
