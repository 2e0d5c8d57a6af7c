/// The settings in force, in the shape of the settings file. `docs/settings.md` describes each.
package struct SettingsInfo: WireValue {
  package struct Sources: WireValue {
    package let include: [String]
    package let exclude: [String]

    package init(include: [String], exclude: [String]) {
      self.include = include
      self.exclude = exclude
    }

    private enum Key: String, WireKey {
      case include, exclude
    }

    package init(_ json: JSON) {
      include = json[Key.include].elements.map(\.text)
      exclude = json[Key.exclude].elements.map(\.text)
    }

    package var json: JSON { Key.object([.include: include.json, .exclude: exclude.json]) }
  }

  package struct Stories: WireValue {
    package let functionPrefixes: [String]
    package let providerProtocols: [String]

    package init(functionPrefixes: [String], providerProtocols: [String]) {
      self.functionPrefixes = functionPrefixes
      self.providerProtocols = providerProtocols
    }

    private enum Key: String, WireKey {
      case functionPrefixes, providerProtocols
    }

    package init(_ json: JSON) {
      functionPrefixes = json[Key.functionPrefixes].elements.map(\.text)
      providerProtocols = json[Key.providerProtocols].elements.map(\.text)
    }

    package var json: JSON {
      Key.object([.functionPrefixes: functionPrefixes.json, .providerProtocols: providerProtocols.json])
    }
  }

  package struct Component: WireValue {
    package let name: String
    package let storiesFile: String?
    package let snapshotsFolder: String?

    package init(name: String, storiesFile: String?, snapshotsFolder: String?) {
      self.name = name
      self.storiesFile = storiesFile
      self.snapshotsFolder = snapshotsFolder
    }

    private enum Key: String, WireKey {
      case name, storiesFilePath, snapshotsFolderPath
    }

    package init(_ json: JSON) {
      name = json[Key.name].text
      storiesFile = json[Key.storiesFilePath].string
      snapshotsFolder = json[Key.snapshotsFolderPath].string
    }

    package var json: JSON {
      Key.object([
        .name: name.json,
        .storiesFilePath: storiesFile.json,
        .snapshotsFolderPath: snapshotsFolder.json,
      ])
    }
  }

  package struct Pattern: WireValue {
    package let pattern: String
    package let variants: [String]

    package init(pattern: String, variants: [String]) {
      self.pattern = pattern
      self.variants = variants
    }

    private enum Key: String, WireKey {
      case pattern, variants
    }

    package init(_ json: JSON) {
      pattern = json[Key.pattern].text
      variants = json[Key.variants].elements.map(\.text)
    }

    package var json: JSON { Key.object([.pattern: pattern.json, .variants: variants.json]) }
  }

  package enum CheckLevel: String, WireValue {
    case error, warning, info, off
  }

  package struct Styles: WireValue {
    /// Nil, written `auto`, follows the pinned version of StylableSwiftUI.
    package let wildcards: Bool?

    package init(wildcards: Bool?) {
      self.wildcards = wildcards
    }

    private enum Key: String, WireKey {
      case wildcards
    }

    package init(_ json: JSON) {
      wildcards = json[Key.wildcards].string == nil ? json[Key.wildcards].isTrue : nil
    }

    package var json: JSON { Key.object([.wildcards: wildcards?.json ?? "auto"]) }
  }

  package let sources: Sources
  package let stories: Stories
  package let components: [Component]
  package let snapshots: [Pattern]
  /// By the code of the finding.
  package let checks: [String: CheckLevel]
  package let styles: Styles
  package let watch: WatchMode

  package init(
    sources: Sources, stories: Stories, components: [Component], snapshots: [Pattern], checks: [String: CheckLevel],
    styles: Styles, watch: WatchMode
  ) {
    self.sources = sources
    self.stories = stories
    self.components = components
    self.snapshots = snapshots
    self.checks = checks
    self.styles = styles
    self.watch = watch
  }

  private enum Key: String, WireKey {
    case sources, stories, components, snapshots, checks, styles, watch
  }

  package init(_ json: JSON) throws {
    sources = try json[Key.sources].decoded()
    stories = try json[Key.stories].decoded()
    components = try json[Key.components].decoded()
    snapshots = try json[Key.snapshots].decoded()
    checks = try json[Key.checks].dictionary { try CheckLevel($0) }
    styles = try json[Key.styles].decoded()
    watch = try json[Key.watch].decoded()
  }

  package var json: JSON {
    Key.object([
      .sources: sources.json,
      .stories: stories.json,
      .components: components.json,
      .snapshots: snapshots.json,
      .checks: JSON(sorting: checks),
      .styles: styles.json,
      .watch: watch.json,
    ])
  }
}

/// How the server learns of changes on the disk.
package enum WatchMode: String, WireValue {
  case auto, poll, off
}
