import Basics

/// What `.prefire.yml` says under `test_configuration`. Its paths are as written, variables included.
package struct PrefireConfiguration: Equatable, Sendable {
  var target: String?
  var testTargetPath: String?
  var sources: [String] = []
  var devices: [String] = []
  var hasOwnTemplate = false
  var isEnabledByDefault = true
  /// One class holds the tests of all files.
  var groupsTests = true
  var splitsFolders = false
  /// Why nothing was taken from the file, in words that follow "was not read:".
  package private(set) var problem: String?

  init() {}

  /// Reads it line by line, as Prefire does. It need not be YAML: a value may start with a brace.
  package init(_ bytes: [UInt8]) {
    let text = String(utf8: bytes)
    if hasMergeConflict(bytes) { problem = "it holds a merge conflict" }
    if bytes.contains(0) || !text.utf8.elementsEqual(bytes) { problem = "it is not UTF-8 text" }
    guard problem == nil else { return }
    let values = Self.values(in: text)
    target = values["target"]?.first
    testTargetPath = values["test_target_path"]?.first
    sources = values["sources"] ?? []
    devices = values["snapshot_devices"] ?? []
    groupsTests = values["use_grouped_snapshots"]?.first != "false"
    splitsFolders = values["split_snapshot_directories"]?.first == "true"
    hasOwnTemplate = values["template_file_path"] != nil
    isEnabledByDefault = values["preview_default_enabled"]?.first.map { $0 == "true" } ?? true
  }

  private static func values(in text: String) -> [String: [String]] {
    var values: [String: [String]] = [:]
    var isInSection = false
    var listKey: String?
    for raw in text.lines {
      let line = (raw.cut(atFirst: " #")?.before ?? raw).trimmed
      let item = line.withoutPrefix("- ") ?? line
      guard !line.isEmpty, !line.hasPrefix("#") else { continue }
      guard let (key, value) = item.cut(atFirst: ":") else {
        if isInSection, let listKey { values[listKey, default: []].append(unquoted(item)) }
        continue
      }
      if key.hasSuffix("_configuration") { isInSection = key == "test_configuration" }
      listKey = value.trimmed.isEmpty ? key.trimmed : nil
      guard isInSection, listKey == nil else { continue }
      let inBrackets = value.trimmed.withoutPrefix("[")?.withoutSuffix("]")
      values[key.trimmed] = (inBrackets?.pieces(",") ?? [value]).map(unquoted)
    }
    return values
  }

  private static func unquoted(_ text: String) -> String {
    let plain = text.trimmed.replacingAll("\"", with: "")
    return plain.withoutPrefix("'")?.withoutSuffix("'") ?? plain
  }
}

/// A configuration with its paths made relative to the workspace.
struct PrefireSetup {
  var configuration = PrefireConfiguration()
  /// The folder of the file.
  var folder: WorkspacePath?
  /// The nearest package around the file.
  var package: WorkspacePath?
  var testTargetPath: WorkspacePath?
  /// Empty where there are none, or where one has a variable that only the build knows.
  var sources: [WorkspacePath] = []

  init() {}

  init(_ configuration: PrefireConfiguration, at path: WorkspacePath, in environment: Environment) {
    self.configuration = configuration
    folder = path.parentFolder
    package = path.ancestors.first(where: environment.packageFolders.contains)
    let project = path.ancestors.first(where: environment.projectFolders.contains)
    var folders = ["${PROJECT_DIR}": project ?? path.parentFolder, "${PACKAGE_DIR}": package ?? path.parentFolder]
    let resolve = { (written: String, folders: [String: WorkspacePath]) -> WorkspacePath? in
      let text = written.replacingAll("${TARGET}", with: configuration.target ?? "$")
      let variable = folders.first { text.hasPrefix($0.key) }
      let rest = variable.flatMap { text.withoutPrefix($0.key) }.map { "." + $0 } ?? text
      guard !rest.includes("$"), !rest.hasPrefix("/") else { return nil }
      return (variable?.value ?? path.parentFolder).appendingPath(rest).normalizedPath
    }
    testTargetPath = configuration.testTargetPath.flatMap { resolve($0, folders) }
    // The plug-in's own target is the test target, which is known only if the file lies in it or names it.
    folders["${TARGET_DIR}"] = testTargetPath ?? (path.parentFolder == package ? nil : path.parentFolder)
    let resolved = configuration.sources.compactMap { resolve($0, folders) }
    if resolved.count == configuration.sources.count { sources = resolved }
  }

  /// Its `sources`, each up to its first wildcard.
  var sourceFolders: [WorkspacePath] {
    sources.map { source in
      let plainNames = source.names.prefix { !$0.contains(where: "*?[".contains) }
      return WorkspacePath(plainNames.joined(separator: "/"))
    }
  }

  /// An image's name does not tell its module, so it may come from a folder of `sources` that was not read.
  func hasSourcesOutOfSight(_ lookups: Lookups) -> Bool {
    sourceFolders.contains { folder in
      lookups.environment.unreadPaths.contains(where: folder.overlaps) || !lookups.hasSource(inside: folder)
    }
  }
}
