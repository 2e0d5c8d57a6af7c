package struct CheckRequest: Request {
  /// The findings that `files` and `since` have kept out of a result.
  package struct LeftOut: WireValue {
    /// About other files.
    package let elsewhere: Int
    /// Of the rest, those that the revision had too.
    package let older: Int
    /// That revision, for people.
    package let since: String?

    package init(elsewhere: Int, older: Int, since: String?) {
      self.elsewhere = elsewhere
      self.older = older
      self.since = since
    }
  }

  package struct Result: WireValue {
    package let findings: [FindingInfo]
    package let unknown: [UnknownImages]
    /// The folders in which every image is an orphan.
    package let deadFolders: [String]
    package let notes: [String]
    /// Nil for a check of everything.
    @OmittedIfEmpty package var leftOut: LeftOut?

    package init(
      findings: [FindingInfo], unknown: [UnknownImages], deadFolders: [String], notes: [String], leftOut: LeftOut? = nil
    ) {
      self.deadFolders = deadFolders
      self.notes = notes
      self.findings = findings
      self.unknown = unknown
      self.leftOut = leftOut
    }
  }

  package static let method = "stories/check"

  /// The paths or URIs of files and folders. None means all.
  package let files: [String]
  /// A revision, or `main...`.
  package let since: String?

  package init(files: [String] = [], since: String? = nil) {
    self.files = files
    self.since = since
  }

  package var isNarrowed: Bool { !files.isEmpty || since != nil }
}

package struct CheckSettingsRequest: Request {
  package struct Result: WireValue {
    package let findings: [FindingInfo]

    package init(findings: [FindingInfo]) {
      self.findings = findings
    }
  }

  package static let method = "stories/checkSettings"

  package init() {}
}

package struct FindingInfo: WireValue {
  package enum Severity: String, WireValue {
    case error, warning, info
  }

  package struct Related: WireValue {
    package let path: String
    private let range: LSPRange
    package let location: Location
    package let message: String

    package init(path: String, location: Location, message: String) {
      self.path = path
      range = location.range
      self.location = location
      self.message = message
    }
  }

  /// One of those in `docs/checks.md`.
  package let code: String
  package let severity: Severity
  package let path: String
  @Flattened package var location: Location
  package let message: String
  package let related: [Related]

  package init(code: String, severity: Severity, path: String, location: Location, message: String, related: [Related])
  {
    self.code = code
    self.severity = severity
    self.path = path
    self.location = location
    self.message = message
    self.related = related
  }

  /// The code of a mistake that keeps the settings from being used.
  package static let invalidSettingsCode = "config-invalid"
}

/// A folder with images that no story or test explains.
package struct UnknownImages: WireValue {
  package let path: String
  package let images: Int

  package init(path: String, images: Int) {
    self.path = path
    self.images = images
  }
}

/// The part that all listings share, for a client that reads no more of them.
package struct SkippedFiles: WireValue {
  /// The files that could not be read, which may make the list incomplete.
  @OmittedIfEmpty package var skipped: [FindingInfo]
}
