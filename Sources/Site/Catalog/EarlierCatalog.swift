import Basics
import Platform
import StoryProtocol

/// The last run's `index.json`. It saves making thumbnails again, and keeps the pages of a source that cannot be read.
struct EarlierCatalog {
  private let json: JSON

  /// A folder without a readable index has an empty catalog.
  init(in folder: AbsolutePath) {
    json = (try? JSON(parsing: FileSystem.read(folder.appendingPath(SiteIndex.path)).bytes)) ?? .null
  }

  /// By the image's path.
  var thumbnails: [String: ThumbnailRecord] {
    var records: [String: ThumbnailRecord] = [:]
    for snapshot in json["stories"].elements.flatMap({ $0["snapshots"].elements }) {
      records[snapshot["path"].text] = ThumbnailRecord(snapshot["thumbnail"])
    }
    return records
  }

  /// The stories from these files and folders, of which the story or its view matches the query.
  func stories(from unread: [UnreadInfo], matching query: Query) -> [StoryInfo] {
    guard !unread.isEmpty else { return [] }
    let unreadPaths = Set(unread.map { WorkspacePath($0.path) })
    let entries = json["stories"].elements.filter { entry in
      let path = WorkspacePath(entry["path"].text)
      return unreadPaths.contains(path) || path.ancestors.contains(where: unreadPaths.contains)
    }
    let views = viewsByMember
    return entries.compactMap { try? Self.story(from: $0) }.filter { story in
      // A namesake's story is in the component too, and may be about something else.
      let shown = views[story.component].flatMap { story.kind == "test" || $0.path == story.path ? $0 : nil }
      let view = shown.map { "\($0.name) \($0.path)" } ?? ""
      return query.matches("\(story.title) \(story.path) \(view)")
    }
  }

  /// The server arranged `fresh` without the `kept` stories, so each component that was here stays where it was.
  func arrangement(of fresh: [ComponentInfo], keeping kept: [StoryInfo]) -> [ComponentInfo] {
    guard !kept.isEmpty else { return fresh }
    let keptMembers = Set(kept.map(\.component))
    let freshByMembers = Dictionary(fresh.map { ($0.members, $0) }) { first, _ in first }
    let staying = components.compactMap { earlier -> ComponentInfo? in
      if earlier.members.contains(where: keptMembers.contains) { return earlier }
      var current = freshByMembers[earlier.members]
      current?.folders = earlier.folders
      return current
    }
    // A site gives each member to the first component that names it.
    return staying + fresh
  }

  private var components: [ComponentInfo] { json["components"].elements.compactMap { try? ComponentInfo($0) } }

  private var viewsByMember: [String: ViewLink] {
    var views: [String: ViewLink] = [:]
    for component in components {
      for member in component.members { views[member] = component.view?.declaration }
    }
    return views
  }

  /// An entry spells its fields as the protocol does, but has a line in place of the ranges.
  private static func story(from entry: JSON) throws -> StoryInfo {
    let start = Position(line: max(entry["line"].int ?? 1, 1) - 1, character: 0)
    let range = LSPRange(start: start, end: start)
    var json = entry
    json["location"] = Location(uri: "", range: range).json
    json["selectionRange"] = range.json
    // The first catalogs had no labels.
    if json["label"].isNull { json["label"] = entry["name"] }
    json["snapshots"] = .array(
      entry["snapshots"].elements.map { snapshot in
        var located = snapshot
        located["uri"] = ""
        return located
      })
    return try StoryInfo(json)
  }
}
