import Basics

/// Stories joined with their snapshots. It is rebuilt, never patched, and each lookup is made when first needed.
package final class StoryIndex {
  /// By path; in a file the declared stories come first, and then its tests.
  package let stories: [Story]
  let lookups: Lookups
  let claims: [Claim]
  private let testStories: TestStories

  package private(set) lazy var folders = SnapshotFolder.summaries(of: claims, in: lookups.folders)
  /// Some link goes by a line number, so even an edit that only moves code calls for a new index.
  package private(set) lazy var dependsOnLines =
    claims.contains { $0.convention == .emerge }
    || lookups.folders.contains { $0.images.contains { $0.stem.includes(".swift_line-") } }

  private lazy var byID = lookup { [$0.id] }
  private lazy var byComponent = lookup { [$0.component] }
  private lazy var byImage = lookup { $0.snapshots.map(\.path) }
  /// By the names in code that stand for stories: their types and their functions.
  private lazy var byIdentifier = lookup { story in
    let isTyped = [.function, .provider, .manual, .configuration, .test].contains(story.kind)
    return [story.function?.name, isTyped ? story.container : nil].compactMap { $0 }
  }
  private lazy var imagesByName = lookups.folders.flatMap(\.images).grouped { $0.path.fileName.diskKey }
  private lazy var orphanReasons = reasons(claims.flatMap(\.orphans))
  private lazy var disabledReasons = reasons(claims.flatMap(\.disabled))

  package init(_ facts: WorkspaceFacts) {
    let lookups = Lookups(facts)
    self.lookups = lookups
    claims = SnapshotLinker(lookups).claims
    testStories = TestStories(for: claims, lookups)
    let declared = lookups.stories.all
    stories = testStories.all.isEmpty ? declared : (declared + testStories.all).sorted(byPath: { $0.path })
    giveSnapshots()
  }

  private func giveSnapshots() {
    var links: [Owner: [Link]] = [:]
    for claim in claims {
      let byVariant = Dictionary(grouping: claim.links, by: \.variant)
      for variant in (claim.requiredVariants + Variants.sorted(byVariant.keys)).uniqued() {
        for link in byVariant[variant] ?? [] { links[link.owner, default: []].append(link) }
      }
    }
    let stale = Set(claims.flatMap(\.stale).map(\.image.path))
    for (owner, own) in links {
      let snapshots = zip(own, labels(for: own)).map { link, label in
        Snapshot(path: link.image.path, variant: link.variant, label: label, isStale: stale.contains(link.image.path))
      }
      story(of: owner)?.snapshots = snapshots.filter { !$0.isStale } + snapshots.filter(\.isStale)
    }
  }

  private func lookup<Key: Hashable>(_ keys: (Story) -> [Key]) -> [Key: [Story]] {
    var table: [Key: [Story]] = [:]
    for story in stories {
      for key in keys(story) { table[key, default: []].append(story) }
    }
    return table
  }

  private func reasons(_ verdicts: [Claim.Verdict]) -> [WorkspacePath: String] {
    Dictionary(verdicts.map { ($0.image.path, $0.reason) }) { first, _ in first }
  }

  /// Nil for a test that has no image, and so is no story.
  func story(of owner: Owner) -> Story? {
    guard let id = owner.story else { return testStories[owner] }
    return lookups.stories[id]
  }

  package var hasDeadImages: Bool { claims.contains { !$0.orphans.isEmpty || !$0.stale.isEmpty } }

  package var componentCount: Int { byComponent.count }

  package var linkedImages: some Collection<WorkspacePath> { byImage.keys }

  /// The images in the folders that a convention has claimed, or that are named as those of snapshots are.
  package var snapshotPaths: Set<WorkspacePath> {
    let claimed = Set(folders.map(\.path))
    let own = lookups.folders.filter { claimed.contains($0.path) || SnapshotRoot(of: $0.path) != nil }
    return Set(own.flatMap(\.images).map(\.path))
  }

  package func story(id: String) -> Story? { byID[id]?.first }

  package func stories(in path: WorkspacePath) -> ArraySlice<Story> {
    stories.inside(path, pathOf: \.path).prefix { $0.path == path }
  }

  func stories(ofComponent name: String) -> [Story] { byComponent[name] ?? [] }

  /// The stories that a function, or a type that holds stories, stands for at `path`. `receiver` is the name before
  /// its dot.
  package func stories(declaredBy name: String, receiver: String?, near path: WorkspacePath) -> [Story] {
    let named = byIdentifier[name] ?? []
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
    let titled = components.flatMap { byComponent[$0] ?? [] }.filter { $0.title == text }
    let function = text.lastName
    let type = text.cut(atLast: ".")?.before.lastName
    let called = byIdentifier[function, default: []].filter { story in
      story.function?.name == function && (type == nil || story.container == type)
    }
    return titled + called
  }

  package func stories(showing image: WorkspacePath) -> [Story] { byImage[image] ?? [] }

  /// The images with this file name, linked or not. A failed test's copy finds its original.
  package func images(named fileName: String) -> [WorkspacePath] {
    let original = originalName(ofCopy: fileName).flatMap { imagesByName[$0.diskKey] }
    let namesakes = imagesByName[fileName.diskKey] ?? []
    let isLinked = namesakes.contains { byImage[$0.path] != nil }
    return (isLinked ? namesakes : original ?? namesakes).map(\.path)
  }

  /// Why an image has no story, if that is provable.
  package func orphanReason(of image: WorkspacePath) -> String? { orphanReasons[image] }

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
  package func disabledReason(of image: WorkspacePath) -> String? { disabledReasons[image] }

  /// The test that writes an image, if its name tells. `sources` give the test's present place.
  package func recorder(of image: WorkspacePath, in sources: [WorkspacePath: SourceFacts]) -> Recorder? {
    guard let test = lookups.testFolders.recording(of: image)?.tests.first,
      let place = sources[test.path]?.places.testFunctions[safe: test.id.slot]
    else { return nil }
    return Recorder(name: test.fullName, path: test.path, selection: place.selection)
  }
}

package struct Recorder {
  /// `TagTests/testTag`.
  package let name: String
  package let path: WorkspacePath
  package let selection: TextRange
}
