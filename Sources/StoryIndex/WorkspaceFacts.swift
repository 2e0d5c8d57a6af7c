import Basics

/// Everything that linking reads.
package struct WorkspaceFacts {
  package var settings = Settings()
  /// The Swift files that have any facts.
  package var sources: [WorkspacePath: SourceFacts] = [:]
  /// Every file that may hold a test: all Swift, also what Git ignores, and Objective-C and code templates.
  package var sourcePaths: Set<WorkspacePath> = []
  /// The folders that hold an Xcode project.
  package var projectFolders: Set<WorkspacePath> = []
  package var images = ImageSet()
  /// By the path of each `.prefire.yml`.
  package var prefireConfigurations: [WorkspacePath: PrefireConfiguration] = [:]
  /// By the path of the image that each describes.
  package var sidecars: [WorkspacePath: EmergeSidecar] = [:]
  /// Swift files and folders that were not read, where the owner of an image may hide.
  package var unreadPaths: Set<WorkspacePath> = []
  /// Files and folders of generated tests that Git ignores, and that were not read either.
  package var ignoredTestCode: Set<WorkspacePath> = []
  package var omissions = Omissions()
  /// Keeps ids apart when there are several workspace folders.
  package var idPrefix = ""

  package init() {}
}
