/// Moves the images of renamed stories, and removes those that are provably dead.
package struct FixRequest: Request {
  package struct Result: WireValue {
    package let moved: [MovedFile]
    package let removed: [DeadImageInfo]
    /// Reported as dead, but history does not prove it, or git could not bring them back.
    package let kept: [DeadImageInfo]
    /// How many images are not judged, and so never touched.
    package let unknown: Int
    package let notes: [String]
    package let isWritten: Bool

    package init(
      moved: [MovedFile], removed: [DeadImageInfo], kept: [DeadImageInfo], unknown: Int, notes: [String],
      isWritten: Bool
    ) {
      self.moved = moved
      self.removed = removed
      self.kept = kept
      self.unknown = unknown
      self.notes = notes
      self.isWritten = isWritten
    }
  }

  package static let method = "stories/fix"

  package let write: Bool
  /// Also remove what would be kept.
  package let force: Bool

  package init(write: Bool = false, force: Bool = false) {
    self.write = write
    self.force = force
  }
}

package struct MovedFile: WireValue {
  package let from: String
  package let to: String

  package init(from: String, to: String) {
    self.from = from
    self.to = to
  }
}

package struct DeadImageInfo: WireValue {
  package let path: String
  /// The finding that calls it dead.
  package let code: String
  /// Whether history proves it too.
  package let isProved: Bool

  package init(path: String, code: String, isProved: Bool) {
    self.isProved = isProved
    self.path = path
    self.code = code
  }
}
