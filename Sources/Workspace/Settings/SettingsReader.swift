import Basics
import SourceModel
import StoryIndex

/// Turns a YAML document into settings, and notes every mistake on the way.
struct SettingsReader {
  static let keys = ["sources", "stories", "components", "snapshots", "checks", "styles", "watch"]

  private(set) var settings = Settings()
  /// Each `storiesFilePath` with its place, since only the workspace knows whether it exists.
  private(set) var storiesFiles: [SettingsFile.NamedFile] = []
  private let values: SettingsValues

  var problems: [Finding] { values.problems }

  init(_ documents: [YAMLNode], path: WorkspacePath, bytes: [UInt8], unit: ColumnUnit) {
    values = SettingsValues(path: path, bytes: bytes, unit: unit)
    let documents = documents.filter { !$0.isNull }
    guard let document = documents.first else { return }
    if let second = documents[safe: 1] {
      values.refuse(second, "a second document starts here; remove the `---` above it")
    }
    for field in values.fields(of: document, "the settings file", known: Self.keys) { readSection(field) }
  }

  private mutating func readSection(_ section: SettingsField) {
    switch section.key {
    case "sources": readSources(section.node)
    case "stories": readStories(section.node)
    case "components": settings.components = values.entries(of: section).compactMap { component($0) }
    case "snapshots": settings.patterns = values.entries(of: section).compactMap(pattern)
    case "checks": readChecks(section.node)
    case "styles": readStyles(section.node)
    default: settings.watch = values.choice(section) ?? .auto
    }
  }

  private mutating func readSources(_ section: YAMLNode) {
    for field in values.fields(of: section, "`sources`", known: ["include", "exclude"]) {
      let globs = field.items.compactMap(values.glob)
      if field.key == "include" {
        settings.include = globs
      } else {
        settings.exclude = globs
      }
    }
  }

  private mutating func readStories(_ section: YAMLNode) {
    for field in values.fields(of: section, "`stories`", known: ["functionPrefixes", "providerProtocols"]) {
      if field.key == "functionPrefixes" {
        settings.functionPrefixes = field.items.compactMap { values.swiftName($0, mayHaveModule: false) }
      } else {
        settings.providerProtocols = field.items.compactMap { values.swiftName($0, mayHaveModule: true) }
      }
    }
  }

  private mutating func readChecks(_ section: YAMLNode) {
    for field in values.fields(of: section, "`checks`", known: Finding.Code.allCases.map(\.rawValue)) {
      guard let code = Finding.Code(rawValue: field.key) else { continue }
      settings.severities[code] = values.choice(field)
    }
  }

  private mutating func readStyles(_ section: YAMLNode) {
    for field in values.fields(of: section, "`styles`", known: ["wildcards"]) {
      switch values.choice(field, among: ["auto", "true", "false"]) {
      case "true": settings.styleWildcards = true
      case "false": settings.styleWildcards = false
      default: settings.styleWildcards = nil
      }
    }
  }

  private mutating func component(_ entry: YAMLNode) -> Settings.Component? {
    let fields = values.fields(of: entry, "a component", known: ["name", "storiesFilePath", "snapshotsFolderPath"])
    let fileField = fields.named("storiesFilePath")
    let file = fileField.flatMap(values.relativePath)
    let folder = fields.named("snapshotsFolderPath").flatMap(values.relativePath)
    if let file, let fileField {
      storiesFiles.append(SettingsFile.NamedFile(path: file, range: values.range(of: fileField.node)))
    }
    guard let name = values.required("name", in: fields, of: entry).flatMap(values.text) else { return nil }
    return Settings.Component(name: name, storiesFile: file, snapshotsFolder: folder)
  }

  private func pattern(_ entry: YAMLNode) -> SnapshotPattern? {
    let fields = values.fields(of: entry, "an entry of `snapshots`", known: ["pattern", "variants"])
    let variants = fields.named("variants")?.items.compactMap(values.text) ?? []
    guard let field = values.required("pattern", in: fields, of: entry) else { return nil }
    guard let path = values.relativePath(field) else { return nil }
    do {
      return try SnapshotPattern(path.text, variants: variants.uniqued())
    } catch {
      values.refuse(field.node, "`pattern` \(error.message)")
      return nil
    }
  }
}
