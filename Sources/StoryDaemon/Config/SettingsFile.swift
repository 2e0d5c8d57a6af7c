import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol

/// The settings file of a workspace, as read.
package struct SettingsFile {
  static let nativeBookName = "native_book_config.json"
  static let names = [".stories.yaml", sharedName, nativeBookName]
  /// A name that other tools use too.
  private static let sharedName = "config.yaml"

  /// Nil where there is no file.
  private(set) var path: String?
  /// Nil where the file has an error.
  private(set) var settings: Settings? = Settings()
  private(set) var problems: [Finding] = []
  private(set) var storiesFiles: [(path: String, range: TextRange)] = []
  /// A `config.yaml` that belongs to another tool.
  private(set) var passedOver: String?

  init() {}

  /// Reads `chosen`, or else the first of the usual names that exists.
  init(chosen: String?, unit: ColumnUnit, read: (String) throws -> [UInt8]) {
    for name in chosen.map({ [$0] }) ?? Self.names {
      let isShared = chosen == nil && name == Self.sharedName
      var bytes: [UInt8] = []
      do {
        bytes = plainUTF8(try read(name))
        let documents = try Self.documents(in: &bytes, isJSON: name.hasSuffix(".json"))
        if isShared, !SettingsReader.keys.contains(where: { key in documents.contains { $0[key] != nil } }) {
          passedOver = name
          continue
        }
        let reader = SettingsReader(documents, path: name, bytes: bytes, unit: unit)
        (problems, storiesFiles) = (reader.problems, reader.storiesFiles)
        settings = problems.contains { $0.code == .configInvalid } ? nil : reader.settings
      } catch let error as YAMLError {
        let start = LineMap(bytes, unit: unit).position(at: error.offset)
        let escape = isShared ? " (if this file is another tool's, add an empty `.stories.yaml` beside it)" : ""
        problems = [Finding(.configInvalid, path: name, range: TextRange(start, start), error.message + escape)]
        settings = nil
      } catch {
        let isAbsent = (error as? SystemError)?.isAbsence == true
        if isAbsent, chosen == nil { continue }
        let advice = isAbsent ? "check the path" : "mend that, or choose another with `--config`"
        problems = [Finding(.configInvalid, path: name, "the settings file cannot be read: \(error); \(advice)")]
        settings = nil
      }
      path = name
      return
    }
  }

  /// libyaml reads nearly all JSON, and gives positions. The rest, such as an escaped emoji, is spelt anew for it.
  private static func documents(in bytes: inout [UInt8], isJSON: Bool) throws -> [YAMLNode] {
    if isJSON {
      if let documents = try? YAMLParser.documents(in: bytes) { return documents }
      do {
        bytes = try JSON(parsing: bytes).encoded(pretty: true)
      } catch {
        throw YAMLError(offset: error.offset, message: "this is not JSON: \(error.problem); mend it here")
      }
    }
    return try YAMLParser.documents(in: bytes)
  }

  /// The nearest folder from `start` upward that has our settings or is a Git checkout.
  package static func root(around start: String) -> String {
    let folders = sequence(first: start) { $0 == "/" ? nil : $0.parentFolder.nonEmpty ?? "/" }
    return folders.first { folder in
      let read = {
        try FileSystem.read(folder.appendingPath($0), limit: YAMLParser.sizeLimit, followingLink: true).bytes
      }
      return FileSystem.stamp(of: folder.appendingPath(".git")) != nil
        || SettingsFile(chosen: nil, unit: .utf8, read: read).path != nil
    } ?? start
  }
}
