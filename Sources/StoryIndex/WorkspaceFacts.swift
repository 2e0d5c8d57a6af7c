/// Everything that linking reads.
package struct WorkspaceFacts {
  package var settings = Settings()
  /// The Swift files that have any facts.
  package var sources: [String: SourceFacts] = [:]
  /// Every file that may hold a test: all Swift, also what Git ignores, and Objective-C and code templates.
  package var sourcePaths: Set<String> = []
  /// The folders that hold an Xcode project.
  package var projectFolders: Set<String> = []
  package var images = ImageSet()
  /// By the path of each `.prefire.yml`.
  package var prefireConfigurations: [String: PrefireConfiguration] = [:]
  /// By the path of the image that each describes.
  package var sidecars: [String: EmergeSidecar] = [:]
  /// Swift files and folders that were not read, where the owner of an image may hide.
  package var unreadPaths: Set<String> = []
  /// Files and folders of generated tests that Git ignores, and that were not read either.
  package var ignoredTestCode: Set<String> = []
  /// Keeps ids apart when there are several workspace folders.
  package var idPrefix = ""

  package init() {}
}
