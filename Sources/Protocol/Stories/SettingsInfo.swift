/// The settings in force, in the shape of the settings file. `docs/settings.md` describes each.
package struct SettingsInfo: WireValue {
  package struct Sources: WireValue {
    package let include: [String]
    package let exclude: [String]

    package init(include: [String], exclude: [String]) {
      self.include = include
      self.exclude = exclude
    }
  }

  package struct Stories: WireValue {
    package let functionPrefixes: [String]
    package let providerProtocols: [String]

    package init(functionPrefixes: [String], providerProtocols: [String]) {
      self.functionPrefixes = functionPrefixes
      self.providerProtocols = providerProtocols
    }
  }

  package struct Component: WireValue {
    package let name: String
    package let storiesFilePath: String?
    package let snapshotsFolderPath: String?

    package init(name: String, storiesFilePath: String?, snapshotsFolderPath: String?) {
      self.name = name
      self.storiesFilePath = storiesFilePath
      self.snapshotsFolderPath = snapshotsFolderPath
    }
  }

  package struct Pattern: WireValue {
    package let pattern: String
    package let variants: [String]

    package init(pattern: String, variants: [String]) {
      self.pattern = pattern
      self.variants = variants
    }
  }

  package enum CheckLevel: String, WireValue {
    case error, warning, info, off
  }

  package struct Styles: WireValue {
    /// True, false, or `auto` to follow the pinned version of StylableSwiftUI.
    private let wildcards: JSON

    package init(wildcards: Bool?) { self.wildcards = wildcards?.json ?? "auto" }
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
}

/// How the server learns of changes on the disk.
package enum WatchMode: String, CaseIterable, WireValue {
  case auto, poll, off
}
