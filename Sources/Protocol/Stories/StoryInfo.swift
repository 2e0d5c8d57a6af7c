package struct StoryInfo: WireValue {
  package struct Details: Equatable, Sendable {
    package let snippet: String
    package let documentation: String?

    package init(snippet: String, documentation: String?) {
      self.snippet = snippet
      self.documentation = documentation
    }
  }

  package static let functionKind = "function"
  package static let testKind = "test"

  package let id: String
  package let component: String
  package let name: String
  /// The name for people: for an unnamed preview, what it constructs.
  package let label: String
  /// How it is declared. Each new catalog library adds a kind, so the set is open.
  package let kind: String
  package let container: String?
  package let isDynamic: Bool
  package let path: String
  package let location: Location
  package let selectionRange: LSPRange
  package var snapshots: [SnapshotInfo]
  /// Present in `stories/show`.
  package var details: Details?
  /// Present in `stories/show` for a function.
  package var function: FunctionInfo?

  package init(
    id: String, component: String, name: String, label: String, kind: String, container: String?, isDynamic: Bool,
    path: String, location: Location, selectionRange: LSPRange, snapshots: [SnapshotInfo], details: Details? = nil,
    function: FunctionInfo? = nil
  ) {
    self.id = id
    self.component = component
    self.name = name
    self.label = label
    self.kind = kind
    self.container = container
    self.isDynamic = isDynamic
    self.path = path
    self.location = location
    self.selectionRange = selectionRange
    self.snapshots = snapshots
    self.details = details
    self.function = function
  }

  package var title: String { "\(component)/\(name)" }

  private enum Key: String, WireKey {
    case id, component, name, label, kind, container, dynamic, path, location, selectionRange, snapshots
    case snippet, documentation, function
  }

  package init(_ json: JSON) throws {
    id = json[Key.id].text
    component = json[Key.component].text
    name = json[Key.name].text
    label = json[Key.label].text
    kind = json[Key.kind].text
    container = json[Key.container].string
    isDynamic = json[Key.dynamic].isTrue
    path = json[Key.path].text
    location = try json[Key.location].decoded()
    selectionRange = try json[Key.selectionRange].decoded()
    snapshots = try json[Key.snapshots].decoded()
    details = json[Key.snippet].string.map { Details(snippet: $0, documentation: json[Key.documentation].string) }
    function = try json[Key.function].decoded()
  }

  package var json: JSON {
    var json = Key.object([
      .id: id.json,
      .component: component.json,
      .name: name.json,
      .label: label.json,
      .kind: kind.json,
      .container: container.json,
      .dynamic: isDynamic.json,
      .path: path.json,
      .location: location.json,
      .selectionRange: selectionRange.json,
      .snapshots: snapshots.json,
    ])
    if let details {
      json[Key.snippet] = details.snippet.json
      json[Key.documentation] = details.documentation.json
    }
    if let function { json[Key.function] = function.json }
    return json
  }
}

/// What is needed to call a function story.
package struct FunctionInfo: WireValue {
  package let name: String
  package let owner: String?
  package let isThrowing: Bool
  /// The `#if`s around it.
  package let conditions: [String]
  package let availability: [String]
  /// Why other code cannot call it.
  package let obstacle: String?

  package init(
    name: String, owner: String?, isThrowing: Bool, conditions: [String], availability: [String], obstacle: String?
  ) {
    self.name = name
    self.owner = owner
    self.isThrowing = isThrowing
    self.conditions = conditions
    self.availability = availability
    self.obstacle = obstacle
  }

  private enum Key: String, WireKey {
    case name, owner, `throws`, conditions, availability, obstacle
  }

  package init(_ json: JSON) {
    name = json[Key.name].text
    owner = json[Key.owner].string
    isThrowing = json[Key.throws].isTrue
    conditions = json[Key.conditions].elements.map(\.text)
    availability = json[Key.availability].elements.map(\.text)
    obstacle = json[Key.obstacle].string
  }

  package var json: JSON {
    Key.object([
      .name: name.json,
      .owner: owner.json,
      .throws: isThrowing.json,
      .conditions: conditions.json,
      .availability: availability.json,
      .obstacle: obstacle.json,
    ])
  }
}
