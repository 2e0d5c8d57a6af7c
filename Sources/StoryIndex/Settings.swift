import Basics
import SourceModel

/// The settings of one workspace folder. `docs/settings.md` describes each.
package struct Settings: Equatable, Sendable {
  package struct Component: Equatable, Sendable {
    package let name: String
    package let storiesFile: String?
    package let snapshotsFolder: String?

    package init(name: String, storiesFile: String?, snapshotsFolder: String?) {
      (self.name, self.storiesFile, self.snapshotsFolder) = (name, storiesFile, snapshotsFolder)
    }
  }

  package enum Watch: String, CaseIterable, Sendable {
    case auto, poll, off
  }

  package var include = [Glob("**")]
  package var exclude: [Glob] = []
  package var functionPrefixes = ["story_"]
  package var providerProtocols = ["PreviewProvider"]
  package var components: [Component] = []
  package var patterns: [SnapshotPattern] = []
  package var severities: [Finding.Code: Finding.Severity] = [:]
  /// Nil follows the pinned version of StylableSwiftUI.
  package var styleWildcards: Bool?
  package var watch = Watch.auto

  package init() {}

  /// Folders that the settings name as holding snapshots. They are read even if Git ignores them.
  package var snapshotFolders: [String] {
    (components.compactMap(\.snapshotsFolder) + patterns.map(\.folder)).filter { !$0.isEmpty }
  }
}
