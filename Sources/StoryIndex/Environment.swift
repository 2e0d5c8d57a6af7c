import Basics

/// What bears on every answer, and seldom changes. All tables are built anew when it does, so no read of it is tracked.
package struct Environment: Equatable {
  package var settings = Settings()
  /// The folders that hold an Xcode project.
  package var projectFolders: Set<WorkspacePath> = []
  /// The folders that hold a `Package.swift`.
  package var packageFolders: Set<WorkspacePath> = []
  /// By the path of each `.prefire.yml`.
  package var prefireConfigurations: [WorkspacePath: PrefireConfiguration] = [:]
  /// Swift files and folders that were not read, where the owner of an image may hide.
  package var unreadPaths: Set<WorkspacePath> = []
  /// Files and folders of generated tests that Git ignores, and that were not read either.
  package var ignoredTestCode: Set<WorkspacePath> = []
  package var omissions = Omissions()
  /// Keeps ids apart when there are several workspace folders.
  package var idPrefix = ""

  package init() {}
}
