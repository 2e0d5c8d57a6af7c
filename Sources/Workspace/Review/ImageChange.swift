import Basics
import Pictures

/// The two versions of a snapshot. One that was added or removed has only one.
package struct ImagePair: Sendable {
  package let path: WorkspacePath
  /// Set where it had another name.
  package var oldPath: WorkspacePath?
  package var before: StoredFile?
  package let after: StoredFile?

  package init(path: WorkspacePath, before: StoredFile?, after: StoredFile?) {
    self.path = path
    self.before = before
    self.after = after
  }
}

/// What comparing a pair showed.
package struct ImageChange: Sendable {
  /// In the order in which changes are listed.
  package enum Status: Comparable, Sendable {
    case changed, added, removed, renamed, unreadable, noise, identical
  }

  package let pair: ImagePair
  package internal(set) var status = Status.changed
  /// Nil if the sizes differ or the pixels were not compared.
  package internal(set) var changedPixels: Int?
  package internal(set) var box: PixelBox?
  package internal(set) var before: PixelSize?
  package internal(set) var after: PixelSize?
  package internal(set) var scale: Int?
  package internal(set) var note: String?
  /// Nil unless the pixels changed visibly, and were few enough to hold.
  package internal(set) var shape: ChangeShape?
  /// A file that git lists may only have been touched.
  var hasSameBytes = false

  /// Under a new colour profile, which the note tells of, the same pixel values show as other colours.
  package var isVisible: Bool { status != .noise && status != .identical || note != nil }

  /// How many pixels to look at. Where they were not counted, that is all of them.
  private var weight: Int { changedPixels ?? max(before?.area ?? 0, after?.area ?? 0) }

  /// The largest visible change comes first.
  package func precedes(_ other: ImageChange) -> Bool {
    if status != other.status { return status < other.status }
    if weight != other.weight { return weight > other.weight }
    return pair.path < other.pair.path
  }
}
