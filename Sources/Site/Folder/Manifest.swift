import Basics
import Platform
import StoryProtocol

/// The list, in the folder of a catalog or a report, of the files that we wrote.
struct Manifest {
  /// What the folder holds.
  enum Kind: String {
    case catalog, report
  }

  private static let format = 1
  private static let formatKey = "format"
  private static let filesKey = "files"
  /// A catalog's manifest has none.
  private static let kindKey = "kind"

  let kind: Kind
  let files: [SitePath]

  static func path(in folder: AbsolutePath) -> AbsolutePath { folder.appendingPath(catalogMarker) }

  /// Nil if the folder has none.
  static func read(in folder: AbsolutePath) throws -> Manifest? {
    let path = path(in: folder)
    guard FileSystem.stamp(of: path) != nil else { return nil }
    guard let json = try? JSON(parsing: FileSystem.read(path).bytes), let foundFormat = json[formatKey].int else {
      throw Failure.usage("\(path) is damaged, so the folder's files are not known; restore it or use a new folder")
    }
    guard foundFormat <= format, let kind = Kind(rawValue: json[kindKey].string ?? Kind.catalog.rawValue) else {
      throw Failure.usage("\(folder) was written by a newer stories-lsp; update, or give `--out` a new folder")
    }
    let listed = json[filesKey].elements.map { SitePath($0.text) }
    return Manifest(kind: kind, files: listed.filter { kind.couldHaveWritten($0, in: folder) })
  }

  func write(in folder: AbsolutePath) throws {
    var json: JSON = [Self.formatKey: Self.format.json, Self.filesKey: files.map(\.text).json]
    if kind != .catalog { json[Self.kindKey] = kind.rawValue.json }
    try writeIfChanged(json.encoded(pretty: true) + [lineFeed], to: Self.path(in: folder))
  }
}
