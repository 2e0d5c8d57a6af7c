import Basics
import Incremental

/// Stories joined with their snapshots. A change relinks only what depends on it.
package final class StoryIndex {
  /// For positions and copies. No job gets to see it.
  let facts: WorkspaceFacts
  let lookups: Lookups
  let links: Links
  let suspects: Suspects
  private let byID: Lookup<String, Story>
  private let byComponent: Lookup<String, Story>
  /// By the names in code that stand for stories: their types and their functions.
  private let byIdentifier: Lookup<String, Story>
  private let filesByImage: Lookup<WorkspacePath, LinkedFile>
  private let foldersByImageName: Lookup<String, ImageFolder>
  private let summaries: SingleMemo<[SnapshotFolder]>
  private let orphanReasons: SingleMemo<[WorkspacePath: String]>
  private let disabledReasons: SingleMemo<[WorkspacePath: String]>

  package init(_ facts: WorkspaceFacts, _ tracker: Tracker = Tracker()) {
    self.facts = facts
    lookups = Lookups(facts, tracker)
    links = Links(lookups)
    suspects = Suspects(links, lookups)
    byID = links.stories.lookup { [$0.id] }
    byComponent = links.stories.lookup { [$0.component] }
    byIdentifier = links.stories.lookup { story in
      let isTyped = [.function, .provider, .manual, .configuration, .test].contains(story.kind)
      return [story.function?.name, isTyped ? story.container : nil].compactMap { $0 }
    }
    filesByImage = links.files.lookup { Array($0.storiesByImage.keys) }
    foldersByImageName = lookups.folders.lookup { $0.images.map(\.path.fileName.diskKey) }
    summaries = SingleMemo(tracker)
    orphanReasons = SingleMemo(tracker)
    disabledReasons = SingleMemo(tracker)
  }

  // MARK: Following the facts

  /// For a source in any language that came, changed or went. The tracker must settle before the next question.
  package func updateSource(at path: WorkspacePath) { lookups.updateSource(at: path) }

  /// The same for an image, or its sidecar.
  package func updateImage(at path: WorkspacePath) { lookups.updateImage(at: path) }

  // MARK: The whole workspace

  /// By path; in a file the declared stories come first, and then its tests.
  package var stories: [Story] { links.stories.all }

  /// The claims that have something to report.
  var problems: [ClaimProblems] { suspects.claimProblems.all }

  package var folders: [SnapshotFolder] {
    summaries.value {
      SnapshotFolder.summaries(of: links.claims.all, problems: problems, in: lookups.folders.all)
    }
  }

  package var componentCount: Int { byComponent.keys.count }

  package var linkedImages: some Collection<WorkspacePath> { filesByImage.keys }

  /// The images in the folders that a convention has claimed, or that are named as those of snapshots are.
  package var snapshotPaths: Set<WorkspacePath> {
    let claimed = Set(folders.map(\.path))
    let own = lookups.folders.all.filter { claimed.contains($0.path) || SnapshotRoot(of: $0.path) != nil }
    return Set(own.flatMap(\.images).map(\.path))
  }

  // MARK: Stories

  package func story(id: String) -> Story? { byID[id].first }

  package func stories(in path: WorkspacePath) -> ArraySlice<Story> { links.stories[path] }

  func stories(ofComponent name: String) -> [Story] { byComponent[name] }

  /// The stories that a function, or a type that holds stories, stands for at `path`. `receiver` is the name before
  /// its dot.
  package func stories(declaredBy name: String, receiver: String?, near path: WorkspacePath) -> [Story] {
    let named = byIdentifier[name]
    if let receiver {
      let received = named.filter { $0.owner?.pieces(".").contains(receiver) == true }
      if !received.isEmpty { return received }
    }
    return Array(named.nearest(to: path, pathOf: \.path))
  }

  /// What a string or a word in a comment stands for: an id, `Component/Name`, or a story's function.
  package func stories(mentionedAs text: String) -> [Story] {
    if let story = story(id: text) { return [story] }
    // A component and a name may both hold slashes, so each slash is tried.
    let components = WorkspacePath(text).ancestors.map(\.text)
    let titled = components.flatMap { byComponent[$0] }.filter { $0.title == text }
    let function = text.lastName
    let type = text.cut(atLast: ".")?.before.lastName
    let called = byIdentifier[function].filter { story in
      story.function?.name == function && (type == nil || story.container == type)
    }
    return titled + called
  }

  // MARK: Images

  package func stories(showing image: WorkspacePath) -> [Story] {
    filesByImage[image].flatMap { $0.storiesByImage[image] ?? [] }
  }

  package func imageCount(in folder: WorkspacePath) -> Int { lookups.folder(at: folder)?.images.count ?? 0 }

  /// The images with this file name, linked or not. A failed test's copy finds its original.
  package func images(named fileName: String) -> [WorkspacePath] {
    let namesakes = images(calledExactly: fileName)
    guard !namesakes.contains(where: filesByImage.contains) else { return namesakes }
    let originals = originalName(ofCopy: fileName).map(images(calledExactly:)) ?? []
    return originals.isEmpty ? namesakes : originals
  }

  private func images(calledExactly fileName: String) -> [WorkspacePath] {
    let key = fileName.diskKey
    return foldersByImageName[key].flatMap { $0.paths(named: key) }
  }

  /// Why an image has no story, if that is provable.
  package func orphanReason(of image: WorkspacePath) -> String? { orphanReasons.value { reasons(\.orphans) }[image] }

  private func reasons(_ verdicts: (Claim) -> [Claim.ImageNote]) -> [WorkspacePath: String] {
    Dictionary(problems.map(\.claim).flatMap(verdicts).map { ($0.image.path, $0.reason) }) { first, _ in first }
  }

  /// The sources that alone decide which images this folder should hold: its file of tests, even if that is gone, and
  /// the file of its stories, if they all have the same.
  package func sources(ofImagesIn folder: WorkspacePath) -> [WorkspacePath] {
    let images = lookups.folder(at: folder)?.images ?? []
    let storyFiles = Set(images.flatMap { stories(showing: $0.path) }.map(\.path))
    let ofStories = storyFiles.count == 1 ? Array(storyFiles) : []
    guard let tests = TestFolder(folder, tests: lookups.tests) else { return ofStories }
    guard tests.files.isEmpty, let name = tests.name, let root = tests.root else {
      return ofStories + tests.files.map(\.path)
    }
    return ofStories + [root.parent.appendingPath(name.dropping(".swift") + ".swift")]
  }

  /// How the image's test is switched off, if it is.
  package func disabledReason(of image: WorkspacePath) -> String? {
    disabledReasons.value { reasons(\.disabled) }[image]
  }

  /// The test that writes an image, if its name tells.
  package func recorder(of image: WorkspacePath) -> Recorder? {
    guard let test = lookups.testFolders.recording(of: image)?.tests.first,
      let place = facts.place(of: test)
    else { return nil }
    return Recorder(name: test.fullName, path: test.path, selection: place.selection)
  }

  /// The other files with a test of the same class and name as the one that writes this image, or with such a story.
  package func namesakes(ofRecorderOf image: WorkspacePath) -> [WorkspacePath] {
    guard let test = lookups.testFolders.recording(of: image)?.tests.first else {
      return links.conventions.flatMap { $0.unrecordedNamesakes(of: image) }
    }
    let others = lookups.tests.files(named: test.path.stem).filter { $0.path != test.path }
    return others.filter { $0.functions.contains { $0.fullName == test.fullName && $0.function.mayRecord } }.map(\.path)
  }
}

package struct Recorder {
  /// `TagTests/testTag`.
  package let name: String
  package let path: WorkspacePath
  package let selection: TextRange
}
