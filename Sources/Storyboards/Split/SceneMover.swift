import Basics

/// Makes the two storyboards of a split by editing ranges of the old text, which keeps every id and the diff small.
struct SceneMover {
  private let split: Split
  private let tree: XMLTree
  private let places: [(element: Int, controller: Int)]
  private let moved: Set<Int>
  /// Each file starts as the old text, and loses the other's scenes.
  private var staying: FileChange
  private var leaving: FileChange
  private var identifiers: [Int: String] = [:]
  private var takenIDs: Set<String>

  private var old: Storyboard { split.old }

  init(_ split: Split, tree: XMLTree) {
    (self.split, self.tree, places, moved) = (split, tree, tree.scenes, Set(split.moved))
    staying = FileChange(path: split.old.path, old: tree.bytes)
    leaving = staying
    takenIDs = Set(tree.elements.flatMap { [$0["id"], $0["sceneID"]].compactMap { $0 } })
  }

  consuming func files() throws -> (old: FileChange, new: FileChange) {
    guard places.count == old.scenes.count, let list = tree.children(of: 0, named: "scenes").first else {
      throw SplitRefusal("\(old.path) changed while it was read; try again.")
    }
    let entry =
      split.moved.first { scene in old.links.contains { $0.to == scene && !moved.contains($0.from) } } ?? split.moved[0]
    leaving.set("initialViewController", to: old.scenes[entry].id, in: 0, of: tree)
    let crossing = crossingSegues()
    let end = tree.bytes.wholeLines(span(tree.bytes[..<tree[list].end].lastIndex(of: 60) ?? 0, tree[list].end))
      .lowerBound
    var referenceIDs: [Int: String] = [:]
    for (element, target) in crossing {
      if referenceIDs[target] == nil {
        let id = newID(for: old.scenes[target].id)
        let text = referenceScene(id: id, to: target, isInitial: target == entry)
        if moved.contains(target) { staying.insert(text, at: end) } else { leaving.insert(text, at: end) }
        referenceIDs[target] = id
      }
      set("destination", to: referenceIDs[target], in: element, isLeaving: !moved.contains(target))
    }
    removeScenes(from: list)
    trimTheRest(redirected: Set(crossing.compactMap { tree[$0.element]["id"] }))
    return (staying, FileChange(path: split.newPath, new: leaving.new, model: old.path))
  }

  private mutating func set(_ attribute: String, to value: String?, in element: Int, isLeaving: Bool) {
    if isLeaving {
      leaving.set(attribute, to: value, in: element, of: tree)
    } else {
      staying.set(attribute, to: value, in: element, of: tree)
    }
  }

  /// The segues whose two ends part. An unwind ends at its own scene's exit, and so is never one.
  private func crossingSegues() -> [(element: Int, target: Int)] {
    places.enumerated().flatMap { scene, place in
      tree.descendants(of: place.element).compactMap { element in
        guard tree[element].name == "segue", let target = old.scene(withID: tree[element]["destination"]) else {
          return nil
        }
        return moved.contains(scene) == moved.contains(target) ? nil : (element, target)
      }
    }
  }

  private mutating func removeScenes(from list: Int) {
    let sceneOf = Dictionary(places.enumerated().map { ($1.element, $0) }) { first, _ in first }
    for element in tree.children(of: list) {
      guard let scene = sceneOf[element], moved.contains(scene) else {
        leaving.replace(withComment(element), with: "")
        guard let scene = sceneOf[element], let reference = old.scenes[scene].reference else { continue }
        if isAbandoned(scene) {
          staying.replace(withComment(element), with: "")
        } else if leadsToMovedScene(reference) {
          staying.set("storyboardName", to: split.name, in: places[scene].controller, of: tree)
        }
        continue
      }
      staying.replace(withComment(element), with: "")
    }
  }

  /// A reference that only moved scenes used, and that has a copy among them now.
  private func isAbandoned(_ reference: Int) -> Bool {
    let id = old.scenes[reference].id
    let users = old.scenes.indices.filter { old.scenes[$0].segues.contains { $0.destination == id } }
    return !users.isEmpty && users.allSatisfy(moved.contains) && old.scenes[reference].identifier == nil
      && id != old.initialID
  }

  private func leadsToMovedScene(_ reference: Storyboard.Reference) -> Bool {
    reference.bundle == nil && reference.storyboard ?? old.name == old.name && split.moves(reference.identifier)
  }

  /// A scene's lines, and the comment above them with which Xcode labels it.
  private func withComment(_ element: Int) -> Range<Int> {
    let lines = tree.bytes.wholeLines(tree[element].offsets)
    let above = tree.bytes.lineStart(
      before: max(0, lines.lowerBound - (tree.bytes.has("\r\n", at: lines.lowerBound - 2) ? 2 : 1)))
    let text = String(utf8: tree.bytes[span(above, lines.lowerBound)]).trimmed
    let isLabel = text.hasPrefix("<!--") && text.cut(atFirst: "-->")?.after == ""
    return isLabel ? above..<lines.upperBound : lines
  }

  /// Tie-breakers and designables are hints for the editor that name objects. Resources are named by the scenes.
  private mutating func trimTheRest(redirected: Set<String>) {
    let movedValues = Set(
      moved.flatMap { tree.descendants(of: places[$0].element) }.flatMap { tree[$0].attributes.values })
    for section in tree.children(of: 0) {
      let items = tree.children(of: section)
      let remove = { [tree] (items: [Int], change: inout FileChange) in
        let isAll = items.count == tree.children(of: section).count
        for element in isAll ? [section] : items {
          change.replace(tree.bytes.wholeLines(tree[element].offsets), with: "")
        }
      }
      if tree[section].name == "resources" {
        remove(items.filter { !movedValues.contains(tree[$0]["name"] ?? "") }, &leaving)
      } else if ["inferredMetricsTieBreakers", "designables"].contains(tree[section].name), !items.isEmpty {
        remove(items, &leaving)
        let dead = items.filter { item in
          let id = tree[item]["reference"] ?? tree[item]["name"] ?? ""
          return redirected.contains(id) || old.objects[id]?.scene.map(moved.contains) == true
        }
        remove(dead, &staying)
      }
    }
  }

  // MARK: References

  private mutating func reference(to target: Int, isInitial: Bool) -> Storyboard.Reference {
    let scene = old.scenes[target]
    if var existing = scene.reference {
      existing.storyboard = leadsToMovedScene(existing) ? split.name : existing.storyboard ?? old.name
      return existing
    }
    let isLeaving = moved.contains(target)
    var identifier = scene.identifier
    if identifier == nil && !isInitial && scene.id != old.initialID {
      let taken = Set(old.scenes.compactMap(\.identifier)).union(identifiers.values)
      identifier = [scene.className, "\(scene.className ?? scene.kind)-\(scene.id)"].compactMap { $0 }.first {
        !taken.contains($0)
      }
      identifiers[target] = identifier
      set("storyboardIdentifier", to: identifier, in: places[target].controller, isLeaving: isLeaving)
    }
    return Storyboard.Reference(storyboard: isLeaving ? split.name : old.name, identifier: identifier)
  }

  private mutating func referenceScene(id: String, to target: Int, isInitial: Bool) -> String {
    let reference = reference(to: target, isInitial: isInitial)
    let attributes = { (pairs: [(String, String?)]) in
      pairs.compactMap { key, value in value.map { " \(key)=\"\($0.xmlEscaped)\"" } }.joined()
    }
    let tag = old.platform == .macOS ? "controllerPlaceholder" : "viewControllerPlaceholder"
    let start =
      "<\(tag)"
      + attributes([
        ("storyboardName", reference.storyboard), ("bundleIdentifier", reference.bundle),
        ("referencedIdentifier", reference.identifier),
        ("id", id), ("sceneMemberID", "viewController"),
      ])
    var objects = [start + "/>"]
    if old.platform == .iOS,
      old.scenes.contains(where: { $0.segues.contains { $0.isTab && $0.destination == old.scenes[target].id } })
    {
      let item =
        tree.children(of: places[target].controller, named: "tabBarItem").first.map { tree[$0].attributes } ?? [:]
      let copied = item.filter { $0.key != "id" && $0.key != "key" }.sorted { $0.key < $1.key }.map {
        ($0.key, Optional($0.value))
      }
      let pairs = [("key", "tabBarItem")] + copied + [("id", newID(for: id + "item"))]
      objects = [start + ">", "    <tabBarItem\(attributes(pairs))/>", "</\(tag)>"]
    }
    let responder =
      old.platform == .macOS
      ? ("customObject", "NSResponder") : (#"placeholder placeholderIdentifier="IBFirstResponder""#, "UIResponder")
    objects.append(
      #"<\#(responder.0) id="\#(newID(for: id + "responder"))" userLabel="First Responder" customClass="\#(responder.1)" sceneMemberID="firstResponder"/>"#
    )
    let point = tree.children(of: places[target].element, named: "point").map {
      String(utf8: tree.bytes[tree[$0].offsets])
    }
    let label = (reference.identifier ?? reference.storyboard ?? "").replacingAll("-", with: " ").lines.joined()
    let lines =
      ["<!--\(label)-->", #"<scene sceneID="\#(newID(for: id + "scene"))">"#, "    <objects>"]
      + objects.map { "        " + $0 }
      + ["    </objects>"] + point.map { "    " + $0 } + ["</scene>"]
    return lines.map { "        \($0)\n" }.joined()
  }

  /// In Xcode's form, and the same on every run, so that the diff shows what `--write` writes.
  private mutating func newID(for seed: String) -> String {
    var digits = Array(fingerprint("\(split.name) \(seed)".utf8))
    while true {
      let id = [8..<11, 11..<13, 13..<16].map { String(digits[$0]) }.joined(separator: "-")
      if takenIDs.insert(id).inserted { return id }
      digits = Array(fingerprint(id.utf8))
    }
  }
}
