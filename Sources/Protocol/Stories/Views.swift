package struct ViewsRequest: Request {
  /// What a view must have none of, to be listed.
  package enum Lack: String, CaseIterable, WireValue {
    case story, snapshot
    /// Neither its own, nor another view's in which it appears.
    case picture
  }

  package struct Result: WireValue {
    package let views: [ViewInfo]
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

  /// Words that must each occur in the name or the path.
  package let query: String?
  package let without: Lack?

  package init(query: String? = nil, without: Lack? = nil) {
    self.query = query
    self.without = without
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
  /// The snapshots of other stories in which it is likely to be seen.
  package let appearances: Int
  /// The places outside stories, tests and the type itself.
  package let uses: Int

  package init(
    name: String, path: String, location: Location, documentation: String?, stories: [String], snapshots: Int,
    appearances: Int = 0, uses: Int
  ) {
    self.name = name
    self.path = path
    self.location = location
    self.documentation = documentation
    self.stories = stories
    self.snapshots = snapshots
    self.appearances = appearances
    self.uses = uses
  }
}
