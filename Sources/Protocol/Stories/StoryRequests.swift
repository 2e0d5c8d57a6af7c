// The requests about stories and their snapshots. `docs/protocol.md` describes each field.

package struct ListRequest: Request {
  package struct Result: WireValue {
    package let stories: [StoryInfo]
    /// The files that could not be read, which may make the list incomplete.
    package let skipped: [FindingInfo]

    package init(stories: [StoryInfo], skipped: [FindingInfo] = []) {
      self.stories = stories
      self.skipped = skipped
    }

    private enum Key: String, WireKey {
      case stories, skipped
    }

    package init(_ json: JSON) throws {
      stories = try json[Key.stories].decoded()
      skipped = try json[Key.skipped].decoded()
    }

    package var json: JSON {
      Key.object([.stories: stories.json, .skipped: skipped.jsonUnlessEmpty], omittingNull: [.skipped])
    }
  }

  package static let method = "stories/list"

  /// Words that must each occur in the component, the name or the path.
  package let query: String?
  package let component: String?
  package let uri: String?
  package let kind: String?

  package init(query: String? = nil, component: String? = nil, uri: String? = nil, kind: String? = nil) {
    self.query = query
    self.component = component
    self.uri = uri
    self.kind = kind
  }

  private enum Key: String, WireKey {
    case query, component, uri, kind
  }

  package init(_ json: JSON) throws {
    query = try json.optionalString(Key.query)
    component = try json.optionalString(Key.component)
    uri = try json.optionalString(Key.uri)
    kind = try json.optionalString(Key.kind)
  }

  package var json: JSON {
    Key.object(
      [
        .query: query.json,
        .component: component.json,
        .uri: uri.json,
        .kind: kind.json,
      ], omittingNull: [.query, .component, .uri, .kind])
  }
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

  private enum Key: String, WireKey {
    case story, folder
  }

  package init(_ json: JSON) throws {
    story = try json.requiredString(Key.story)
    folder = try json.optionalString(Key.folder)
  }

  package var json: JSON { Key.object([.story: story.json, .folder: folder.json], omittingNull: [.folder]) }
}

package struct SnapshotsRequest: Request {
  package struct Result: WireValue {
    package let snapshots: [SnapshotInfo]

    package init(snapshots: [SnapshotInfo]) {
      self.snapshots = snapshots
    }

    private enum Key: String, WireKey {
      case snapshots
    }

    package init(_ json: JSON) throws {
      snapshots = try json[Key.snapshots].decoded()
    }

    package var json: JSON { Key.object([.snapshots: snapshots.json]) }
  }

  package static let method = "stories/snapshots"

  /// An id, `Component/Name` or a name.
  package let story: String
  /// A variant or a label.
  package let variant: String?

  package init(story: String, variant: String? = nil) {
    self.story = story
    self.variant = variant
  }

  private enum Key: String, WireKey {
    case story, variant
  }

  package init(_ json: JSON) throws {
    story = try json.requiredString(Key.story)
    variant = try json.optionalString(Key.variant)
  }

  package var json: JSON { Key.object([.story: story.json, .variant: variant.json], omittingNull: [.variant]) }
}

package enum LocateRequest: Request {
  package typealias Result = LocatedStory
  package static let method = "stories/locate"

  case story(String)
  /// A URI, a path or a file name.
  case image(String)

  private enum Key: String, WireKey {
    case story, image
  }

  package init(_ json: JSON) throws {
    switch (try json.optionalString(Key.story), try json.optionalString(Key.image)) {
    case (let story?, nil): self = .story(story)
    case (nil, let image?): self = .image(image)
    default: throw ResponseError.invalidParams("Pass either `story` or `image`.")
    }
  }

  package var json: JSON {
    switch self {
    case .story(let story): Key.object([.story: story.json])
    case .image(let image): Key.object([.image: image.json])
    }
  }
}

package struct LocatedStory: WireValue {
  package let location: Location
  /// The story's id.
  package let story: String
  /// The label of the image, if one was asked for.
  package let label: String?

  package init(location: Location, story: String, label: String? = nil) {
    self.location = location
    self.story = story
    self.label = label
  }

  private enum Key: String, WireKey {
    case uri, range, story, label
  }

  package init(_ json: JSON) throws {
    location = try Location(json)
    story = json[Key.story].text
    label = json[Key.label].string
  }

  package var json: JSON {
    Key.object(
      [.uri: location.uri.json, .range: location.range.json, .story: story.json, .label: label.json],
      omittingNull: [.label])
  }
}

/// The `data` of the error that says why a name or an image leads to no single story.
package enum LookupFailure: WireValue {
  package enum ImageStatus: String, WireValue {
    case absent, orphan, disabled, unknown
  }

  /// No story has the name. These titles come closest.
  case nearest([String])
  /// The stories with these ids all match.
  case candidates([String])
  case image(ImageStatus)

  private enum Key: String, WireKey {
    case nearest, candidates, image
  }

  package init(_ json: JSON) throws {
    if let titles = json[Key.nearest].array {
      self = .nearest(titles.map(\.text))
    } else if let ids = json[Key.candidates].array {
      self = .candidates(ids.map(\.text))
    } else {
      self = .image(try json[Key.image].decoded())
    }
  }

  package var json: JSON {
    switch self {
    case .nearest(let titles): Key.object([.nearest: titles.json])
    case .candidates(let ids): Key.object([.candidates: ids.json])
    case .image(let status): Key.object([.image: status.json])
    }
  }
}

/// Is answered once the index matches the disk and its diagnostics are sent.
package struct SyncRequest: Request, WithoutParams {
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

  private enum Key: String, WireKey {
    case revision
  }

  package init(_ json: JSON) {
    revision = json[Key.revision].int ?? 0
  }

  package var json: JSON { Key.object([.revision: revision.json]) }
}
