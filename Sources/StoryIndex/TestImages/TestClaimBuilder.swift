import Basics

/// Takes the steps from an image to its test and on to a story, for one folder.
struct TestClaimBuilder {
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
    let leftovers = LeftoverImages(in: folder, lookups)
    var named: [Recording] = []
    for recording in images.compactMap({ recordings[$0.path] }) {
      if let reason = leftovers.reasonThatNoTestReads(recording) {
        claim.addOrphan(recording.image, because: reason)
      } else {
        named.append(recording)
      }
    }
    linkTests(named)
    claim.collisions += named.compactMap { collision(over: $0, among: named) }
    let unexplained = family.adopt(images.filter { recordings[$0.path] == nil })
    family.finish(&claim)
    judge(unexplained)
    claim.expected += MissingImages(in: folder, recordings: recordings).expectations
    if claim.convention == .snapshotTestCase {
      claim.stale = leftovers.outdatedTwins(among: claim.links.map(\.image))
      if claim.stale.isEmpty { claim.findStaleScales() }
    }
    return claim
  }

  /// The library names an image after the file and the function alone, so namesakes in two types of a file share it.
  private func collision(over recording: Recording, among all: [Recording]) -> Claim.Collision? {
    guard recording.tests.count > 1, recording.basis == .function, recording.identifier == "1", folder.isDefault else {
      return nil
    }
    let writers = recording.tests.filter { test in
      let function = test.function
      let isNumbered = function.assertions.contains {
        $0.isCertain && $0.testName == .function && $0.outputs.contains { $0.name == nil }
      }
      return isNumbered && !function.mayNotRun && !function.isForOtherPlatform
        && lookups.tests.writesBesideItsFile(test)
    }
    // Where the counter runs on from one test to the next, each has a number of its own.
    let mostOfOne = writers.map { $0.function.assertions.flatMap(\.outputs).count }.max() ?? 0
    let runsOn = all.contains { $0.tests == recording.tests && $0.identifier.asNumber ?? 0 > mostOfOne }
    guard Set(writers.map(\.function.owner)).count > 1, !runsOn else { return nil }
    return Claim.Collision(tests: writers, problem: Claim.Collision.overwriting(recording.image.path.fileName))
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
        let nameKey = literal?.diskKey ?? test.nameKey
        byWriter[Writer(test: test, nameKey: nameKey), default: []].append(recording)
      }
    }
    let writers = tests.flatMap(Self.writers)
    let writerCounts = writers.map(\.writer.nameKey).occurrences
    for (writer, name) in writers {
      let test = writer.test
      let written = byWriter.removeValue(forKey: writer) ?? []
      let rendered = RenderedStories(
        of: test, named: name, recordings: written, isAlone: writerCounts[writer.nameKey] == 1, in: folder, lookups)
      if test.function.isTest || rendered.rendersStories {
        rendered.add(to: &claim, family: &family)
      } else {
        linkHelper(test, written.map(\.image))
      }
    }
  }

  private static func writers(of test: Test) -> [(writer: Writer, name: String)] {
    let literals = test.function.assertions.compactMap(\.literalName)
    let others = literals.uniqued().filter { $0 != test.functionName }
    let own = (Writer(test: test, nameKey: test.nameKey), test.functionName)
    return [own] + others.map { (Writer(test: test, nameKey: $0.diskKey), $0) }
  }

  private func literalName(of test: Test, in image: Image) -> String? {
    let names = test.function.assertions.map { $0.literalName ?? test.functionName }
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
          Claim.ImageNote(image: image, reason: "`\(name)` is not marked as a test, and nothing calls it"))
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
      let classification = judge?.classify(image) ?? .unknown
      if case .disabled(let reason) = classification {
        claim.disabled.append(Claim.ImageNote(image: image, reason: reason))
      } else if case .computed(let tests) = classification {
        link(image, toComputing: tests)
      } else if family.fits(image), lookups.tests.helper(writing: image.testName) == nil, isKeyLikeTheLiving(image) {
        claim.addOrphan(image, because: "no test or provider is called `\(image.testName)`")
      } else if case .orphan(let reason) = classification {
        claim.addOrphan(image, because: reason)
      }
    }
  }

  /// The folder's living images start with `test`, or do not, as this one does.
  private func isKeyLikeTheLiving(_ image: Image) -> Bool {
    claim.links.first?.image.stem.hasPrefix("test") == image.stem.hasPrefix("test")
  }

  /// Unless a literal tells which of several tests computed a name, the image goes to their type.
  private mutating func link(_ image: Image, toComputing tests: [Test]) {
    let allPassNames = tests.count > 1 && tests.allSatisfy { !$0.function.givenNames.isEmpty }
    if allPassNames, let test = tests.filter({ $0.function.passesName(of: image) }).only {
      let variant = Variants.joined(folder.qualifier, image.identifier.nonEmpty ?? image.name)
      return claim.links.append(Link(image, to: .test(test), variant: variant, hints: LabelHints(test: test)))
    }
    var owner = Owner.dynamicTest(tests[0])
    let types = lookups.tests.file(at: tests[0].path)?.facts.types ?? []
    if tests.count > 1, let slot = types.firstIndex(where: { $0.name == tests[0].function.owner }) {
      owner = .testType(tests[0].path, slot: slot)
    }
    let name = image.identifier == "1" ? image.testName : image.name
    claim.links.append(Link(image, to: owner, variant: Variants.joined(folder.qualifier, name)))
  }
}
