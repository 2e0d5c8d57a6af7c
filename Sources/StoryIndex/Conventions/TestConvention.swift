import Basics
import Incremental

/// Images that are named after the tests that write them: swift-snapshot-testing, iOSSnapshotTestCase,
/// Nimble-Snapshots, and teams' own writers with those layouts.
struct TestConvention: Convention {
  private let lookups: Lookups

  init(_ lookups: Lookups) { self.lookups = lookups }

  func home(of folder: ImageFolder) -> WorkspacePath? { lookups.testFolders[folder.path] == nil ? nil : folder.path }

  /// A new file of tests has no folder yet, beside the folders of its neighbours.
  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome> {
    let folders = lookups.testFolders
    let recorded = claims.filter { !$0.claim.links.isEmpty && folders[$0.path]?.isDefault == true }
    let byPlace = recorded.lookup { [$0.path.parentFolder.parentFolder] }
    return lookups.tests.files.compactMap { file in
      let place = file.path.parentFolder
      guard byPlace.contains(place), !folders.hasFolder(file.path) else { return nil }
      return EmptyHome(place.appendingPath("__Snapshots__").appendingPath(file.path.stem), for: file.path)
    }
  }

  func claim(_ home: ImageHome) -> Claim? {
    guard let folder = lookups.testFolders[home.path] ?? TestFolder(home.path, tests: lookups.tests),
      let recordings = lookups.testFolders.recordings(in: home.path) ?? recordings(inEmpty: home, folder)
    else { return nil }
    var builder = TestClaimBuilder(folder, recordings, lookups)
    var claim = builder.claim(home.images.filter { !$0.isFailureCopy })
    claim.yieldsToOtherFolders = true
    if home.isShared {
      claim.orphans = []
      claim.expected = []
    }
    return claim.images.isEmpty && !home.folders.isEmpty ? nil : claim
  }

  private func recordings(inEmpty home: ImageHome, _ folder: TestFolder) -> FolderRecordings? {
    guard home.folders.isEmpty else { return nil }
    let names = TestNames(own: folder.files.flatMap(\.functions), others: [])
    return FolderRecordings([], in: folder, names: names, shadowsLibrary: false)
  }
}

/// Takes the steps from an image to its test and on to a story, for one folder.
private struct TestClaimBuilder {
  private let folder: TestFolder
  private let recordings: FolderRecordings
  private let lookups: Lookups
  private var claim: Claim
  private var family: ComponentFamily

  init(_ folder: TestFolder, _ recordings: FolderRecordings, _ lookups: Lookups) {
    self.folder = folder
    self.recordings = recordings
    self.lookups = lookups
    claim = Claim(.snapshotTesting, folder: folder.path)
    family = ComponentFamily(in: folder, lookups)
  }

  mutating func claim(_ images: [Image]) -> Claim {
    claim.convention = conventionName(for: images)
    let named = images.compactMap { recordings[$0.path] }
    linkTests(named)
    let unexplained = family.adopt(images.filter { recordings[$0.path] == nil })
    family.finish(&claim)
    judge(unexplained)
    claim.expected += MissingImages(in: folder, recordings: recordings).expectations
    if claim.convention == .snapshotTestCase { claim.findStaleScales() }
    return claim
  }

  private func conventionName(for images: [Image]) -> ConventionName {
    if recordings.names.own.contains(where: { $0.function.role == .quickExample }),
      images.contains(where: \.identifier.isEmpty)
    {
      return .nimbleSnapshots
    }
    if folder.root?.path.fileName.diskKey.includes("__snapshots__") == true {
      return images.allSatisfy(\.identifier.isEmpty) && !images.isEmpty ? .testNames : .snapshotTesting
    }
    return folder.module != nil || folder.path.text.includes("_64") ? .snapshotTestCase : .testNames
  }

  /// A test writes under its own name, and under each literal `testName:`.
  private struct Writer: Hashable {
    let test: Test
    let nameKey: String
  }

  private mutating func linkTests(_ named: [Recording]) {
    var byWriter: [Writer: [Recording]] = [:]
    var tests = recordings.names.own.filter { $0.function.isTest && !$0.function.assertions.isEmpty }
    var known = Set(tests)
    for recording in named {
      for test in recording.tests {
        if known.insert(test).inserted { tests.append(test) }
        let literal = recording.basis == .givenName ? literalName(of: test, in: recording.image) : nil
        let nameKey = (literal ?? Sanitizer.snapshotTesting(test.function.signature)).diskKey
        byWriter[Writer(test: test, nameKey: nameKey), default: []].append(recording)
      }
    }
    let names = tests.map { test in
      let own = Sanitizer.snapshotTesting(test.function.signature)
      return ([own] + test.function.assertions.map(test.function.imageName)).uniqued()
    }
    let writerCounts = Dictionary(grouping: names.joined(), by: \.diskKey).mapValues(\.count)
    for (test, own) in zip(tests, names) {
      for name in own {
        let written = byWriter.removeValue(forKey: Writer(test: test, nameKey: name.diskKey)) ?? []
        let rendered = RenderedStories(
          of: test, named: name, recordings: written, isAlone: writerCounts[name.diskKey] == 1, in: folder, lookups)
        if test.function.isTest || rendered.rendersStories {
          rendered.add(to: &claim, family: &family)
        } else {
          linkHelper(test, written.map(\.image))
        }
      }
    }
  }

  private func literalName(of test: Test, in image: Image) -> String? {
    let names = test.function.assertions.map(test.function.imageName)
    return names.filter { Sanitizer.words(image.testName).includes(Sanitizer.words($0)) }.max { $0.count < $1.count }
  }

  /// A helper that names images after itself writes them for its callers. With none, it is a test that lost `@Test`.
  private mutating func linkHelper(_ helper: Test, _ images: [Image]) {
    let name = helper.function.name
    let callers = recordings.names.all.filter { $0.function.isTest && $0.function.calls(name) }
    for image in images {
      if !callers.isEmpty {
        link(image, toComputing: callers)
      } else if lookups.tests.files(calling: name).isEmpty {
        claim.disabled.append(
          Claim.Verdict(image: image, reason: "`\(name)` is not marked as a test, and nothing calls it"))
      }
    }
  }

  private mutating func judge(_ images: [Image]) {
    guard !images.isEmpty else { return }
    if claim.links.isEmpty, let reason = AbandonedFolder(folder, lookups).reason(for: images) {
      for image in images { claim.addOrphan(image, because: reason) }
      return
    }
    // The tests near a folder with no name are many, and say nothing of its other images.
    let judge = folder.files.isEmpty ? nil : UnexplainedImages(in: folder, recordings: recordings, lookups)
    for image in images {
      let verdict = judge?.verdict(on: image) ?? .unknown
      if case .disabled(let reason) = verdict {
        claim.disabled.append(Claim.Verdict(image: image, reason: reason))
      } else if case .computed(let tests) = verdict {
        link(image, toComputing: tests)
      } else if family.fits(image), lookups.tests.helper(writing: image.testName) == nil, isKeyLikeTheLiving(image) {
        claim.addOrphan(image, because: "no test or provider is called `\(image.testName)`")
      } else if case .orphan(let reason) = verdict {
        claim.addOrphan(image, because: reason)
      }
    }
  }

  /// The folder's living images start with `test`, or do not, as this one does.
  private func isKeyLikeTheLiving(_ image: Image) -> Bool {
    claim.links.first?.image.stem.hasPrefix("test") == image.stem.hasPrefix("test")
  }

  /// Which of several tests computed a name is not known, so the image goes to their type.
  private mutating func link(_ image: Image, toComputing tests: [Test]) {
    var owner = Owner.dynamicTest(tests[0])
    let types = lookups.tests.file(at: tests[0].path)?.facts.types ?? []
    if tests.count > 1, let slot = types.firstIndex(where: { $0.name == tests[0].function.owner }) {
      owner = .testType(tests[0].path, slot: slot)
    }
    let name = image.identifier == "1" ? image.testName : image.name
    claim.links.append(Link(image, to: owner, variant: Variants.joined(folder.qualifier, name)))
  }
}
