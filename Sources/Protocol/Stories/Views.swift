package struct ViewsRequest: Request {
  /// What a view must have none of, to be listed.
  package enum Lack: String, CaseIterable, WireValue {
    case story, snapshot
    /// Neither its own, nor another view's in which it appears.
    case picture
  }

  package struct Result: WireValue {
    package let views: [ViewInfo]
    /// How many more there would be without `limit`.
    package var omitted = 0
    /// How many views match `query`, whatever they lack.
    package let total: Int
    /// How many of `total` have a picture.
    package let withSnapshot: Int
    /// How many have none, but appear in those of other views.
    package let onlyInOthers: Int
    /// The files that could not be read, which may make the list incomplete.
    @OmittedIfEmpty package var skipped: [FindingInfo]

    package init(views: [ViewInfo], total: Int, withSnapshot: Int, onlyInOthers: Int = 0, skipped: [FindingInfo] = []) {
      self.views = views
      self.total = total
      self.withSnapshot = withSnapshot
      self.onlyInOthers = onlyInOthers
      self.skipped = skipped
    }
  }

  package static let method = "stories/views"

  /// Words to look for. The views that fit best, and are used most, come first.
  package let query: String?
  package let without: Lack?
  package let limit: Int?

  package init(query: String? = nil, without: Lack? = nil, limit: Int? = nil) {
    self.query = query
    self.without = without
    self.limit = limit
  }

  package func validate() throws { try validate(limit: limit) }
}

package struct ViewInfo: WireValue {
  /// It tells namesakes apart, and serves wherever a view is named.
  package let id: String
  package let name: String
  package let path: String
  package let location: Location
  package let documentation: String?
  /// Nil unless it is deprecated, and empty if no reason is given.
  package let deprecation: String?
  /// Another view has its name, so only the id names it.
  package var isAmbiguous = false
  /// The ids of the stories that show it.
  package let stories: [String]
  package let snapshots: Int
  /// The snapshots of other stories in which it is likely to be seen.
  package let appearances: Int
  /// The places outside stories, tests and the type itself.
  package let uses: Int

  package init(
    id: String, name: String, path: String, location: Location, documentation: String?, deprecation: String?,
    stories: [String], snapshots: Int, appearances: Int, uses: Int
  ) {
    self.id = id
    self.deprecation = deprecation
    self.name = name
    self.path = path
    self.location = location
    self.documentation = documentation
    self.stories = stories
    self.snapshots = snapshots
    self.appearances = appearances
    self.uses = uses
  }

  /// The shortest text that other requests take for it.
  package var handle: String { isAmbiguous ? id : name }
}
