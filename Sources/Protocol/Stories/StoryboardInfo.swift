package struct StoryboardInfo: WireValue {
  package enum Platform: String, WireValue {
    case iOS, macOS, watchOS
  }

  package let name: String
  package let path: String
  package let uri: String
  package let platform: Platform
  package let isValid: Bool
  package let isLaunchScreen: Bool
  package var scenes: [SceneInfo]

  package init(
    name: String, path: String, uri: String, platform: Platform, isValid: Bool, isLaunchScreen: Bool,
    scenes: [SceneInfo]
  ) {
    self.name = name
    self.path = path
    self.uri = uri
    self.platform = platform
    self.isValid = isValid
    self.isLaunchScreen = isLaunchScreen
    self.scenes = scenes
  }
}

package struct SceneInfo: WireValue {
  package struct Reference: WireValue {
    package let storyboard: String?
    package let identifier: String?
    package let bundle: String?
    /// Nil if it is not in the workspace.
    package let target: SceneAddress?

    package init(storyboard: String?, identifier: String?, bundle: String?, target: SceneAddress?) {
      self.storyboard = storyboard
      self.identifier = identifier
      self.bundle = bundle
      self.target = target
    }
  }

  package let id: String
  package let name: String
  /// The name of its XML element.
  package let kind: String
  package let identifier: String?
  package let `class`: String?
  package let isInitial: Bool
  /// Present if it stands for a scene elsewhere.
  package let reference: Reference?
  package let location: Location
  package let segues: [SegueInfo]

  package init(
    id: String, name: String, kind: String, identifier: String?, className: String?, isInitial: Bool,
    reference: Reference?, location: Location, segues: [SegueInfo]
  ) {
    self.id = id
    self.name = name
    self.kind = kind
    self.identifier = identifier
    self.class = className
    self.isInitial = isInitial
    self.reference = reference
    self.location = location
    self.segues = segues
  }
}

package struct SegueInfo: WireValue {
  package let id: String
  package let identifier: String?
  package let kind: String
  package let relationship: String?
  /// An id in the same storyboard.
  package let destination: String
  /// The scene behind any references. Nil if it is unknown.
  package let target: SceneAddress?

  package init(
    id: String, identifier: String?, kind: String, relationship: String?, destination: String, target: SceneAddress?
  ) {
    self.id = id
    self.identifier = identifier
    self.kind = kind
    self.relationship = relationship
    self.destination = destination
    self.target = target
  }
}

package struct SceneAddress: WireValue {
  package let path: String
  package let id: String?

  package init(path: String, id: String?) {
    self.path = path
    self.id = id
  }
}

extension SceneInfo {
  /// What stands for its class in a list.
  package var shownKind: String {
    guard reference == nil else { return "reference" }
    return `class` ?? kind
  }

  package var initialSuffix: String { isInitial ? " (initial)" : "" }
}
