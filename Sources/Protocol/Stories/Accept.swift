/// Makes the images of failed tests their references.
package struct AcceptRequest: Request {
  package struct Result: WireValue {
    /// Those that replace a reference, or would. One that equals its reference already is left out.
    package let accepted: [AcceptedImage]
    package let unpaired: [UnpairedImage]
    package let notes: [String]
    package let isWritten: Bool

    package init(accepted: [AcceptedImage], unpaired: [UnpairedImage], notes: [String], isWritten: Bool) {
      self.accepted = accepted
      self.unpaired = unpaired
      self.notes = notes
      self.isWritten = isWritten
    }
  }

  package static let method = "stories/accept"

  /// A result bundle, or a folder with some or with the failed tests' images.
  package let failures: String
  /// If there are any, only the images of these stories or components are taken.
  package let stories: [String]
  /// If there are any, only these are taken: the `sources.after` of changes that `stories/diff` gave.
  package let images: [String]
  package let write: Bool
  /// Takes an image even if it is older than a reference that is not committed.
  package let force: Bool

  package init(failures: String, stories: [String] = [], images: [String] = [], write: Bool, force: Bool = false) {
    self.failures = failures
    self.stories = stories
    self.images = images
    self.write = write
    self.force = force
  }
}

package struct AcceptedImage: WireValue {
  /// The reference.
  package let path: String
  /// The failed test's image, by its absolute path.
  package let from: String
  /// Nil for a reference with no owner.
  package let story: String?
  package let title: String?
  package let label: String?
  /// Where the earlier reference is kept. Nil if git has it.
  package let backup: String?
  /// There was no reference.
  package let isCreated: Bool

  package init(
    path: String, from: String, story: String?, title: String?, label: String?, backup: String?, isCreated: Bool
  ) {
    self.path = path
    self.from = from
    self.story = story
    self.title = title
    self.label = label
    self.backup = backup
    self.isCreated = isCreated
  }
}
