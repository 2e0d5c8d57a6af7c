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

    private enum Key: String, WireKey {
      case story, title, files, moved, unproven, notes, edit, written
    }

    package init(_ json: JSON) throws {
      story = json[Key.story].text
      title = json[Key.title].text
      files = try json[Key.files].decoded()
      moved = try json[Key.moved].decoded()
      unproven = try json[Key.unproven].decoded()
      notes = json[Key.notes].elements.map(\.text)
      edit = try json[Key.edit].decoded()
      isWritten = json[Key.written].isTrue
    }

    package var json: JSON {
      Key.object([
        .story: story.json, .title: title.json, .files: files.json, .moved: moved.json, .unproven: unproven.json,
        .notes: notes.json, .edit: edit.json, .written: isWritten.json,
      ])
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

  private enum Key: String, WireKey {
    case story, name, write
  }

  package init(_ json: JSON) throws {
    story = try json.requiredString(Key.story)
    name = try json.requiredString(Key.name)
    write = json[Key.write].isTrue
  }

  package var json: JSON { Key.object([.story: story.json, .name: name.json, .write: write.json]) }
}
