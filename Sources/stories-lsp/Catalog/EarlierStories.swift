import Basics
import Platform
import StoryProtocol

/// Reads an earlier catalog's `index.json`, so that a source that cannot be read for now does not lose its pages.
enum EarlierStories {
  /// The stories that the catalog in `folder` has from these files and folders.
  static func read(in folder: AbsolutePath, from unread: [UnreadInfo]) -> [StoryInfo] {
    guard !unread.isEmpty else { return [] }
    let index = folder.appendingPath(SiteIndex.path)
    guard let json = try? JSON(parsing: FileSystem.read(index).bytes) else { return [] }
    let unreadPaths = Set(unread.map { WorkspacePath($0.path) })
    let entries = json["stories"].elements.filter { entry in
      let path = WorkspacePath(entry["path"].text)
      return unreadPaths.contains(path) || path.ancestors.contains(where: unreadPaths.contains)
    }
    return entries.compactMap { try? story(from: $0) }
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
    return try StoryInfo(json)
  }
}
