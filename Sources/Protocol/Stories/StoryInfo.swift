package struct StoryInfo: WireValue {
  package struct Details: WireValue {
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
  @Flattened package var details: Details?
  /// Present in `stories/show` for a function.
  @OmittedIfEmpty package var function: FunctionInfo?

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
}

/// What is needed to call a function story.
package struct FunctionInfo: WireValue {
  package let name: String
  package let owner: String?
  package let `throws`: Bool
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
    self.throws = isThrowing
    self.conditions = conditions
    self.availability = availability
    self.obstacle = obstacle
  }
}
