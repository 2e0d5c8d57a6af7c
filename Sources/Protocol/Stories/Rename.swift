/// Gives a story another name in its source, and moves its images.
package struct RenameRequest: Request {
  package struct Result: WireValue {
    /// The story's id and title under its new name.
    package let story: String
    package let title: String
    package let files: [ChangedFile]
    package let moved: [MovedFile]
    /// Places that may name the old function, and are left as they are.
    package let unproven: [FindingInfo.Related]
    package let notes: [String]
    /// The same changes, for an editor to make. Nil once they are written, and if it cannot rename files.
    package let edit: WorkspaceEdit?
    package let isWritten: Bool

    package init(
      story: String, title: String, files: [ChangedFile], moved: [MovedFile], unproven: [FindingInfo.Related],
      notes: [String], edit: WorkspaceEdit?, isWritten: Bool
    ) {
      self.story = story
      self.title = title
      self.files = files
      self.moved = moved
      self.unproven = unproven
      self.notes = notes
      self.edit = edit
      self.isWritten = isWritten
    }
  }

  package static let method = "stories/rename"

  package let story: String
  package let name: String
  package let write: Bool

  package init(story: String, name: String, write: Bool = false) {
    self.story = story
    self.name = name
    self.write = write
  }
}
