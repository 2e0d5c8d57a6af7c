import Basics
import SourceModel

extension Storyboard {
  /// Never fails: a file that cannot be read gives a storyboard with a `problem`.
  package init(path: WorkspacePath, bytes: [UInt8], unit: ColumnUnit) {
    let lines = LineMap(bytes, unit: unit)
    do throws(XMLError) {
      let reader = try StoryboardReader(XMLTree(bytes), path: path, lines: lines)
      self = reader.read()
    } catch {
      self.init(path: path, problem: Self.problem(error, in: bytes, path: path, lines: lines))
    }
  }

  /// A merge conflict is the usual cause, and says more than the syntax error that it leads to.
  private static func problem(_ error: XMLError, in bytes: [UInt8], path: WorkspacePath, lines: LineMap) -> Finding {
    var offset = error.offset
    var message = "This storyboard cannot be read: \(error.message). Mend the XML here, or restore the file."
    if let marker = firstConflictMarker(in: bytes) {
      offset = marker
      message = "This storyboard holds a merge conflict. Resolve it."
    }
    return Finding(.storyboardInvalid, path: path, range: lines.range(offset..<offset), message)
  }

  private static func firstConflictMarker(in bytes: [UInt8]) -> Int? {
    bytes.indices.first { offset in
      let startsLine = offset == 0 || bytes[offset - 1].isLineBreak
      return startsLine && bytes.has("<<<<<<< ", at: offset)
    }
  }
}

/// Turns the XML that Interface Builder writes into a `Storyboard`.
private struct StoryboardReader {
  private let tree: XMLTree
  private let lines: LineMap
  /// The modules of the classes marked "Inherit Module From Target". Nil stands for one that is not spelt out.
  private let ownModules: Set<String?>
  private var board: Storyboard

  init(_ tree: XMLTree, path: WorkspacePath, lines: LineMap) throws(XMLError) {
    let document = tree[XMLTree.root]
    guard document.name == "document" else {
      throw XMLError(offset: document.startTag.lowerBound, message: "it has no `document`")
    }
    self.tree = tree
    self.lines = lines
    let inheritingModule = tree.elements.filter { $0["customModuleProvider"] == "target" }
    ownModules = Set(inheritingModule.map { $0["customModule"] })
    board = Storyboard(path: path)
    board.platform = Self.platform(ofRuntime: document["targetRuntime"] ?? "")
    board.initialID = document["initialViewController"]
  }

  consuming func read() -> Storyboard {
    var sceneOfElement = [Int?](repeating: nil, count: tree.elements.count)
    for elements in tree.scenes {
      for index in tree.descendants(of: elements.scene) { sceneOfElement[index] = board.scenes.count }
      board.scenes.append(scene(at: elements))
    }
    for (element, scene) in zip(tree.elements, sceneOfElement) {
      if let id = element["id"] { board.objects[id] = object(element, in: scene) }
      if let scene { addIfConnection(element, in: scene) }
    }
    return board
  }

  private static func platform(ofRuntime runtime: String) -> Storyboard.Platform {
    if runtime.hasPrefix("MacOSX") { return .macOS }
    if runtime.hasPrefix("watchKit") { return .watchOS }
    return .iOS
  }

  private func scene(at elements: SceneElements) -> Storyboard.Scene {
    let controller = tree[elements.controller]
    let identifierAttribute = board.platform == .watchOS ? "identifier" : "storyboardIdentifier"
    return Storyboard.Scene(
      id: controller["id"] ?? "",
      sceneID: tree[elements.scene]["sceneID"],
      kind: controller.name,
      identifier: controller[identifierAttribute],
      className: controller["customClass"],
      reference: reference(madeBy: controller),
      range: lines.range(controller.startTag),
      title: controller["userLabel"] ?? controller["title"])
  }

  private func reference(madeBy controller: XMLElement) -> Storyboard.Reference? {
    // The tag is `controllerPlaceholder` on macOS, and `viewControllerPlaceholder` on iOS.
    guard controller.name.hasSuffix("controllerPlaceholder") || controller.name.hasSuffix("ControllerPlaceholder")
    else { return nil }
    return Storyboard.Reference(
      storyboard: controller["storyboardName"],
      identifier: controller["referencedIdentifier"],
      bundle: controller["bundleIdentifier"])
  }

  private func object(_ element: XMLElement, in scene: Int?) -> Storyboard.Object {
    let isProxy =
      element.name == "placeholder" || element.name == "exit" || element["sceneMemberID"] == "firstResponder"
    return Storyboard.Object(
      kind: element.name, scene: scene, className: element["customClass"],
      isOfOtherModule: namesOtherModule(element), isProxy: isProxy)
  }

  private func namesOtherModule(_ element: XMLElement) -> Bool {
    guard let module = element["customModule"], element["customModuleProvider"] == nil else { return false }
    // Where no class inherits its module, nothing says which one is the storyboard's own.
    return !ownModules.isEmpty && !ownModules.contains(module)
  }

  /// Segues, outlets, actions and bindings are the children of their source's `<connections>`.
  private mutating func addIfConnection(_ element: XMLElement, in scene: Int) {
    guard let list = element.parent, tree[list].name == "connections", let source = tree[list].parent,
      let destination = element["destination"] ?? element["target"]
    else { return }
    if element.name == "segue" {
      let segue = segue(element, to: destination)
      board.scenes[scene].segues.append(segue)
      return
    }
    let connection = Storyboard.Connection(
      kind: element.name == "outletCollection" ? "outlet" : element.name,
      name: element["property"] ?? element["selector"] ?? element["name"] ?? "",
      source: tree[source]["id"] ?? "",
      destination: destination,
      scene: scene,
      range: lines.range(element.startTag))
    board.connections.append(connection)
  }

  private func segue(_ element: XMLElement, to destination: String) -> Storyboard.Segue {
    Storyboard.Segue(
      id: element["id"] ?? "",
      identifier: element["identifier"],
      kind: element["kind"] ?? "show",
      relationship: element["relationship"],
      destination: destination,
      range: lines.range(element.startTag),
      unwindAction: element["unwindAction"],
      creationSelector: element["destinationCreationSelector"])
  }
}
