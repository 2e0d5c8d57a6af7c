import Basics
import SourceModel

/// The settings of one workspace folder. `docs/settings.md` describes each.
package struct Settings: Equatable, Sendable {
  /// Ties a component to its stories and its images, where their names do not.
  package struct Component: Equatable, Sendable {
    package let name: String
    package let storiesFile: WorkspacePath?
    package let snapshotsFolder: WorkspacePath?

    package init(name: String, storiesFile: WorkspacePath?, snapshotsFolder: WorkspacePath?) {
      self.name = name
      self.storiesFile = storiesFile
      self.snapshotsFolder = snapshotsFolder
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
  package var snapshotFolders: [WorkspacePath] {
    let folders = components.compactMap(\.snapshotsFolder) + patterns.map(\.folder)
    return folders.filter { !$0.isRoot }
  }
}
