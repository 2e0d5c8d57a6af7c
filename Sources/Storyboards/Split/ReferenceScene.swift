import Basics

/// Makes ids in Xcode's form. They are the same on every run, so that the diff shows what `--write` writes.
struct ObjectIDMaker {
  /// Which of a fingerprint's sixteen digits make the three parts of an id such as `BYZ-38-t0r`.
  private static let digitsOfParts = [8..<11, 11..<13, 13..<16]

  private let salt: String
  private var taken: Set<String>

  init(salt: String, avoidingIDsOf tree: XMLTree) {
    self.salt = salt
    taken = Set(tree.elements.compactMap { $0["id"] } + tree.elements.compactMap { $0["sceneID"] })
  }

  mutating func makeID(from seed: String) -> String {
    var id = Self.id(from: "\(salt) \(seed)")
    while !taken.insert(id).inserted { id = Self.id(from: id) }
    return id
  }

  private static func id(from text: String) -> String {
    let digits = Array(fingerprint(text.utf8))
    return digitsOfParts.map { String(digits[$0]) }.joined(separator: "-")
  }
}

/// A new scene that only refers to another, to be written as Xcode would write it.
struct ReferenceScene {
  private static let indent = "    "

  /// Of its placeholder, which segues point at.
  let id: String
  let reference: Storyboard.Reference
  let platform: Storyboard.Platform
  /// The attributes of its tab bar item, if it is a tab. A tab bar shows the item without loading the scene behind it.
  let tabBarItem: [String: String]?
  /// The `<point>` elements that place it on the canvas.
  let canvasPoints: [String]

  /// Whole lines, indented to stand in `<scenes>`.
  func xml(ids: inout ObjectIDMaker) -> String {
    var objects = placeholderLines(ids: &ids)
    objects.append(firstResponder(id: ids.makeID(from: id + "responder")))
    let contents = ["<objects>"] + Self.indented(objects) + ["</objects>"] + canvasPoints
    let sceneID = ids.makeID(from: id + "scene")
    let lines = ["<!--\(label)-->", "<scene sceneID=\"\(sceneID)\">"] + Self.indented(contents) + ["</scene>"]
    return Self.indented(lines, levels: 2).joined(separator: "\n") + "\n"
  }

  /// On one line and without hyphens, two of which would break the comment.
  private var label: String {
    let name = reference.identifier ?? reference.storyboard ?? ""
    return name.replacingAll("-", with: " ").lines.joined()
  }

  private func placeholderLines(ids: inout ObjectIDMaker) -> [String] {
    let tag = platform == .macOS ? "controllerPlaceholder" : "viewControllerPlaceholder"
    var attributes = ""
    if let storyboard = reference.storyboard { attributes += xmlAttribute("storyboardName", storyboard) }
    if let bundle = reference.bundle { attributes += xmlAttribute("bundleIdentifier", bundle) }
    if let identifier = reference.identifier { attributes += xmlAttribute("referencedIdentifier", identifier) }
    attributes += xmlAttribute("id", id)
    attributes += xmlAttribute("sceneMemberID", "viewController")
    guard let tabBarItem else { return ["<\(tag)\(attributes)/>"] }
    let item = Self.tabBarItem(copying: tabBarItem, id: ids.makeID(from: id + "item"))
    return ["<\(tag)\(attributes)>", Self.indent + item, "</\(tag)>"]
  }

  private static func tabBarItem(copying original: [String: String], id: String) -> String {
    var attributes = xmlAttribute("key", "tabBarItem")
    for (name, value) in original.sorted(by: { $0.key < $1.key }) where name != "key" && name != "id" {
      attributes += xmlAttribute(name, value)
    }
    attributes += xmlAttribute("id", id)
    return "<tabBarItem\(attributes)/>"
  }

  private func firstResponder(id: String) -> String {
    let isMac = platform == .macOS
    var element = isMac ? "<customObject" : "<placeholder" + xmlAttribute("placeholderIdentifier", "IBFirstResponder")
    element += xmlAttribute("id", id)
    element += xmlAttribute("userLabel", "First Responder")
    element += xmlAttribute("customClass", isMac ? "NSResponder" : "UIResponder")
    element += xmlAttribute("sceneMemberID", "firstResponder")
    return element + "/>"
  }

  private static func indented(_ lines: [String], levels: Int = 1) -> [String] {
    let margin = String(repeating: indent, count: levels)
    return lines.map { margin + $0 }
  }
}
