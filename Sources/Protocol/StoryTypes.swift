// The results of the `stories/*` methods. `docs/protocol.md` describes each field.

package struct StoryInfo: JSONRepresentable {
  package let id: String
  package let component: String
  package let name: String
  /// The name for people: for an unnamed preview, what it constructs.
  package let label: String
  package let kind: String
  package let container: String?
  package let isDynamic: Bool
  package let path: String
  package let location: Location
  package let selectionRange: LSPRange
  package var snapshots: [SnapshotInfo]
  /// Present in `stories/show`.
  package var details: (snippet: String, documentation: String?)?
  /// Present in `stories/show` for a function.
  package var function: FunctionInfo?

  package init(
    id: String, component: String, name: String, label: String, kind: String, container: String?, isDynamic: Bool,
    path: String,
    location: Location, selectionRange: LSPRange, snapshots: [SnapshotInfo]
  ) {
    (self.id, self.component, self.name, self.kind, self.container) = (id, component, name, kind, container)
    self.label = label
    (self.isDynamic, self.path, self.location) = (isDynamic, path, location)
    (self.selectionRange, self.snapshots) = (selectionRange, snapshots)
  }

  package init(_ json: JSON) throws {
    self.init(
      id: json["id"].text, component: json["component"].text, name: json["name"].text, label: json["label"].text,
      kind: json["kind"].text,
      container: json["container"].string, isDynamic: json["dynamic"].isTrue, path: json["path"].text,
      location: try Location(json["location"]), selectionRange: try LSPRange(json["selectionRange"]),
      snapshots: json["snapshots"].elements.map(SnapshotInfo.init))
    details = json["snippet"].string.map { ($0, json["documentation"].string) }
    function = json["function"].isNull ? nil : FunctionInfo(json["function"])
  }

  package var title: String { "\(component)/\(name)" }

  package var json: JSON {
    var json: JSON = [
      "id": id.json, "component": component.json, "name": name.json, "label": label.json, "kind": kind.json,
      "container": container.json,
      "dynamic": isDynamic.json, "path": path.json, "location": location.json, "selectionRange": selectionRange.json,
      "snapshots": snapshots.json,
    ]
    if let details { (json["snippet"], json["documentation"]) = (details.snippet.json, details.documentation.json) }
    if let function { json["function"] = function.json }
    return json
  }
}

/// What is needed to call a function story.
package struct FunctionInfo: JSONRepresentable {
  package let name: String
  package let owner: String?
  package let isThrowing: Bool
  package let conditions: [String]
  package let availability: [String]
  package let obstacle: String?

  package init(
    name: String, owner: String?, isThrowing: Bool, conditions: [String], availability: [String], obstacle: String?
  ) {
    (self.name, self.owner, self.isThrowing) = (name, owner, isThrowing)
    (self.conditions, self.availability, self.obstacle) = (conditions, availability, obstacle)
  }

  init(_ json: JSON) {
    self.init(
      name: json["name"].text, owner: json["owner"].string, isThrowing: json["throws"].isTrue,
      conditions: json["conditions"].elements.map(\.text), availability: json["availability"].elements.map(\.text),
      obstacle: json["obstacle"].string)
  }

  package var json: JSON {
    [
      "name": name.json, "owner": owner.json, "throws": isThrowing.json, "conditions": conditions.json,
      "availability": availability.json, "obstacle": obstacle.json,
    ]
  }
}

package struct SnapshotInfo: JSONRepresentable {
  package let path: String
  package let variant: String
  /// For people, and unique within its story.
  package let label: String
  /// Present where the file was opened, which makes this the protocol's `Image`.
  package let image: ImageInfo?

  /// The test that writes it. Present only beside `image`.
  package var recordedBy: RecorderInfo?

  package init(path: String, variant: String, label: String, image: ImageInfo? = nil) {
    self.path = path
    self.variant = variant
    self.label = label
    self.image = image
  }

  package init(_ json: JSON) {
    let image = json["state"].string.map {
      ImageInfo(
        uri: json["uri"].text, state: ImageInfo.State(rawValue: $0) ?? .corrupt, width: json["width"].int,
        height: json["height"].int, scale: json["scale"].int)
    }
    self.init(path: json["path"].text, variant: json["variant"].text, label: json["label"].text, image: image)
    let recorder = json["recordedBy"]
    recordedBy = (try? Location(recorder["location"])).map { RecorderInfo(name: recorder["name"].text, location: $0) }
  }

  /// Editors and most browsers cannot draw a HEIC file, so it is offered as a link.
  package var isHEIC: Bool { path.lowercased().hasSuffix(".heic") }

  package var json: JSON {
    guard let image else { return ["path": path.json, "variant": variant.json, "label": label.json] }
    return [
      "path": path.json, "variant": variant.json, "label": label.json, "uri": image.uri.json,
      "state": image.state.rawValue.json,
      "width": image.width.json, "height": image.height.json, "scale": image.scale.json,
      "recordedBy": recordedBy.json,
    ]
  }
}

package struct RecorderInfo: JSONRepresentable {
  /// `TagTests/testTag`.
  package let name: String
  package let location: Location

  package init(name: String, location: Location) {
    self.name = name
    self.location = location
  }

  package var json: JSON { ["name": name.json, "location": location.json] }
}

package struct ImageInfo {
  package enum State: String {
    case ok, corrupt
    case lfsPointer = "lfs-pointer"
  }

  package let uri: String
  package let state: State
  package let width: Int?
  package let height: Int?
  package let scale: Int?

  package init(uri: String, state: State, width: Int?, height: Int?, scale: Int?) {
    (self.uri, self.state, self.width, self.height, self.scale) = (uri, state, width, height, scale)
  }

  /// The size on a device, in points.
  package var points: (width: Int, height: Int)? {
    guard let width, let height else { return nil }
    let scale = max(scale ?? 1, 1)
    return (max(1, (width + scale / 2) / scale), max(1, (height + scale / 2) / scale))
  }

  /// The size, or why there is none.
  package var summary: String {
    switch state {
    case .ok where width == nil: "size not recorded"
    case .ok: "\(width ?? 0)×\(height ?? 0) px" + (scale ?? 1 > 1 ? " @\(scale ?? 1)x" : "")
    case .lfsPointer: "recorded, not downloaded (Git LFS)"
    case .corrupt: "corrupt: not a readable image"
    }
  }
}

package struct FindingInfo: JSONRepresentable {
  package struct Related: JSONRepresentable {
    package let path: String
    package let location: Location
    package let message: String

    package init(path: String, location: Location, message: String) {
      (self.path, self.location, self.message) = (path, location, message)
    }

    package var json: JSON {
      ["path": path.json, "range": location.range.json, "location": location.json, "message": message.json]
    }
  }

  package let code: String
  package let severity: String
  package let path: String
  package let location: Location
  package let message: String
  package let related: [Related]

  package init(code: String, severity: String, path: String, location: Location, message: String, related: [Related]) {
    (self.code, self.severity, self.path) = (code, severity, path)
    (self.location, self.message, self.related) = (location, message, related)
  }

  package init(_ json: JSON) throws {
    self.init(
      code: json["code"].text, severity: json["severity"].text, path: json["path"].text, location: try Location(json),
      message: json["message"].text,
      related: try json["related"].elements.map {
        Related(path: $0["path"].text, location: try Location($0["location"]), message: $0["message"].text)
      })
  }

  package var json: JSON {
    [
      "code": code.json, "severity": severity.json, "path": path.json, "uri": location.uri.json,
      "range": location.range.json, "message": message.json, "related": related.json,
    ]
  }
}
