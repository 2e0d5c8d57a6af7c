import Basics
import StoryIndex

/// What the client chose for all of its workspace folders.
package struct WorkspaceOptions: Sendable {
  package var unit: ColumnUnit
  /// Relative to the root, or absolute.
  package var settingsPath: WorkspacePath?
  /// Overrides the settings.
  package var watch: Settings.Watch?
  /// Whether git may run without being asked for.
  package var isTrusted = true
  /// Whether the first walk also extracts what a hover on a view needs, which saves reading every file again.
  package var expectsHovers = false
  var storyLimit = Extractor.storyLimit

  package init(unit: ColumnUnit, settingsPath: WorkspacePath?, watch: Settings.Watch?) {
    self.unit = unit
    self.settingsPath = settingsPath
    self.watch = watch
  }
}
