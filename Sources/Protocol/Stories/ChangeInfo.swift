import Basics

/// What became of one snapshot.
package struct ChangeInfo: WireValue {
  /// In the order in which changes are listed.
  package enum Status: String, CaseIterable, WireValue {
    case changed, added, removed, renamed, unreadable, noise, identical
  }

  package var path: String
  /// Where a renamed image was.
  package let oldPath: String?
  package let status: Status
  // These are `owner`, and all null for an image that has none.
  private let story: String?
  private let title: String?
  private let component: String?
  private let name: String?
  private let label: String?
  package var location: Location?
  /// Nil if the sizes differ or the pixels were not compared.
  package let changedPixels: Int?
  package let box: BoxInfo?
  package let before: SizeInfo?
  package let after: SizeInfo?
  /// Pixels for each point, where the file or its name tells.
  package let scale: Int?
  /// Why it is unreadable or was compared by bytes, or that its colour profile changed.
  package var note: String?
  package var sources: ChangeSources
  /// Nil for a change that cannot be seen.
  package var group: Int?
  package var causes: [CauseInfo] = []
  /// It changed, and its story reaches no edit.
  package var isUnexplained = false
  private let isDark: Bool
  @OmittedIfEmpty private var details: ChangeDetails?

  package init(
    path: String, oldPath: String?, status: Status, owner: ChangeOwner?, changedPixels: Int?, box: BoxInfo?,
    before: SizeInfo?, after: SizeInfo?, scale: Int?, note: String?, sources: ChangeSources
  ) {
    self.path = path
    self.oldPath = oldPath
    self.status = status
    story = owner?.story
    title = owner?.title
    component = owner?.component
    name = owner?.name
    label = owner?.label
    location = owner?.location
    self.changedPixels = changedPixels
    self.box = box
    self.before = before
    self.after = after
    self.scale = scale
    self.note = note
    self.sources = sources
    details = owner?.details
    isDark = ImageInfo.isDark(label: owner?.label.nonEmpty ?? WorkspacePath(path).fileName)
  }

  package var owner: ChangeOwner? {
    guard let story, let component, let name, let label else { return nil }
    return ChangeOwner(
      story: story, component: component, name: name, label: label, location: location, details: details)
  }
}

/// The story of a changed image.
package struct ChangeOwner: Equatable, Sendable {
  package let story: String
  package let component: String
  package let name: String
  /// Of the image within its story.
  package let label: String
  /// Nil if the story was taken from a revision, and not from the work tree.
  package let location: Location?
  package var details: ChangeDetails?

  package init(
    story: String, component: String, name: String, label: String, location: Location?, details: ChangeDetails?
  ) {
    self.story = story
    self.component = component
    self.name = name
    self.label = label
    self.location = location
    self.details = details
  }

  package var title: String { "\(component)/\(name)" }
}

package struct ChangeDetails: WireValue {
  /// The story's file, and its line counted from 1.
  package let path: String
  package let line: Int
  /// The names of the views that the story shows.
  package let views: [String]
  package let snippet: String
  /// The snippet at the base, if it was another.
  package var oldSnippet: String?
  /// The two snippets in pieces, to show them in colour.
  package var pieces: [CodePiece] = []
  package var oldPieces: [CodePiece] = []

  package init(path: String, line: Int, views: [String], snippet: String, oldSnippet: String?) {
    self.path = path
    self.line = line
    self.views = views
    self.snippet = snippet
    self.oldSnippet = oldSnippet
  }
}

package struct CodePiece: WireValue {
  /// Nil for plain text.
  private let kind: String?
  private let text: String

  package init(kind: String?, text: String) {
    self.kind = kind
    self.text = text
  }
}

/// In pixels.
package struct SizeInfo: WireValue {
  package let width: Int
  package let height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }
}

/// In pixels from the top left.
package struct BoxInfo: WireValue {
  package let x: Int
  package let y: Int
  @Flattened package var size: SizeInfo

  package init(x: Int, y: Int, size: SizeInfo) {
    self.x = x
    self.y = y
    self.size = size
  }
}
