/// What became of one snapshot.
package struct ChangeInfo: WireValue {
  /// In the order in which changes are listed.
  package enum Status: String, CaseIterable, WireValue {
    case changed, added, removed, renamed, unreadable, noise, identical
  }

  package let path: String
  /// Where a renamed image was.
  package let oldPath: String?
  package let status: Status
  /// Nil for an image with no owner.
  package let owner: ChangeOwner?
  /// Nil if the sizes differ or the pixels were not compared.
  package let changedPixels: Int?
  package let box: BoxInfo?
  package let before: SizeInfo?
  package let after: SizeInfo?
  /// Pixels for each point, where the file or its name tells.
  package let scale: Int?
  /// Why it is unreadable or was compared by bytes, or that its colour profile changed.
  package let note: String?
  package let sources: ChangeSources

  package init(
    path: String, oldPath: String?, status: Status, owner: ChangeOwner?, changedPixels: Int?, box: BoxInfo?,
    before: SizeInfo?, after: SizeInfo?, scale: Int?, note: String?, sources: ChangeSources
  ) {
    self.path = path
    self.oldPath = oldPath
    self.status = status
    self.owner = owner
    self.changedPixels = changedPixels
    self.box = box
    self.before = before
    self.after = after
    self.scale = scale
    self.note = note
    self.sources = sources
  }

  private enum Key: String, WireKey {
    case path, oldPath, status, story, title, label, component, name, location, details
    case changedPixels, box, before, after, scale, note, sources
  }

  package init(_ json: JSON) throws {
    path = json[Key.path].text
    oldPath = json[Key.oldPath].string
    status = try json[Key.status].decoded()
    owner = try json[Key.story].string.map { story in
      ChangeOwner(
        story: story, component: json[Key.component].text, name: json[Key.name].text, label: json[Key.label].text,
        location: try json[Key.location].decoded(), details: try json[Key.details].decoded())
    }
    changedPixels = json[Key.changedPixels].int
    box = try json[Key.box].decoded()
    before = try json[Key.before].decoded()
    after = try json[Key.after].decoded()
    scale = json[Key.scale].int
    note = json[Key.note].string
    sources = try json[Key.sources].decoded()
  }

  package var json: JSON {
    Key.object(
      [
        .path: path.json,
        .oldPath: oldPath.json,
        .status: status.json,
        .story: (owner?.story).json,
        .title: (owner?.title).json,
        .component: (owner?.component).json,
        .name: (owner?.name).json,
        .label: (owner?.label).json,
        .location: (owner?.location).json,
        .changedPixels: changedPixels.json,
        .box: box.json,
        .before: before.json,
        .after: after.json,
        .scale: scale.json,
        .note: note.json,
        .sources: sources.json,
        .details: (owner?.details).json,
      ], omittingNull: [.details])
  }
}

/// The story of a changed image. On the wire, its fields lie among those of the change.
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

  package init(path: String, line: Int, views: [String], snippet: String, oldSnippet: String?) {
    self.path = path
    self.line = line
    self.views = views
    self.snippet = snippet
    self.oldSnippet = oldSnippet
  }

  private enum Key: String, WireKey {
    case path, line, views, snippet, oldSnippet
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    line = json[Key.line].int ?? 1
    views = json[Key.views].elements.map(\.text)
    snippet = json[Key.snippet].text
    oldSnippet = json[Key.oldSnippet].string
  }

  package var json: JSON {
    Key.object([
      .path: path.json, .line: line.json, .views: views.json, .snippet: snippet.json, .oldSnippet: oldSnippet.json,
    ])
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

  private enum Key: String, WireKey {
    case width, height
  }

  package init(_ json: JSON) {
    width = json[Key.width].int ?? 0
    height = json[Key.height].int ?? 0
  }

  package var json: JSON { Key.object([.width: width.json, .height: height.json]) }
}

/// In pixels from the top left.
package struct BoxInfo: WireValue {
  package let x: Int
  package let y: Int
  package let size: SizeInfo

  package init(x: Int, y: Int, size: SizeInfo) {
    self.x = x
    self.y = y
    self.size = size
  }

  private enum Key: String, WireKey {
    case x, y, width, height
  }

  package init(_ json: JSON) {
    x = json[Key.x].int ?? 0
    y = json[Key.y].int ?? 0
    size = SizeInfo(json)
  }

  package var json: JSON { Key.object([.x: x.json, .y: y.json, .width: size.width.json, .height: size.height.json]) }
}
