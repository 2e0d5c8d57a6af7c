import Basics
import SourceModel

/// What the index keeps of one storyboard file.
package struct Storyboard: Sendable {
  package enum Platform: String, Sendable {
    case iOS, macOS, watchOS
  }

  package struct Scene: Sendable {
    /// The controller's id, which segues point at.
    package let id: String
    let sceneID: String?
    /// The controller's XML tag.
    package let kind: String
    package let identifier: String?
    package let className: String?
    package let reference: Reference?
    /// The controller's start tag.
    package let range: TextRange
    package internal(set) var segues: [Segue] = []
    let title: String?

    package var name: String {
      let target = reference.map { [$0.storyboard, $0.identifier].compactMap { $0 }.joined(separator: "/") }
      return target?.nonEmpty ?? identifier ?? className ?? title ?? kind
    }
  }

  package struct Reference: Hashable, Sendable {
    /// Nil is the same file.
    package var storyboard: String?
    /// Nil is the initial controller.
    package var identifier: String?
    package var bundle: String?
  }

  package struct Segue: Sendable {
    package let id: String
    package let identifier: String?
    package let kind: String
    package let relationship: String?
    package let destination: String
    package let range: TextRange
    let unwindAction: String?
    let creationSelector: String?

    package var isUnwind: Bool { kind == "unwind" }

    /// Its destination is a part of its source, as a root, an embedded or a split child is. Tabs stand alone.
    var isContainment: Bool { kind == "embed" || kind == "relationship" && !isTab }

    var isTab: Bool { relationship == "viewControllers" || relationship == "tabItems" }
  }

  struct Object: Sendable {
    let kind: String
    let scene: Int?
    let className: String?
    /// Set where the class is said to be in another module than the storyboard's own.
    var foreignModule: String?
    /// The first responder and the exit stand for objects that only run time knows.
    let isProxy: Bool
  }

  /// An outlet, an action or a binding.
  struct Connection: Sendable {
    let kind: String
    let name: String
    let source: String
    let destination: String
    let scene: Int
    let range: TextRange
  }

  package let path: String
  package private(set) var platform = Platform.iOS
  package private(set) var initialID: String?
  package private(set) var scenes: [Scene] = []
  /// Why the file cannot be read. It then has no scenes, and nothing that names it is called broken.
  private(set) var problem: Finding?
  private(set) var objects: [String: Object] = [:]
  private(set) var connections: [Connection] = []

  package var name: String { path.stem }

  package var isValid: Bool { problem == nil }

  package var isTiedToCode: Bool {
    !connections.isEmpty || scenes.contains { $0.className != nil || !$0.segues.isEmpty }
  }

  /// The folder that holds it, or its `.lproj`.
  var home: String { path.parentFolder.hasSuffix(".lproj") ? path.parentFolder.parentFolder : path.parentFolder }

  package init(path: String, bytes: [UInt8], unit: ColumnUnit) {
    self.path = path
    let lines = LineMap(bytes, unit: unit)
    do {
      let tree = try XMLTree(bytes)
      guard tree[0].name == "document" else {
        throw XMLError(offset: tree[0].startTag.lowerBound, message: "it has no `document`")
      }
      read(tree, lines)
    } catch {
      let failure = error as? XMLError
      let marker = bytes.indices.first { bytes.has("<<<<<<< ", at: $0) && bytes[safe: $0 - 1]?.isLineBreak ?? true }
      let offset = marker ?? failure?.offset ?? 0
      let message =
        marker == nil
        ? "This storyboard cannot be read: \(failure?.message ?? ""). Mend the XML here, or restore the file."
        : "This storyboard holds a merge conflict. Resolve it."
      problem = Finding(.storyboardInvalid, path: path, range: lines.range(offset..<offset), message)
    }
  }

  /// The index of the scene whose controller has this id.
  package func scene(withID id: String?) -> Int? {
    id.flatMap { objects[$0]?.scene }.flatMap { scenes[$0].id == id ? $0 : nil }
  }

  /// By its identifier, or the initial one.
  func scene(identified identifier: String?) -> Int? {
    identifier == nil ? scene(withID: initialID) : scenes.firstIndex { $0.identifier == identifier }
  }

  private mutating func read(_ tree: XMLTree, _ lines: LineMap) {
    let runtime = tree[0]["targetRuntime"] ?? ""
    platform = runtime.hasPrefix("MacOSX") ? .macOS : runtime.hasPrefix("watchKit") ? .watchOS : .iOS
    initialID = tree[0]["initialViewController"]
    let ownModules = Set(tree.elements.filter { $0["customModuleProvider"] == "target" }.map { $0["customModule"] })
    let controllers = Dictionary(tree.scenes.map { ($0.element, $0.controller) }) { first, _ in first }
    var current: (scene: Int, elements: Range<Int>)?
    for (index, element) in tree.elements.enumerated() {
      if let controller = controllers[index] {
        current = (scenes.count, tree.descendants(of: index))
        scenes.append(scene(tree[controller], in: element, lines))
      }
      let scene = current.flatMap { $0.elements.contains(index) ? $0.scene : nil }
      if let id = element["id"] {
        let isProxy = ["placeholder", "exit"].contains(element.name) || element["sceneMemberID"] == "firstResponder"
        let isForeign =
          !ownModules.isEmpty && !ownModules.contains(element["customModule"]) && element["customModuleProvider"] == nil
        objects[id] = Object(
          kind: element.name, scene: scene, className: element["customClass"],
          foreignModule: isForeign ? element["customModule"] : nil, isProxy: isProxy)
      }
      guard let scene, let list = element.parent, tree[list].name == "connections", let source = tree[list].parent,
        let destination = element["destination"] ?? element["target"]
      else { continue }
      let range = lines.range(element.startTag)
      if element.name == "segue" {
        scenes[scene].segues.append(
          Segue(
            id: element["id"] ?? "", identifier: element["identifier"], kind: element["kind"] ?? "show",
            relationship: element["relationship"], destination: destination, range: range,
            unwindAction: element["unwindAction"], creationSelector: element["destinationCreationSelector"]))
      } else {
        connections.append(
          Connection(
            kind: element.name == "outletCollection" ? "outlet" : element.name,
            name: element["property"] ?? element["selector"] ?? element["name"] ?? "", source: tree[source]["id"] ?? "",
            destination: destination, scene: scene, range: range))
      }
    }
  }

  private func scene(_ controller: XMLElement, in scene: XMLElement, _ lines: LineMap) -> Scene {
    let reference = Reference(
      storyboard: controller["storyboardName"], identifier: controller["referencedIdentifier"],
      bundle: controller["bundleIdentifier"])
    return Scene(
      id: controller["id"] ?? "", sceneID: scene["sceneID"], kind: controller.name,
      identifier: controller[platform == .watchOS ? "identifier" : "storyboardIdentifier"],
      className: controller["customClass"],
      reference: controller.name.hasSuffix("ontrollerPlaceholder") ? reference : nil,
      range: lines.range(controller.startTag), title: controller["userLabel"] ?? controller["title"])
  }
}

extension XMLTree {
  /// Each scene's element with its controller's, in the order of `Storyboard.scenes`.
  var scenes: [(element: Int, controller: Int)] {
    children(of: 0, named: "scenes").flatMap { children(of: $0, named: "scene") }.compactMap { scene in
      let objects = children(of: scene, named: "objects").flatMap { children(of: $0) }
      // On watchOS nothing marks the controller.
      let controller =
        objects.first { self[$0]["sceneMemberID"] == "viewController" }
        ?? objects.first { self[$0].name.lowercased().includes("controller") || self[$0].name == "application" }
      return controller.map { (scene, $0) }
    }
  }
}
