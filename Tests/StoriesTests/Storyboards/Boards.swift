import Basics

// Storyboards in few words. A scene takes four lines and one for each part, and its controller is on the second.

func board(
  _ path: String, initial: String? = nil, runtime: String = "iOS.CocoaTouch", tail: String = "", _ scenes: String...
) -> String {
  board(path, initial: initial, runtime: runtime, tail: tail, scenes: scenes)
}

func board(
  _ path: String, initial: String? = nil, runtime: String = "iOS.CocoaTouch", tail: String = "", scenes: [String]
) -> String {
  """
  //- \(path).storyboard
  <document targetRuntime="\(runtime)"\(initial.map { " initialViewController=\"\($0)\"" } ?? "")><scenes>
  \(scenes.joined(separator: "\n"))
  </scenes>
  \(tail)</document>

  """
}

func scene(
  _ id: String, as identifier: String? = nil, class name: String? = nil, tag: String = "viewController",
  with attributes: String = "",
  _ connections: String..., views: String = ""
) -> String {
  let named =
    (identifier.map { " storyboardIdentifier=\"\($0)\"" } ?? "") + (name.map { " customClass=\"\($0)\"" } ?? "")
  return """
    <scene sceneID="\(id)-scene"><objects>
    <\(tag) id="\(id)"\(named) \(attributes) sceneMemberID="viewController">\(views)<connections>
    \(connections.map { $0 + "\n" }.joined())</connections></\(tag)>
    <exit id="\(id)-exit" sceneMemberID="exit"/></objects><point key="canvasLocation" x="1" y="2"/></scene>
    """
}

func reference(_ id: String, to file: String?, _ identifier: String? = nil, with attributes: String = "") -> String {
  let target =
    (file.map { "storyboardName=\"\($0)\" " } ?? "") + (identifier.map { "referencedIdentifier=\"\($0)\" " } ?? "")
  return scene(id, tag: "viewControllerPlaceholder", with: target + attributes)
}

func segue(_ identifier: String, to destination: String, _ attributes: String = #"kind="show""#) -> String {
  #"<segue id="g-\#(identifier)" identifier="\#(identifier)" destination="\#(destination)" \#(attributes)/>"#
}
