package struct StoryboardInfo: WireValue {
  package enum Platform: String, WireValue {
    case iOS, macOS, watchOS
  }

  package let name: String
  package let path: String
  package let uri: String
  package let platform: Platform
  package let isValid: Bool
  package var scenes: [SceneInfo]

  package init(name: String, path: String, uri: String, platform: Platform, isValid: Bool, scenes: [SceneInfo]) {
    self.name = name
    self.path = path
    self.uri = uri
    self.platform = platform
    self.isValid = isValid
    self.scenes = scenes
  }

  private enum Key: String, WireKey {
    case name, path, uri, platform, valid, scenes
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    path = json[Key.path].text
    uri = json[Key.uri].text
    platform = try json[Key.platform].decoded()
    isValid = json[Key.valid].isTrue
    scenes = try json[Key.scenes].decoded()
  }

  package var json: JSON {
    Key.object([
      .name: name.json,
      .path: path.json,
      .uri: uri.json,
      .platform: platform.json,
      .valid: isValid.json,
      .scenes: scenes.json,
    ])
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

    private enum Key: String, WireKey {
      case storyboard, identifier, bundle, target
    }

    package init(_ json: JSON) throws {
      storyboard = json[Key.storyboard].string
      identifier = json[Key.identifier].string
      bundle = json[Key.bundle].string
      target = try json[Key.target].decoded()
    }

    package var json: JSON {
      Key.object([
        .storyboard: storyboard.json,
        .identifier: identifier.json,
        .bundle: bundle.json,
        .target: target.json,
      ])
    }
  }

  package let id: String
  package let name: String
  /// The name of its XML element.
  package let kind: String
  package let identifier: String?
  package let className: String?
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
    self.className = className
    self.isInitial = isInitial
    self.reference = reference
    self.location = location
    self.segues = segues
  }

  private enum Key: String, WireKey {
    case id, name, kind, identifier, `class`, initial, reference, location, segues
  }

  package init(_ json: JSON) throws {
    id = json[Key.id].text
    name = json[Key.name].text
    kind = json[Key.kind].text
    identifier = json[Key.identifier].string
    className = json[Key.class].string
    isInitial = json[Key.initial].isTrue
    reference = try json[Key.reference].decoded()
    location = try json[Key.location].decoded()
    segues = try json[Key.segues].decoded()
  }

  package var json: JSON {
    Key.object([
      .id: id.json,
      .name: name.json,
      .kind: kind.json,
      .identifier: identifier.json,
      .class: className.json,
      .initial: isInitial.json,
      .reference: reference.json,
      .location: location.json,
      .segues: segues.json,
    ])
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

  private enum Key: String, WireKey {
    case id, identifier, kind, relationship, destination, target
  }

  package init(_ json: JSON) throws {
    id = json[Key.id].text
    identifier = json[Key.identifier].string
    kind = json[Key.kind].text
    relationship = json[Key.relationship].string
    destination = json[Key.destination].text
    target = try json[Key.target].decoded()
  }

  package var json: JSON {
    Key.object([
      .id: id.json,
      .identifier: identifier.json,
      .kind: kind.json,
      .relationship: relationship.json,
      .destination: destination.json,
      .target: target.json,
    ])
  }
}

package struct SceneAddress: WireValue {
  package let path: String
  package let id: String?

  package init(path: String, id: String?) {
    self.path = path
    self.id = id
  }

  private enum Key: String, WireKey {
    case path, id
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    id = json[Key.id].string
  }

  package var json: JSON { Key.object([.path: path.json, .id: id.json]) }
}
