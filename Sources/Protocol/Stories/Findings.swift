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

    private enum Key: String, WireKey {
      case elsewhere, older, since
    }

    package init(_ json: JSON) {
      elsewhere = json[Key.elsewhere].int ?? 0
      older = json[Key.older].int ?? 0
      since = json[Key.since].string
    }

    package var json: JSON { Key.object([.elsewhere: elsewhere.json, .older: older.json, .since: since.json]) }
  }

  package struct Result: WireValue {
    package let findings: [FindingInfo]
    package let unknown: [UnknownImages]
    /// The folders in which every image is an orphan.
    package let deadFolders: [String]
    package let notes: [String]
    /// Nil for a check of everything.
    package let leftOut: LeftOut?

    package init(
      findings: [FindingInfo], unknown: [UnknownImages], deadFolders: [String], notes: [String], leftOut: LeftOut? = nil
    ) {
      self.deadFolders = deadFolders
      self.notes = notes
      self.findings = findings
      self.unknown = unknown
      self.leftOut = leftOut
    }

    private enum Key: String, WireKey {
      case findings, unknown, deadFolders, notes, leftOut
    }

    package init(_ json: JSON) throws {
      findings = try json[Key.findings].decoded()
      unknown = try json[Key.unknown].decoded()
      deadFolders = json[Key.deadFolders].elements.map(\.text)
      notes = json[Key.notes].elements.map(\.text)
      leftOut = try json[Key.leftOut].decoded()
    }

    package var json: JSON {
      Key.object(
        [
          .findings: findings.json, .unknown: unknown.json, .deadFolders: deadFolders.json, .notes: notes.json,
          .leftOut: leftOut.json,
        ], omittingNull: [.leftOut])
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

  private enum Key: String, WireKey {
    case files, since
  }

  package init(_ json: JSON) throws {
    let listed: [JSON] = try json[Key.files].isNull ? [] : json.requiredArray(Key.files)
    files = listed.compactMap(\.string)
    guard files.count == listed.count else { throw ResponseError.invalidParams("`files` must hold only strings.") }
    since = try json.optionalString(Key.since)
  }

  package var json: JSON {
    Key.object([.files: files.isEmpty ? .null : files.json, .since: since.json], omittingNull: [.files, .since])
  }
}

package struct CheckSettingsRequest: Request, WithoutParams {
  package struct Result: WireValue {
    package let findings: [FindingInfo]

    package init(findings: [FindingInfo]) {
      self.findings = findings
    }

    private enum Key: String, WireKey {
      case findings
    }

    package init(_ json: JSON) throws {
      findings = try json[Key.findings].decoded()
    }

    package var json: JSON { Key.object([.findings: findings.json]) }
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
    package let location: Location
    package let message: String

    package init(path: String, location: Location, message: String) {
      self.path = path
      self.location = location
      self.message = message
    }

    private enum Key: String, WireKey {
      case path, range, location, message
    }

    package init(_ json: JSON) throws {
      path = json[Key.path].text
      location = try json[Key.location].decoded()
      message = json[Key.message].text
    }

    package var json: JSON {
      Key.object([.path: path.json, .range: location.range.json, .location: location.json, .message: message.json])
    }
  }

  /// One of those in `docs/checks.md`.
  package let code: String
  package let severity: Severity
  package let path: String
  package let location: Location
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

  private enum Key: String, WireKey {
    case code, severity, path, uri, range, message, related
  }

  package init(_ json: JSON) throws {
    code = json[Key.code].text
    severity = try json[Key.severity].decoded()
    path = json[Key.path].text
    location = try Location(json)
    message = json[Key.message].text
    related = try json[Key.related].decoded()
  }

  package var json: JSON {
    Key.object([
      .code: code.json,
      .severity: severity.json,
      .path: path.json,
      .uri: location.uri.json,
      .range: location.range.json,
      .message: message.json,
      .related: related.json,
    ])
  }
}

/// A folder with images that no story or test explains.
package struct UnknownImages: WireValue {
  package let path: String
  package let count: Int

  package init(path: String, count: Int) {
    self.path = path
    self.count = count
  }

  private enum Key: String, WireKey {
    case path, images
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    count = json[Key.images].int ?? 0
  }

  package var json: JSON { Key.object([.path: path.json, .images: count.json]) }
}

/// The part that all listings share, for a client that reads no more of them.
package struct SkippedFiles: WireValue {
  /// The files that could not be read, which may make the list incomplete.
  package let skipped: [FindingInfo]

  package init(skipped: [FindingInfo] = []) {
    self.skipped = skipped
  }

  private enum Key: String, WireKey {
    case skipped
  }

  package init(_ json: JSON) throws {
    skipped = try json[Key.skipped].decoded()
  }

  package var json: JSON { Key.object([.skipped: skipped.jsonUnlessEmpty], omittingNull: [.skipped]) }
}
