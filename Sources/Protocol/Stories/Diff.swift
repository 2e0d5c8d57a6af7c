// The requests that compare snapshots. `docs/protocol.md` describes each field.

package struct DiffRequest: Request {
  package struct Result: WireValue {
    /// What was compared, for people: `main (1a2b3c4)`, `the work tree`.
    package let base: String
    package let head: String
    /// The largest visible change first.
    package let changes: [ChangeInfo]
    /// The images of failed tests that fit no reference, or several.
    package let unpaired: [UnpairedImage]
    /// What was left out, and why.
    package let notes: [String]
    /// The folders in which snapshots may have changed unseen. `notes` has the reasons.
    package let uncompared: [String]
    /// There was nothing to compare: no snapshot was found, or no failed test's image has a reference.
    package let isEmpty: Bool

    package init(
      base: String, head: String, changes: [ChangeInfo], unpaired: [UnpairedImage], notes: [String],
      uncompared: [String] = [], isEmpty: Bool = false
    ) {
      self.base = base
      self.head = head
      self.changes = changes
      self.unpaired = unpaired
      self.notes = notes
      self.uncompared = uncompared
      self.isEmpty = isEmpty
    }

    private enum Key: String, WireKey {
      case base, head, changes, unpaired, notes, uncompared, empty
    }

    package init(_ json: JSON) throws {
      base = json[Key.base].text
      head = json[Key.head].text
      changes = try json[Key.changes].decoded()
      unpaired = try json[Key.unpaired].decoded()
      notes = json[Key.notes].elements.map(\.text)
      uncompared = json[Key.uncompared].elements.map(\.text)
      isEmpty = json[Key.empty].isTrue
    }

    package var json: JSON {
      Key.object([
        .base: base.json, .head: head.json, .changes: changes.json, .unpaired: unpaired.json, .notes: notes.json,
        .uncompared: uncompared.json, .empty: isEmpty.json,
      ])
    }
  }

  package static let method = "stories/diff"

  /// A revision, `A..B` or `A...B`. By default `HEAD`.
  package let base: String?
  /// By default the work tree.
  package let head: String?
  /// A folder of failed tests' images, which are compared with their references. It excludes `base` and `head`.
  package let failures: String?
  package let noise: Int
  /// Whether each change gets its story's views and snippets, which costs more reading.
  package let details: Bool
  /// The client's token for `$/progress`, or null.
  package let workDoneToken: JSON

  package init(
    base: String? = nil, head: String? = nil, failures: String? = nil, noise: Int = Noise.usual, details: Bool = false,
    workDoneToken: JSON = .null
  ) {
    self.base = base
    self.head = head
    self.failures = failures
    self.noise = noise
    self.details = details
    self.workDoneToken = workDoneToken
  }

  package var readsWorkTree: Bool { head == nil && base?.contains("..") != true }

  private enum Key: String, WireKey {
    case base, head, failures, noise, details, workDoneToken
  }

  package init(_ json: JSON) throws {
    base = try json.optionalString(Key.base)
    head = try json.optionalString(Key.head)
    failures = try json.optionalString(Key.failures)
    noise = try Noise.read(json[Key.noise])
    details = json[Key.details].isTrue
    workDoneToken = json[Key.workDoneToken]
    if failures != nil, base != nil || head != nil {
      throw ResponseError.invalidParams("Failed tests are compared with their references; leave out the revisions.")
    }
  }

  package var json: JSON {
    Key.object(
      [
        .base: base.json, .head: head.json, .failures: failures.json, .noise: noise.json, .details: details.json,
        .workDoneToken: workDoneToken,
      ], omittingNull: [.base, .head, .failures, .workDoneToken])
  }
}

/// By how much a sample may differ, on a scale of 255, before its pixel counts as changed.
package enum Noise {
  /// Recording again on another machine moves samples this far, and nobody can see it.
  package static let usual = 3
  package static let range = 0...255

  static func read(_ json: JSON) throws -> Int {
    if json.isNull { return usual }
    guard let noise = json.int, range.contains(noise) else {
      throw ResponseError.invalidParams("`noise` must be a whole number from 0 to \(range.upperBound).")
    }
    return noise
  }
}

package struct UnpairedImage: WireValue {
  /// Absolute.
  package let path: String
  package let reason: String

  package init(path: String, reason: String) {
    self.path = path
    self.reason = reason
  }

  private enum Key: String, WireKey {
    case path, reason
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    reason = json[Key.reason].text
  }

  package var json: JSON { Key.object([.path: path.json, .reason: reason.json]) }
}
