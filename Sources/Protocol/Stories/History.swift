/// The versions of the snapshots of one story, one view or one image.
package struct HistoryRequest: Request {
  package struct Result: WireValue {
    /// What was asked about, for people.
    package let title: String
    /// The newest first.
    package let versions: [VersionInfo]
    /// The limit has left out older ones.
    package let hasMore: Bool
    package let notes: [String]
    /// Only with `details`: all the versions as one comparison, for a viewer of those.
    @OmittedIfEmpty package var review: DiffRequest.Result?

    package init(title: String, versions: [VersionInfo], hasMore: Bool, notes: [String]) {
      self.title = title
      self.versions = versions
      self.hasMore = hasMore
      self.notes = notes
    }
  }

  package static let method = "stories/history"
  package static let usualLimit = 20

  /// Exactly one of these three is given. A `story` that names none may name a view.
  package let story: String?
  package let view: String?
  package let image: String?
  /// Of versions with a visible change.
  package let limit: Int?
  package let details: Bool
  package let workDoneToken: JSON

  package init(
    story: String? = nil, view: String? = nil, image: String? = nil, limit: Int? = nil, details: Bool = false,
    workDoneToken: JSON = .null
  ) {
    self.story = story
    self.view = view
    self.image = image
    self.limit = limit
    self.details = details
    self.workDoneToken = workDoneToken
  }

  package func validate() throws {
    guard [story, view, image].count(where: { $0 != nil }) == 1 else {
      throw ResponseError.invalidParams("Give one of `story`, `view` and `image`.")
    }
    try validate(limit: limit)
  }
}

extension Request {
  func validate(limit: Int?) throws {
    if let limit, limit < 1 { throw ResponseError.invalidParams("`limit` must be 1 or more.") }
  }
}

/// What one commit did to the snapshots.
package struct VersionInfo: WireValue {
  package let commit: String
  /// Of the commit, in ISO 8601.
  package let date: String
  package let author: String
  package let subject: String
  package let changes: [ChangeInfo]
  /// Empty if no change can be seen.
  package let groups: [GroupInfo]

  package init(
    commit: String, date: String, author: String, subject: String, changes: [ChangeInfo], groups: [GroupInfo]
  ) {
    self.commit = commit
    self.date = date
    self.author = author
    self.subject = subject
    self.changes = changes
    self.groups = groups
  }

  package var shortCommit: String { String(commit.prefix(9)) }

  package var day: String { String(date.prefix { $0 != "T" }) }
}

/// Asks when a commit last changed each of some files.
package struct LastChangedRequest: Request {
  package struct Result: WireValue {
    /// For each path, a day such as `2026-05-04`. Nil where git cannot tell.
    package let days: [String?]

    package init(days: [String?]) { self.days = days }
  }

  package static let method = "stories/lastChanged"

  /// In the first folder of the workspace.
  package let paths: [String]

  package init(paths: [String]) { self.paths = paths }
}
