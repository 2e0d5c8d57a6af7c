import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol

/// The settings file of a workspace, as read.
package struct SettingsFile {
  /// A file that the settings name, with the place where they do.
  struct NamedFile {
    let path: WorkspacePath
    let range: TextRange
  }

  static let nativeBookName = "native_book_config.json"
  /// A name that other tools use too.
  private static let sharedPath: WorkspacePath = "config.yaml"
  static let usualPaths: [WorkspacePath] = [".stories.yaml", sharedPath, WorkspacePath(nativeBookName)]

  /// Nil where there is no file.
  package private(set) var path: WorkspacePath?
  /// A `config.yaml` that belongs to another tool.
  package private(set) var passedOver: WorkspacePath?
  /// Nil where the file has an error.
  private(set) var settings: Settings? = Settings()
  private(set) var problems: [Finding] = []
  private(set) var storiesFiles: [NamedFile] = []
  private var hasKeysOfOurs = false

  init() {}

  /// Reads `chosen`, or else the first of the usual paths that exists.
  init(chosen: WorkspacePath?, unit: ColumnUnit, read: (WorkspacePath) throws -> [UInt8]) {
    let candidates = chosen.map { [$0] } ?? Self.usualPaths
    for candidate in candidates where path == nil {
      do {
        let mayBeForeign = chosen == nil && candidate == Self.sharedPath
        take(try readableText(read(candidate)), at: candidate, mayBeForeign: mayBeForeign, unit: unit)
      } catch {
        let isAbsent = (error as? SystemError)?.isAbsence == true
        if isAbsent, chosen == nil { continue }
        let advice = isAbsent ? "check the path" : "fix it, or choose another with `--config`"
        refuse(Finding(.configInvalid, path: candidate, "the settings file cannot be read: \(error); \(advice)"))
      }
    }
  }

  /// For a symbolic link out of the workspace. A repository could aim it at any file, to have that quoted in a log.
  mutating func withholdQuotes() {
    guard !hasKeysOfOurs, let first = problems.first else { return }
    let message =
      "this is a link to a file outside the workspace, in which no settings were found; "
      + "name that file with `--config` to see what is wrong"
    problems = [Finding(settings == nil ? .configInvalid : first.code, path: first.path, range: first.range, message)]
  }

  private mutating func take(_ text: [UInt8], at path: WorkspacePath, mayBeForeign: Bool, unit: ColumnUnit) {
    var bytes = text
    let documents: [YAMLNode]
    do {
      if path.fileExtension == "json" { bytes = try Self.spellingForYAML(ofJSON: text) }
      documents = try YAMLParser.documents(in: bytes)
    } catch {
      let start = LineMap(bytes, unit: unit).position(at: error.offset)
      let wayOut = mayBeForeign ? " (if this file is another tool's, add an empty `.stories.yaml` beside it)" : ""
      return refuse(Finding(.configInvalid, path: path, range: TextRange(start, start), error.message + wayOut))
    }
    hasKeysOfOurs = documents.contains(where: Self.hasOurKeys)
    if mayBeForeign, !hasKeysOfOurs {
      passedOver = path
      return
    }
    let reader = SettingsReader(documents, path: path, bytes: bytes, unit: unit)
    self.path = path
    problems = reader.problems
    storiesFiles = reader.storiesFiles
    settings = problems.contains { $0.code == .configInvalid } ? nil : reader.settings
  }

  private mutating func refuse(_ problem: Finding) {
    path = problem.path
    problems = [problem]
    settings = nil
  }

  private static func hasOurKeys(_ document: YAMLNode) -> Bool { SettingsReader.keys.contains { document[$0] != nil } }

  /// libyaml reads nearly all JSON, and gives positions. The rest, such as an escaped emoji, is spelt anew for it.
  private static func spellingForYAML(ofJSON bytes: [UInt8]) throws(YAMLError) -> [UInt8] {
    if (try? YAMLParser.documents(in: bytes)) != nil { return bytes }
    do {
      return try JSON(parsing: bytes).encoded(pretty: true)
    } catch {
      throw YAMLError(offset: error.offset, message: "this is not JSON: \(error.problem); fix it here")
    }
  }
}
