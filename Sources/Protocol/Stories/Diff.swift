// The requests that compare snapshots. `docs/protocol.md` describes each field.

package struct DiffRequest: Request {
  package struct Result: WireValue {
    /// What was compared, for people: `main (1a2b3c4)`, `the work tree`.
    package let base: String
    package let head: String
    /// The unexplained ones first, and then the largest.
    package var changes: [ChangeInfo]
    package var groups: [GroupInfo] = []
    /// Only with `details`.
    @OmittedIfEmpty package var edits: [EditInfo] = []
    /// The images of failed tests that fit no reference, or several.
    package var unpaired: [UnpairedImage]
    /// What was left out, and why.
    package var notes: [String]
    /// The folders in which snapshots may have changed unseen. `notes` has the reasons.
    package var uncompared: [String]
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
  }

  package static let method = "stories/diff"

  /// A revision, `A..B` or `A...B`. By default `HEAD`.
  package let base: String?
  /// By default the work tree.
  package let head: String?
  /// A result bundle or a folder with failed tests' images, which are compared with their references. It excludes `base` and `head`.
  package let failures: String?
  @Noise package var noise: Int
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
    _noise = Noise(wrappedValue: noise)
    self.details = details
    self.workDoneToken = workDoneToken
  }

  package var readsWorkTree: Bool { head == nil && base?.contains("..") != true }

  package func validate() throws {
    guard failures != nil, base != nil || head != nil else { return }
    throw ResponseError.invalidParams("Failed tests are compared with their references; leave out the revisions.")
  }
}

/// The tolerance for each colour channel: a pixel that differs by no more does not count as changed.
@propertyWrapper
package struct Noise: WireValue {
  /// Recording again on another machine changes a channel this much, and nobody can see it.
  package static let usual = 3
  package static let range = 0...255

  package let wrappedValue: Int

  package init(wrappedValue: Int) { self.wrappedValue = wrappedValue }

  package init(from decoder: any Decoder) throws {
    wrappedValue = try Int?(from: decoder) ?? Self.usual
    guard !Self.range.contains(wrappedValue) else { return }
    throw ResponseError.invalidParams("`noise` must be a whole number from 0 to \(Self.range.upperBound).")
  }

  package func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

package struct UnpairedImage: WireValue {
  /// Absolute.
  package let path: String
  package let reason: String

  package init(path: String, reason: String) {
    self.path = path
    self.reason = reason
  }
}
