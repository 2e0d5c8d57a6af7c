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
    let kind = path.fileExtension == "xib" ? "xib" : "storyboard"
    var offset = error.offset
    var message = "This \(kind) cannot be read: \(error.message). Fix the XML here, or restore the file."
    if let marker = firstConflictMarker(in: bytes) {
      offset = marker
      message = "This \(kind) holds a merge conflict. Resolve it."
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
  private static let idOfAppKitOwner = "-2"

  private let tree: XMLTree
  private let lines: LineMap
  /// The modules of the classes marked "Inherit Module From Target". Nil stands for one that is not spelt out.
  private let ownModules: Set<String?>
  private var board: Storyboard

  init(_ tree: XMLTree, path: WorkspacePath, lines: LineMap) throws(XMLError) {
    let document = tree[XMLTree.root]
    board = Storyboard(path: path)
    // Xcode still builds the xibs of its version 4 and before. They have none of the elements that are read here.
    let isOldXib = board.isXib && document.name == "archive"
    guard document.name == "document" || isOldXib else {
      throw XMLError(offset: document.startTag.lowerBound, message: "it has no `document`")
    }
    self.tree = tree
    self.lines = lines
    let inheritingModule = tree.elements.filter { $0["customModuleProvider"] == "target" }
    ownModules = Set(inheritingModule.map { $0["customModule"] })
    board.platform = Self.platform(ofRuntime: document["targetRuntime"] ?? "")
    board.isLaunchScreen = document["launchScreen"] == "YES"
    board.initialID = document["initialViewController"]
  }

  consuming func read() -> Storyboard {
    var sceneOfElement = [Int?](repeating: nil, count: tree.elements.count)
    for elements in tree.scenes {
      for index in tree.descendants(of: elements.scene) { sceneOfElement[index] = board.scenes.count }
      add(scene(at: elements))
    }
    for (element, scene) in zip(tree.elements, sceneOfElement) {
      if let id = element["id"] { board.objects[id] = object(element, in: scene) }
      if scene != nil || board.isXib { addIfConnection(element, in: scene) }
    }
    return board
  }

  private mutating func add(_ scene: Storyboard.Scene) {
    let number = board.scenes.count
    board.scenes.append(scene)
    if let identifier = scene.identifier { board.scenesByIdentifier[identifier, default: []].append(number) }
    if let className = scene.className { board.scenesByClassName[className, default: []].append(number) }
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
    let role = role(of: element)
    return Storyboard.Object(
      kind: element.name, scene: scene, role: role, label: element["userLabel"],
      customClass: role == .proxy ? nil : customClass(of: element))
  }

  private func role(of element: XMLElement) -> Storyboard.Object.Role {
    if element.name == "exit" || element["sceneMemberID"] == "firstResponder" { return .proxy }
    if element.name == "placeholder" {
      return board.isXib && element["placeholderIdentifier"] != "IBFirstResponder" ? .passedIn : .proxy
    }
    // AppKit marks what a xib does not make by a negative id alone.
    guard board.isXib, element.name == "customObject", let id = element["id"], id.hasPrefix("-") else {
      return .instance
    }
    return id == Self.idOfAppKitOwner ? .passedIn : .proxy
  }

  private func customClass(of element: XMLElement) -> Storyboard.CustomClass? {
    guard let name = element["customClass"] else { return nil }
    return Storyboard.CustomClass(name: name, module: module(of: element), range: lines.range(element.startTag))
  }

  private func module(of element: XMLElement) -> Storyboard.CustomClass.Module {
    guard let name = element["customModule"] else { return .unnamed }
    if element["customModuleProvider"] == "target" { return .inherited }
    // Where no class inherits its module, nothing says which one is the file's own.
    return ownModules.isEmpty || ownModules.contains(name) ? .named : .other
  }

  /// Segues, outlets, actions and bindings are the children of their source's `<connections>`.
  private mutating func addIfConnection(_ element: XMLElement, in scene: Int?) {
    guard let list = element.parent, tree[list].name == "connections", let source = tree[list].parent,
      let destination = element["destination"] ?? element["target"]
    else { return }
    if element.name == "segue" {
      guard let scene else { return }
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
