import Basics

// Storyboards in few words. A scene takes four lines and one for each part, and its controller is on the second.

func board(
  _ path: String, initial: String? = nil, runtime: String = "iOS.CocoaTouch", tail: String = "", _ scenes: String...
) -> String {
  board(path, initial: initial, runtime: runtime, tail: tail, scenes: scenes)
}

/// A fixture's file. `tail` is the XML that follows the scenes.
func board(
  _ path: String, initial: String? = nil, runtime: String = "iOS.CocoaTouch", tail: String = "", scenes: [String]
) -> String {
  """
  //- \(path).storyboard
  <document targetRuntime="\(runtime)"\(attribute("initialViewController", initial))><scenes>
  \(scenes.joined(separator: "\n"))
  </scenes>
  \(tail)</document>

  """
}

func scene(
  _ id: String, as identifier: String? = nil, class name: String? = nil, tag: String = "viewController",
  with attributes: String = "", _ connections: String..., views: String = ""
) -> String {
  let names = attribute("storyboardIdentifier", identifier) + attribute("customClass", name)
  let connectionLines = connections.map { $0 + "\n" }.joined()
  return """
    <scene sceneID="\(id)-scene"><objects>
    <\(tag) id="\(id)"\(names) \(attributes) sceneMemberID="viewController">\(views)<connections>
    \(connectionLines)</connections></\(tag)>
    <exit id="\(id)-exit" sceneMemberID="exit"/></objects><point key="canvasLocation" x="1" y="2"/></scene>
    """
}

func reference(_ id: String, to file: String?, _ identifier: String? = nil, with attributes: String = "") -> String {
  let target = attribute("storyboardName", file) + attribute("referencedIdentifier", identifier)
  return scene(id, tag: "viewControllerPlaceholder", with: "\(target) \(attributes)")
}

func segue(_ identifier: String, to destination: String, _ attributes: String = #"kind="show""#) -> String {
  #"<segue id="g-\#(identifier)" identifier="\#(identifier)" destination="\#(destination)" \#(attributes)/>"#
}

/// With a space before it, or nothing if there is no value.
private func attribute(_ name: String, _ value: String?) -> String {
  guard let value else { return "" }
  return " \(name)=\"\(value)\""
}

/// Attributes for a class of the target that builds the file.
let ownModule = #"customModule="App" customModuleProvider="target""#
