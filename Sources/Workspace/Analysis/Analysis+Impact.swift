import Basics
import Platform
import SourceModel
import Uses

extension Analysis {
  /// The Swift files that an editor has open, and so may have changed without saving.
  package var openSources: [WorkspacePath] { indexer.files.open.keys.filter { kind(ofFile: $0) == .swift } }

  package func change(by edits: [FileEdit]) -> Change {
    var change = Change(edits, in: useGraph, index: index) {
      files.read(files.paths(of: .testPlan)) { _, file in String(utf8: file.bytes) }.map(\.value)
    }
    if edits.contains(where: \.editsCode) { noteUnreadCode(in: &change) }
    return change
  }

  /// For each of the images that has a story.
  package func causes(of images: [WorkspacePath], among edits: [FileEdit]) -> [WorkspacePath: [Cause]] {
    let owners = images.map { index.stories(showing: $0) }
    let stories = owners.joined().uniqued()
    // Where only images differ, the graph need not be built.
    let isEdited = !stories.isEmpty && edits.contains(where: \.editsCode)
    let byStory =
      isEdited
      ? Causes(of: stories, in: change(by: edits), files: edits, index: index, document: document).byStory : [:]
    var causes: [WorkspacePath: [Cause]] = [:]
    for (image, own) in zip(images, owners) where !own.isEmpty {
      causes[image] = own.compactMap { byStory[$0] }.first { !$0.isEmpty } ?? []
    }
    return causes
  }

  /// The way from a story to an edit may lead through it.
  package func noteUnreadCode(in change: inout Change) {
    let objectiveC = files.paths(of: .otherSource).filter { ["m", "mm"].contains($0.fileExtension) }
    change.noteWays(
      throughObjectiveC: objectiveC.compactMap { path in
        (try? text(at: path, limit: Document.sizeLimit)).map { (path, $0) }
      })
    // A submodule that is not checked out is not built either.
    guard let unread = unreadSources().first(where: { $0.path.fileExtension == "swift" }) else { return }
    change.giveUp(on: unread.path, "it may lead to the edit, and was not read: \(unread.cause)")
  }

  /// With those of projects that Git ignores and of manifests that the settings leave out, which are read each time.
  package var testTargets: [TestTargets] {
    let ignored = indexer.scope.ignoredFolders.filter { $0.fileExtension == "xcodeproj" }.sorted()
    let manifests = indexer.scope.excluded.filter { $0.fileName == "Package.swift" }.sorted()
    let unindexed = (ignored.map { $0.appendingPath("project.pbxproj") } + manifests).compactMap { path in
      indexer.files.source.load(path, unit: files.unit).document.flatMap { TestTargets.extract(at: path, from: $0) }
    }
    return database.testTargets.all.map(\.value) + unindexed
  }
}
