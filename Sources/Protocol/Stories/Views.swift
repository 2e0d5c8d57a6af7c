package struct ViewsRequest: Request {
  /// What a view must have none of, to be listed.
  package enum Lack: String, CaseIterable, WireValue {
    case story, snapshot

    fileprivate init(named name: String) throws {
      guard let lack = Lack(rawValue: name) else {
        throw ResponseError.invalidParams("`without` must be `story` or `snapshot`.")
      }
      self = lack
    }
  }

  package struct Result: WireValue {
    package let views: [ViewInfo]
    /// How many views match `query`, whatever they lack.
    package let total: Int
    /// How many of `total` have a picture.
    package let withSnapshot: Int
    /// The files that could not be read, which may make the list incomplete.
    package let skipped: [FindingInfo]

    package init(views: [ViewInfo], total: Int, withSnapshot: Int, skipped: [FindingInfo] = []) {
      self.views = views
      self.total = total
      self.withSnapshot = withSnapshot
      self.skipped = skipped
    }

    private enum Key: String, WireKey {
      case views, total, withSnapshot, skipped
    }

    package init(_ json: JSON) throws {
      views = try json[Key.views].decoded()
      total = json[Key.total].int ?? 0
      withSnapshot = json[Key.withSnapshot].int ?? 0
      skipped = try json[Key.skipped].decoded()
    }

    package var json: JSON {
      Key.object(
        [
          .views: views.json,
          .total: total.json,
          .withSnapshot: withSnapshot.json,
          .skipped: skipped.jsonUnlessEmpty,
        ], omittingNull: [.skipped])
    }
  }

  package static let method = "stories/views"

  /// Words that must each occur in the name or the path.
  package let query: String?
  package let without: Lack?

  package init(query: String? = nil, without: Lack? = nil) {
    self.query = query
    self.without = without
  }

  private enum Key: String, WireKey {
    case query, without
  }

  package init(_ json: JSON) throws {
    query = try json.optionalString(Key.query)
    without = try json.optionalString(Key.without).map(Lack.init(named:))
  }

  package var json: JSON {
    Key.object([.query: query.json, .without: without.json], omittingNull: [.query, .without])
  }
}

package struct ViewInfo: WireValue {
  package let name: String
  package let path: String
  package let location: Location
  package let documentation: String?
  /// The ids of the stories that show it.
  package let stories: [String]
  package let snapshots: Int
  /// The places outside stories, tests and the type itself.
  package let uses: Int

  package init(
    name: String, path: String, location: Location, documentation: String?, stories: [String], snapshots: Int, uses: Int
  ) {
    self.name = name
    self.path = path
    self.location = location
    self.documentation = documentation
    self.stories = stories
    self.snapshots = snapshots
    self.uses = uses
  }

  private enum Key: String, WireKey {
    case name, path, location, documentation, stories, snapshots, uses
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    path = json[Key.path].text
    location = try json[Key.location].decoded()
    documentation = json[Key.documentation].string
    stories = json[Key.stories].elements.map(\.text)
    snapshots = json[Key.snapshots].int ?? 0
    uses = json[Key.uses].int ?? 0
  }

  package var json: JSON {
    Key.object([
      .name: name.json,
      .path: path.json,
      .location: location.json,
      .documentation: documentation.json,
      .stories: stories.json,
      .snapshots: snapshots.json,
      .uses: uses.json,
    ])
  }
}
