import Basics

/// Where a scene is in a storyboard's XML.
struct SceneElements {
  let scene: Int
  let controller: Int
}

extension XMLTree {
  /// In the order of `Storyboard.scenes`. A scene without a controller is left out.
  var scenes: [SceneElements] {
    var found: [SceneElements] = []
    for list in children(of: Self.root, named: "scenes") {
      for scene in children(of: list, named: "scene") {
        guard let controller = controller(ofScene: scene) else { continue }
        found.append(SceneElements(scene: scene, controller: controller))
      }
    }
    return found
  }

  private func controller(ofScene scene: Int) -> Int? {
    let objects = children(of: scene, named: "objects").flatMap { children(of: $0) }
    if let marked = objects.first(where: { self[$0]["sceneMemberID"] == "viewController" }) { return marked }
    // On watchOS nothing marks the controller.
    return objects.first { self[$0].name.lowercased().includes("controller") || self[$0].name == "application" }
  }
}
