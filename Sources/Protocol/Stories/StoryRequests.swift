// The requests about stories and their snapshots. `docs/protocol.md` describes each field.

package struct ListRequest: Request {
  package struct Result: WireValue {
    package let stories: [StoryInfo]
    /// How many more there would be without `limit`.
    @OmittedIfEmpty package var omitted: Int?
    /// The files that could not be read, which may make the list incomplete.
    @OmittedIfEmpty package var skipped: [FindingInfo]

    package init(stories: [StoryInfo], skipped: [FindingInfo] = []) {
      self.stories = stories
      self.skipped = skipped
    }
  }

  package static let method = "stories/list"

  /// Words that must each occur in the component, the name or the path.
  package let query: String?
  package let component: String?
  package let uri: String?
  package let kind: String?
  package let limit: Int?

  package init(
    query: String? = nil, component: String? = nil, uri: String? = nil, kind: String? = nil, limit: Int? = nil
  ) {
    self.query = query
    self.component = component
    self.uri = uri
    self.kind = kind
    self.limit = limit
  }

  package func validate() throws { try validate(limit: limit) }
}

package struct ShowRequest: Request {
  package typealias Result = StoryInfo
  package static let method = "stories/show"

  /// An id, `Component/Name`, a name, `FILE:LINE` or `FILE:LINE:COLUMN`.
  package let story: String
  /// Where a relative `FILE` starts, if not at the root.
  package let folder: String?

  package init(story: String, folder: String? = nil) {
    self.story = story
    self.folder = folder
  }
}

package struct SnapshotsRequest: Request {
  package struct Result: WireValue {
    package let snapshots: [SnapshotInfo]

    package init(snapshots: [SnapshotInfo]) {
      self.snapshots = snapshots
    }
  }

  package static let method = "stories/snapshots"

  /// An id, `Component/Name` or a name; or else a view.
  package let story: String
  /// A variant or a label.
  package let variant: String?

  package init(story: String, variant: String? = nil) {
    self.story = story
    self.variant = variant
  }
}

package struct LocateRequest: Request {
  package typealias Result = LocatedStory
  package static let method = "stories/locate"

  package let story: String?
  /// A URI, a path or a file name.
  package let image: String?

  package static func story(_ name: String) -> LocateRequest { LocateRequest(story: name, image: nil) }

  package static func image(_ name: String) -> LocateRequest { LocateRequest(story: nil, image: name) }

  package func validate() throws {
    if (story == nil) == (image == nil) { throw ResponseError.invalidParams("Pass either `story` or `image`.") }
  }
}

package struct LocatedStory: WireValue {
  @Flattened package var location: Location
  /// The story's id.
  package let story: String
  /// The label of the image, if one was asked for.
  @OmittedIfEmpty package var label: String?

  package init(location: Location, story: String, label: String? = nil) {
    self.location = location
    self.story = story
    self.label = label
  }
}

/// The `data` of the error that says why a name or an image leads to no single story.
package struct LookupFailure: WireValue {
  package enum ImageStatus: String, WireValue {
    case absent, orphan, disabled, unknown
  }

  /// No story has the name. These titles come closest.
  @OmittedIfEmpty package var nearest: [String]?
  /// The stories with these ids all match.
  @OmittedIfEmpty package var candidates: [String]?
  @OmittedIfEmpty package var image: ImageStatus?

  package init(nearest: [String]? = nil, candidates: [String]? = nil, image: ImageStatus? = nil) {
    self.nearest = nearest
    self.candidates = candidates
    self.image = image
  }
}

/// Is answered once the index matches the disk and its diagnostics are sent.
package struct SyncRequest: Request {
  package typealias Result = NoResult
  package static let method = "stories/sync"

  package init() {}
}

/// Says that any answer may have changed.
package struct StoriesDidChangeNotification: WireNotification {
  package static let method = "stories/didChange"

  package let revision: Int

  package init(revision: Int) {
    self.revision = revision
  }
}
