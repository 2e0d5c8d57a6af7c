import Basics

/// Leads from one test to the stories that its body renders. What it draws besides them is its own.
struct RenderedStories {
  private struct Subject {
    let reference: Reference
    let stories: [Story]
  }

  private let test: Test
  private let folder: TestFolder
  private let lookups: Lookups
  /// The start of its images' names: its own name, or a literal `testName:`.
  private let testName: String
  private let recordings: [Recording]
  /// The assertions that write under that name, to this folder.
  private let assertions: [Assertion]
  private let subjects: [Subject]
  /// No other test of the folder has its name.
  private let isAlone: Bool

  init(
    of test: Test, named testName: String, recordings: [Recording], isAlone: Bool, in folder: TestFolder,
    _ lookups: Lookups
  ) {
    self.test = test
    self.testName = testName
    self.recordings = recordings
    self.isAlone = isAlone
    self.folder = folder
    self.lookups = lookups
    subjects = test.function.references.compactMap { reference in
      let stories = lookups.stories(meantBy: reference, near: test.path)
      return stories.isEmpty ? nil : Subject(reference: reference, stories: stories)
    }
    let key = testName.diskKey
    let named = test.function.assertions.filter { $0.literalName?.diskKey ?? test.nameKey == key }
    // The library keeps a counter for each folder.
    let here = named.filter { $0.helper != nil || $0.choosesFolder != folder.isDefault }
    assertions = here.contains { $0.helper == nil } ? here : named
  }

  var rendersStories: Bool { !subjects.isEmpty }

  func add(to claim: inout Claim, family: inout ComponentFamily) {
    let followsLibrary = recordings.allSatisfy { !$0.identifier.isEmpty }
    if rendersConfigurations, followsLibrary {
      let ownsAll = isAlone && assertions.count <= 1 && test.function.otherHelpers.isEmpty
      DoorDashImages(subjects.flatMap(\.stories).uniqued(), test: test, testName: testName, folder: folder)
        .link(recordings, ownsAll: ownsAll, to: &claim)
    } else if let subject = subjects.first, lookups.tests.file(at: test.path)?.isGenerated == true {
      for recording in recordings { link(recording, to: subject.stories, group: .folder(folder.path), &claim) }
      for story in subject.stories { claim.expect(story, fileName: "\(testName).default.png") }
    } else if followsLibrary, let plan {
      follow(plan, &claim)
    } else if let subject = onlySubject, ["_allPreviews", "self"].contains(subject.reference.member), followsLibrary {
      family.add(subject.stories, key: testName, recordings.map(\.image), test: test, isExpected: mustHaveRun)
    } else {
      let stories = onlySubject.flatMap { isAllThatIsDrawn($0) ? $0.stories : nil } ?? []
      for recording in recordings { link(recording, to: stories, group: nil, &claim) }
    }
  }

  private var rendersConfigurations: Bool {
    guard let first = subjects.first, first.reference.member != "previews" else { return false }
    return subjects.allSatisfy { $0.stories.allSatisfy { $0.kind == .configuration } }
  }

  private var onlySubject: Subject? { Set(subjects.map(\.stories)).count == 1 ? subjects.first : nil }

  private func isAllThatIsDrawn(_ subject: Subject) -> Bool {
    let drawing = assertions.filter { $0.helper?.speaksOfImages ?? true }
    return drawing.count <= 1 || drawing.allSatisfy { $0.subjects.contains(subject.reference) }
      || recordings.allSatisfy(\.identifier.isEmpty)
  }

  private var mustHaveRun: Bool { !test.function.mayNotRun || !recordings.isEmpty }

  private var plan: TestPlan? {
    let numbers = Set(recordings.compactMap(\.identifier.asNumber))
    return TestPlan(assertions, numberedImages: numbers.count) { assertion in
      let drawn = assertion.subjects.map { lookups.stories(meantBy: $0, near: test.path) }.filter { !$0.isEmpty }
      return drawn.only ?? []
    }
  }

  /// With no stories, the image is the test's own.
  private func link(_ recording: Recording, to stories: [Story], group: VariantGroup?, _ claim: inout Claim) {
    let hints = LabelHints(test: test)
    guard !stories.isEmpty else { return linkToTest(recording, hints: hints, &claim) }
    // In a class's folder, a story's variant is all that follows the method's name, whatever the levels.
    let afterMethod = folder.typeName == nil ? nil : recording.image.name.withoutPrefix(test.function.name + "_")
    let levels = folder.typeName == nil ? folder.qualifier : ""
    let variant = Variants.joined(levels, afterMethod ?? recording.variant)
    claim.link(recording.image, to: stories, variant: variant, group: group, hints: hints)
  }

  private func linkToTest(_ recording: Recording, hints: LabelHints, _ claim: inout Claim) {
    let variant = Variants.joined(folder.qualifier, recording.variant)
    claim.links.append(Link(recording.image, to: .test(test), variant: variant, hints: hints))
  }

  // MARK: Following a plan

  /// One way to read an image's name: the entry that writes it, and what follows its story's own name.
  private struct Reading {
    let entry: TestPlan.Entry
    let afterStoryName: String?

    init(_ entry: TestPlan.Entry, identifier: String) {
      self.entry = entry
      let storyName = entry.stories.only?.candidate.name.literal.map(Sanitizer.snapshotTesting)
      afterStoryName = storyName.flatMap { (identifier + "-").withoutDiskPrefix($0 + "-") }.map {
        String($0.dropLast())
      }
    }

    /// A computed part also fits the rest of a longer name: `soon-dark`, after the story `Sold out soon` is gone.
    var openVariant: String? { entry.name.exact == nil ? afterStoryName : nil }
  }

  private func follow(_ plan: TestPlan, _ claim: inout Claim) {
    let readings = recordings.map { recording in
      plan.entries(writing: recording.identifier).map { Reading($0, identifier: recording.identifier) }
    }
    let sightings = readings.joined().compactMap { reading in
      reading.afterStoryName.map { Variants.Sighting(variant: $0, story: reading.entry.stories.first) }
    }
    let variants = Variants(sightings)
    let drawsStories = plan.entries.contains { !$0.stories.isEmpty }
    let highestNumber = exceededNumber
    for (recording, own) in zip(recordings, readings) {
      if let highestNumber, recording.identifier.asNumber ?? 0 > highestNumber {
        claim.addOrphan(recording.image, because: "`\(testName)` numbers only \(counted(highestNumber, "image"))")
        continue
      }
      for reading in own where reading.openVariant.map(variants.contains) ?? true { link(recording, reading, &claim) }
      guard own.isEmpty else { continue }
      if drawsStories, plan.isComplete, isAlone, !test.function.callsHelpers,
        !lookups.tests.hasHiddenAssertions(test.function)
      {
        claim.addOrphan(recording.image, because: "no assertion of `\(testName)` writes this name any more")
      } else if !drawsStories || test.function.callsHelpers {
        linkToTest(recording, hints: LabelHints(test: test), &claim)
      }
    }
    if plan.isComplete, isAlone, mustHaveRun { expect(plan, &claim) }
    for rivals in plan.rivals {
      claim.addCollision(of: rivals.compactMap(\.stories.first), fileName: "\(testName).\(rivals[0].name.start).png")
    }
  }

  /// The last number that the library's counter reaches under this name, if an image has a higher one and nothing else
  /// can advance the counter.
  private var exceededNumber: Int? {
    let function = test.function
    guard isAlone, recordings.count > 1, function.namesImagesPlainly, let total = numberCount,
      recordings.contains(where: { $0.identifier.asNumber ?? 0 > max(total, 1) }),
      recordings.allSatisfy(\.decoration.isEmpty), !lookups.tests.shadowsLibrary,
      !lookups.tests.hasHiddenAssertions(function), lookups.tests.files(calling: function.name).isEmpty,
      function.owner.map({ lookups.tests.files(inheritingFrom: $0).isEmpty }) ?? true
    else { return nil }
    let neighbours = lookups.testFolders.recordings(in: folder.path)?.names.all ?? []
    let hasComputedName = neighbours.contains { $0.function.assertions.contains { $0.testName == .computed } }
    return hasComputedName ? nil : total
  }

  /// How many numbers the assertions take, if their source tells.
  private var numberCount: Int? {
    var total = 0
    for assertion in assertions {
      // A name may be a number too.
      guard assertion.isCertain, assertion.outputs.allSatisfy({ $0.name == nil }) else { return nil }
      let previews = assertion.subjects.flatMap { lookups.stories(meantBy: $0, near: test.path) }
      let counts = assertion.isPerPreview ? previews.map(\.candidate.viewCount) : [1]
      guard !counts.isEmpty, !counts.contains(nil) else { return nil }
      total += assertion.outputs.count * counts.compactMap { $0 }.reduce(0, +)
    }
    return total
  }

  private func link(_ recording: Recording, _ reading: Reading, _ claim: inout Claim) {
    let entry = reading.entry
    let qualifier = Variants.joined(folder.qualifier, recording.decoration)
    var hints = LabelHints(test: test, words: entry.words)
    if !entry.words.isEmpty { hints.unnumberedVariant = qualifier }
    guard !entry.stories.isEmpty else { return linkToTest(recording, hints: hints, &claim) }
    let own = entry.variant ?? reading.afterStoryName ?? (recording.identifier == "1" ? "" : recording.identifier)
    if entry.stories[0].isDynamic, entry.variant != nil, entry.name.exact == nil {
      hints.suppliedName = recording.identifier.dropping("-" + own)
    }
    let group = reading.openVariant == nil ? nil : VariantGroup.test(test, assertion: entry.assertion)
    claim.link(recording.image, to: entry.stories, variant: Variants.joined(qualifier, own), group: group, hints: hints)
  }

  private func expect(_ plan: TestPlan, _ claim: inout Claim) {
    // Where a helper of the library's name decorates them, the files that will be looked for are not known.
    guard folder.isDefault, folder.name?.diskKey == test.path.stem.diskKey, recordings.allSatisfy(\.decoration.isEmpty),
      assertions.allSatisfy({ !$0.choosesFolder && !$0.choosesFile && $0.testName.isKnown })
    else { return }
    for entry in plan.entries {
      guard let fileExtension = entry.expectedExtension else { continue }
      let fileName = "\(testName).\(entry.name.description).\(fileExtension)"
      if let story = entry.stories.first {
        let isExact = entry.name.exact != nil
        claim.expected.append(
          Expectation(owner: .story(story), fileName: fileName, test: isExact ? test : nil))
      } else if recordings.isEmpty, !test.function.isForOtherPlatform, !lookups.tests.shadowsLibrary {
        claim.expected.append(Expectation(owner: .test(test), fileName: fileName))
      }
    }
  }
}

extension Assertion.TestName {
  fileprivate var isKnown: Bool { self != .computed && self != .decoratedFunction }
}
