import Basics
import Platform
import StoryDaemon
import StoryProtocol

/// A catalog's folder. A manifest in it lists the files that are ours, and no other is ever replaced or removed.
struct OutputFolder {
  enum Content: Sendable {
    case bytes([UInt8])
    case copy(of: String)
  }

  private static let format = 1

  private let path: String
  private let owned: Set<String>

  init(_ path: String) throws {
    self.path = path
    let manifest = path.appendingPath(catalogMarker)
    guard FileSystem.stamp(of: manifest) != nil else {
      let entries = (try? FileSystem.entries(of: path)) ?? []
      guard entries.allSatisfy({ $0.name == ".DS_Store" }) else {
        throw Failure.usage("\(path) is not empty and is not a catalog; give `--out` a new or empty folder")
      }
      owned = []
      return
    }
    guard let json = try? JSON(parsing: FileSystem.read(manifest).bytes), let format = json["format"].int else {
      throw Failure.usage(
        "\(manifest) is damaged, so the catalog's files are not known; restore it or use a new folder")
    }
    guard format <= Self.format else {
      throw Failure.usage("\(path) was written by a newer stories-lsp; update, or give `--out` a new folder")
    }
    owned = Set(
      json["files"].elements.map(\.text).filter { $0 == $0.normalizedPath && !$0.hasPrefix("/") && !$0.hasPrefix(".") })
  }

  /// Makes the folder hold `files`, and returns how many it wrote and removed.
  func update(to files: [String: Content], progress: (Int, Int) -> Void) throws -> (written: Int, removed: Int) {
    let names = files.keys.sorted()
    if let foreign = names.first(where: { !owned.contains($0) && FileSystem.stamp(of: path.appendingPath($0)) != nil })
    {
      throw Failure.usage("\(path.appendingPath(foreign)) is in the way and was not written by the catalog; move it")
    }
    let folders = Set(owned.union(names).flatMap(\.ancestors)).filter { !$0.isEmpty }
    if let link = folders.first(where: { FileSystem.stamp(of: path.appendingPath($0))?.type == .link }) {
      throw Failure.usage(
        "\(path.appendingPath(link)) is a symbolic link, which the catalog does not follow; remove it")
    }
    // The manifest goes first, so that an interrupted run leaves a folder that is still known as ours.
    try writeManifest(owned.union(names).sorted())
    let writing = WorkQueue { [path] (name: String) in
      Result { try files[name].map { try Self.write($0, to: path.appendingPath(name)) } ?? false }
    }
    var written = 0
    for start in stride(from: 0, to: names.count, by: 256) {
      progress(start, names.count)
      writing.add(Array(names[start...].prefix(256)))
      written += try writing.finish().count { try $0.get() }
    }
    let dead = owned.subtracting(names).map(path.appendingPath).filter { FileSystem.stamp(of: $0)?.type == .file }
    dead.forEach(FileSystem.remove)
    for folder in Set(dead.map(\.parentFolder)) where folder != path { FileSystem.remove(folder) }
    try writeManifest(names)
    return (written, dead.count)
  }

  private func writeManifest(_ names: [String]) throws {
    let manifest: JSON = ["format": Self.format.json, "files": names.json]
    _ = try Self.write(.bytes(manifest.encoded(pretty: true) + [10]), to: path.appendingPath(catalogMarker))
  }

  private static func write(_ content: Content, to path: String) throws -> Bool {
    switch content {
    case .bytes(let bytes): return try writeIfChanged(bytes, to: path)
    case .copy(let source):
      do {
        return try writeIfChanged(FileSystem.read(source).bytes, to: path)
      } catch let error as SystemError {
        throw Failure.usage("\(source) could not be read: \(error); mend that and run again")
      }
    }
  }
}

/// Returns whether it wrote. An unchanged file keeps its date, so that nothing is rebuilt or uploaded for it.
func writeIfChanged(_ bytes: [UInt8], to path: String) throws -> Bool {
  guard (try? FileSystem.read(path, limit: bytes.count))?.bytes != bytes else { return false }
  do {
    try FileSystem.makeFolder(path.parentFolder)
    try FileSystem.write(bytes, to: path)
  } catch {
    throw Failure.usage("\(path) could not be written: \(error); mend that, or give `--out` another folder")
  }
  return true
}
