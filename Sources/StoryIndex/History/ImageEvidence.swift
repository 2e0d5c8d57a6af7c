import Basics

/// What is known of the images without an owner, beyond the index.
package struct ImageEvidence: Sendable {
  /// For those that were live at a commit that wrote them.
  package var histories: [WorkspacePath: ImageHistory] = [:]
  /// The Swift files that the index leaves out, where they have stories or tests.
  package var unreadSources: [WorkspacePath: SourceFacts] = [:]
  /// The images in folders that are named after a class of Objective-C, or one of Swift that is not read as tests.
  package var ofUnreadClasses: Set<WorkspacePath> = []
  /// An owner was lost after the last commit, so the next edit may give it another fate.
  package var dependsOnEdits = false
  /// Why history could not be read.
  package var failure: String?

  package init() {}
}
