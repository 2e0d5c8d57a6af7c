import Basics
import SourceModel

/// Makes the two storyboards of a split by editing ranges of the old text, which keeps every id and the diff small.
struct SceneMover {
  /// A segue whose two ends part.
  private struct CrossingSegue {
    let element: Int
    let source: Int
    let destination: Int
  }

  private let split: Split
  private let tree: XMLTree
  /// One for each of the old storyboard's scenes.
  private let sceneElements: [SceneElements]
  private let moved: Set<Int>
  /// By a controller's id, the scenes that have a segue to it.
  private var usersByID: [String: [Int]] = [:]
  /// The ids of the controllers that are tabs.
  private var tabIDs: Set<String> = []
  /// Each file starts as the old text, and loses the other's scenes.
  private var oldFile: FileChange
  private var newFile: FileChange
  private var takenIdentifiers: Set<String>
  private var ids: ObjectIDMaker

  private var old: Storyboard { split.old }

  init(_ split: Split, tree: XMLTree) {
    self.split = split
    self.tree = tree
    sceneElements = tree.scenes
    moved = split.movedSet
    oldFile = FileChange(path: split.old.path, old: tree.bytes)
    newFile = FileChange(path: split.newPath, old: tree.bytes)
    takenIdentifiers = Set(split.old.scenes.compactMap(\.identifier))
    ids = ObjectIDMaker(salt: split.name, avoidingIDsOf: tree)
    for (number, scene) in split.old.scenes.enumerated() {
      for segue in scene.segues {
        usersByID[segue.destination, default: []].append(number)
        if segue.isTab { tabIDs.insert(segue.destination) }
      }
    }
  }

  /// The change to the old storyboard, and then the new storyboard.
  consuming func changes() throws -> [FileChange] {
    guard sceneElements.count == old.scenes.count, let entry = entryScene(),
      let sceneList = tree.children(of: XMLTree.root, named: "scenes").first
    else {
      throw SplitRefusal("\(old.path) changed while it was read; try again.")
    }
    let entryID = old.scenes[entry].id
    newFile.set("initialViewController", to: entryID, in: XMLTree.root, of: tree)
    let crossing = crossingSegues()
    redirect(crossing, entry: entry, addingReferencesAt: offsetForNewChildren(of: sceneList))
    divideScenes(in: sceneList)
    divideOtherSections(redirectedSegues: Set(crossing.compactMap { tree[$0.element]["id"] }))
    return [oldFile, FileChange(path: split.newPath, new: newFile.new, model: old.path)]
  }

  /// The new file's initial scene: the first that the old file has a segue to, or else the first of all.
  private func entryScene() -> Int? {
    let entered = Set(old.links.filter { !moved.contains($0.from) }.map(\.to))
    return split.moved.first(where: entered.contains) ?? split.moved.first
  }

  /// Sets an attribute in the file where `scene` ends up.
  private mutating func set(_ attribute: String, to value: String, in element: Int, ofScene scene: Int) {
    if moved.contains(scene) {
      newFile.set(attribute, to: value, in: element, of: tree)
    } else {
      oldFile.set(attribute, to: value, in: element, of: tree)
    }
  }

  // MARK: Segues that cross

  /// An unwind ends at its own scene's exit, and so never crosses.
  private func crossingSegues() -> [CrossingSegue] {
    var crossing: [CrossingSegue] = []
    for (source, elements) in sceneElements.enumerated() {
      for element in tree.descendants(of: elements.scene) where tree[element].name == "segue" {
        guard let destination = old.scene(withID: tree[element]["destination"]),
          split.separates(source, from: destination)
        else { continue }
        crossing.append(CrossingSegue(element: element, source: source, destination: destination))
      }
    }
    return crossing
  }

  /// Points each segue at a reference in its own file. Segues with one destination share a reference.
  private mutating func redirect(_ segues: [CrossingSegue], entry: Int, addingReferencesAt offset: Int) {
    var referenceIDs: [Int: String] = [:]
    for segue in segues {
      let id: String
      if let existing = referenceIDs[segue.destination] {
        id = existing
      } else {
        id = addReferenceScene(to: segue.destination, entry: entry, at: offset)
        referenceIDs[segue.destination] = id
      }
      set("destination", to: id, in: segue.element, ofScene: segue.source)
    }
  }

  /// Adds it to the file that `scene` is not in, and returns its id.
  private mutating func addReferenceScene(to scene: Int, entry: Int, at offset: Int) -> String {
    let controllerID = old.scenes[scene].id
    let id = ids.makeID(from: controllerID)
    let reference = makeReference(to: scene, entry: entry)
    let points = tree.children(of: sceneElements[scene].scene, named: "point")
    let referenceScene = ReferenceScene(
      id: id, reference: reference, platform: old.platform, tabBarItem: tabBarItem(of: scene),
      canvasPoints: points.map { String(utf8: tree.bytes[tree[$0].offsets]) })
    let xml = referenceScene.xml(ids: &ids)
    if moved.contains(scene) {
      oldFile.insert(xml, at: offset)
    } else {
      newFile.insert(xml, at: offset)
    }
    return id
  }

  private mutating func makeReference(to scene: Int, entry: Int) -> Storyboard.Reference {
    // A segue to a reference gets a copy of that reference.
    if var copy = old.scenes[scene].reference {
      if leadsToMovedScene(copy) {
        copy.storyboard = split.name
      } else if copy.storyboard == nil {
        copy.storyboard = old.name
      }
      return copy
    }
    var identifier = old.scenes[scene].identifier
    // A reference without an identifier reaches only a file's initial scene.
    let isInitial = scene == entry || old.scenes[scene].id == old.initialID
    if identifier == nil && !isInitial { identifier = giveIdentifier(to: scene) }
    return Storyboard.Reference(storyboard: moved.contains(scene) ? split.name : old.name, identifier: identifier)
  }

  /// Names a scene after its class, with its id if need be. Nil if even that is taken, which `Split.verify` catches.
  private mutating func giveIdentifier(to number: Int) -> String? {
    let scene = old.scenes[number]
    let candidates = [scene.className, "\(scene.className ?? scene.kind)-\(scene.id)"].compactMap { $0 }
    guard let identifier = candidates.first(where: { !takenIdentifiers.contains($0) }) else { return nil }
    takenIdentifiers.insert(identifier)
    set("storyboardIdentifier", to: identifier, in: sceneElements[number].controller, ofScene: number)
    return identifier
  }

  /// The attributes of a scene's tab bar item, which may be none. Nil unless the scene is a tab on iOS.
  private func tabBarItem(of scene: Int) -> [String: String]? {
    guard old.platform == .iOS, tabIDs.contains(old.scenes[scene].id) else { return nil }
    guard let item = tree.children(of: sceneElements[scene].controller, named: "tabBarItem").first else { return [:] }
    return tree[item].attributes
  }

  private func leadsToMovedScene(_ reference: Storyboard.Reference) -> Bool {
    let isIntoOldFile = reference.storyboard == nil || reference.storyboard == old.name
    return reference.bundle == nil && isIntoOldFile && split.moves(reference.identifier)
  }

  /// Before the element's end tag, and before that tag's indentation if it has a line to itself.
  private func offsetForNewChildren(of element: Int) -> Int {
    let end = tree[element].endOffset
    let endTagStart = tree.bytes[..<end].lastIndex(of: UInt8(ascii: "<")) ?? 0
    return tree.bytes.wholeLines(span(endTagStart, end)).lowerBound
  }

  // MARK: Scenes

  private mutating func divideScenes(in sceneList: Int) {
    var sceneOfElement: [Int: Int] = [:]
    for (scene, elements) in sceneElements.enumerated() { sceneOfElement[elements.scene] = scene }
    for element in tree.children(of: sceneList) {
      let offsets = offsetsWithLabel(of: element)
      guard let scene = sceneOfElement[element] else {
        newFile.remove(offsets)
        continue
      }
      if moved.contains(scene) {
        oldFile.remove(offsets)
        continue
      }
      newFile.remove(offsets)
      guard let reference = old.scenes[scene].reference else { continue }
      if isAbandoned(referenceScene: old.scenes[scene]) {
        oldFile.remove(offsets)
      } else if leadsToMovedScene(reference) {
        set("storyboardName", to: split.name, in: sceneElements[scene].controller, ofScene: scene)
      }
    }
  }

  /// Whether only moved scenes used a reference. They have a copy of it in the new file.
  private func isAbandoned(referenceScene scene: Storyboard.Scene) -> Bool {
    let canBeAskedForByCode = scene.identifier != nil || scene.id == old.initialID
    if canBeAskedForByCode { return false }
    let users = usersByID[scene.id, default: []]
    return !users.isEmpty && moved.isSuperset(of: users)
  }

  /// A scene's lines, and the comment above them with which Xcode labels it.
  private func offsetsWithLabel(of element: Int) -> Range<Int> {
    let lines = tree.bytes.wholeLines(tree[element].offsets)
    let lineBreakLength = tree.bytes.has("\r\n", at: lines.lowerBound - 2) ? 2 : 1
    let startOfLineAbove = tree.bytes.lineStart(before: max(0, lines.lowerBound - lineBreakLength))
    let above = String(utf8: tree.bytes[span(startOfLineAbove, lines.lowerBound)]).trimmed
    let isOneComment = above.hasPrefix("<!--") && above.cut(atFirst: "-->")?.after == ""
    return isOneComment ? startOfLineAbove..<lines.upperBound : lines
  }

  // MARK: Other sections

  private mutating func divideOtherSections(redirectedSegues: Set<String>) {
    for section in tree.children(of: XMLTree.root) {
      switch tree[section].name {
      case "resources": trimResources(in: section)
      case "inferredMetricsTieBreakers", "designables": trimEditorHints(in: section, redirectedSegues: redirectedSegues)
      default: break
      }
    }
  }

  /// The new file keeps the images and colours that its scenes name.
  private mutating func trimResources(in section: Int) {
    let movedElements = moved.flatMap { tree.descendants(of: sceneElements[$0].scene) }
    let mentioned = Set(movedElements.flatMap { tree[$0].attributes.values })
    let unused = tree.children(of: section).filter { !mentioned.contains(tree[$0]["name"] ?? "") }
    for offsets in offsetsToRemove(unused, from: section) { newFile.remove(offsets) }
  }

  /// These hints name objects by id. The new file needs none, and the old one loses those that are out of date.
  private mutating func trimEditorHints(in section: Int, redirectedSegues: Set<String>) {
    let hints = tree.children(of: section)
    if hints.isEmpty { return }
    for offsets in offsetsToRemove(hints, from: section) { newFile.remove(offsets) }
    let outOfDate = hints.filter { hint in
      guard let id = tree[hint]["reference"] ?? tree[hint]["name"] else { return false }
      return redirectedSegues.contains(id) || split.movesObject(id)
    }
    for offsets in offsetsToRemove(outOfDate, from: section) { oldFile.remove(offsets) }
  }

  /// The lines of some of a section's children, or those of the whole section if no child would be left.
  private func offsetsToRemove(_ children: [Int], from section: Int) -> [Range<Int>] {
    let leavesNothing = children.count == tree.children(of: section).count
    let elements = leavesNothing ? [section] : children
    return elements.map { tree.bytes.wholeLines(tree[$0].offsets) }
  }
}
