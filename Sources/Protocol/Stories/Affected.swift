// The requests that ask the graph of uses. `docs/protocol.md` describes each field.

package struct AffectedRequest: Request {
  package struct Result: WireValue {
    /// Every story that may look different, the nearest first.
    package var stories: [AffectedStory] = []
    /// Why `stories` has them all.
    package var everything: UntraceableFile?
    /// The edited views that no picture covers.
    package var unreached: [UnreachedView] = []
    package var tests: [AffectedTests] = []
    /// How many stories there are.
    package var total = 0
    package var arguments = TestArguments(xcodebuild: [], swiftTest: [])

    package init() {}
  }

  package static let method = "stories/affected"

  /// As for `stories/diff`.
  package let base: String?
  package let head: String?
  /// Names, files and places whose edit is only supposed. They exclude `base` and `head`.
  package let of: [String]

  package init(base: String? = nil, head: String? = nil, of: [String] = []) {
    self.base = base
    self.head = head
    self.of = of
  }

  package var readsWorkTree: Bool { head == nil && base?.contains("..") != true }

  package func validate() throws {
    guard !of.isEmpty, base != nil || head != nil else { return }
    throw ResponseError.invalidParams("`of` asks about the work tree before any edit; leave out the revisions.")
  }
}

package struct AffectedStory: WireValue {
  package let id: String
  package let title: String
  package let isLikely: Bool
  package let via: [String]
  package let snapshots: [String]

  package init(id: String, title: String, isLikely: Bool, via: [String], snapshots: [String]) {
    self.id = id
    self.title = title
    self.isLikely = isLikely
    self.via = via
    self.snapshots = snapshots
  }
}

package struct UntraceableFile: WireValue {
  package let path: String
  package let reason: String

  package init(path: String, reason: String) {
    self.path = path
    self.reason = reason
  }
}

package struct UnreachedView: WireValue {
  package let name: String
  package let path: String

  package init(name: String, path: String) {
    self.name = name
    self.path = path
  }
}

package struct AffectedTests: WireValue {
  /// Nil if no project or package says which target builds it.
  package let target: String?
  /// Nil if the whole target has to run.
  package let suite: String?
  package let path: String

  package init(target: String?, suite: String?, path: String) {
    self.target = target
    self.suite = suite
    self.path = path
  }
}

/// What makes each runner run the affected tests. Empty where all tests have to run.
package struct TestArguments: WireValue {
  /// No arguments would run every test, so "nothing to run" is a filter for this suite, which does not exist.
  package static let nothing = "NothingAffected"

  package let xcodebuild: [String]
  package let swiftTest: [String]

  package init(xcodebuild: [String], swiftTest: [String]) {
    self.xcodebuild = xcodebuild
    self.swiftTest = swiftTest
  }
}

package struct UsesRequest: Request {
  package struct Result: WireValue {
    package let uses: [UseInfo]

    package init(uses: [UseInfo]) { self.uses = uses }
  }

  package static let method = "stories/uses"

  /// A type, or a member with its type or without.
  package let name: String

  package init(name: String) { self.name = name }
}

package struct UseInfo: WireValue {
  /// The declaration that it is in.
  package let user: String
  package let path: String
  package let location: Location

  package init(user: String, path: String, location: Location) {
    self.user = user
    self.path = path
    self.location = location
  }
}
