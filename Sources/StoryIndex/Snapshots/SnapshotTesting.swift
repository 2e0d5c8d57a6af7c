import Basics

/// swift-snapshot-testing: `__Snapshots__/<test file>/<test>.<name or counter>.png`.
/// The name says nothing of the story, so the link goes through the test's body.
extension SnapshotLinker {
  private struct Test {
    let path: String
    let function: TestFunction
    /// The start of its images' names, unless an assertion gives another.
    let key: String
  }

  func snapshotTestingClaim(_ folder: String, _ images: [Image]) -> Claim? {
    guard folder.parentFolder.fileName == "__Snapshots__" else { return nil }
    let testFile = folder.parentFolder.parentFolder.appendingPath(folder.fileName + ".swift")
    let files = testFiles(writingTo: testFile)
    var tests: [String: [Test]] = [:]
    for (path, file) in files {
      for function in file.functions {
        let test = Test(path: path, function: function, key: Sanitizer.snapshotTesting(function.signature))
        let others = function.assertions.compactMap { $0.testName.map(Sanitizer.snapshotTesting) }
        for key in others.isEmpty ? [test.key] : ([test.key] + others).uniqued() {
          tests[key, default: []].append(test)
        }
      }
    }
    var byKey = images.grouped(by: \.test)
    var claim = Claim(.snapshotTesting, folder: folder)
    var family = ComponentFamily(self, hints: Set(files.flatMap(\.facts.words)))
    for (key, namesakes) in Array(tests).sorted(byBytesOf: { $0.key }) {
      let own = byKey.removeValue(forKey: key) ?? []
      for test in namesakes where test.function.isTest || !own.isEmpty {
        // Two classes of one file, or two `#if` branches, can share a test's name and so its images.
        link(test, key: key, own, isAlone: namesakes.count == 1, &claim, &family)
      }
    }
    let unexplained = family.adopt(
      byKey, near: testFile, hasTests: files.contains { $0.facts.functions.contains(where: \.isTest) })
    family.finish(&claim)

    guard !claim.links.isEmpty else { return nil }
    if family.isEstablished || !files.isEmpty && !files.contains(where: \.facts.computesTestNames) {
      let liveKeys = unexplained.isEmpty ? [] : Set(claim.links.map { $0.image.fileName.hasPrefix("test") })
      for (key, dead) in unexplained where liveKeys.contains(key.hasPrefix("test")) && !isFunctionSomewhere(key) {
        let fits = dead.filter {
          files.contains(where: \.facts.computesTestNames) || files.isEmpty ? family.fits($0) : true
        }
        claim.orphans += fits.map { ($0.path, "no test or provider is called `\(key)`") }
      }
    }
    return claim
  }

  /// The file that the folder is named after, and those nearby that extend its types.
  private func testFiles(writingTo testFile: String) -> [(path: String, facts: TestFacts)] {
    let owners = Set((facts.sources[testFile]?.linkable.tests.storyTypes ?? [:]).keys)
    let home = testFile.parentFolder
    return facts.sources.compactMap { path, file -> (path: String, facts: TestFacts)? in
      let tests = file.linkable.tests
      guard !tests.functions.isEmpty, path.isInside(home) else { return nil }
      // A file that calls the library itself writes to a folder of its own.
      let extends =
        tests.storyTypes.keys.contains(where: owners.contains)
        && tests.functions.allSatisfy { $0.assertions.allSatisfy { $0.names == [[.unknown]] } }
      return path == testFile || extends ? (path, tests) : nil
    }.sorted { $0.path.precedes($1.path) }
  }

  private func isFunctionSomewhere(_ key: String) -> Bool {
    let name = key.cut(atFirst: "-")?.before ?? key
    return facts.sources.values.contains {
      $0.linkable.tests.functions.contains { $0.name == name && (!$0.isTest || name != key) }
    }
  }

  private func link(
    _ test: Test, key: String, _ images: [Image], isAlone: Bool, _ claim: inout Claim, _ family: inout ComponentFamily
  ) {
    let subjects = test.function.references.map { (reference: $0, stories: stories(meantBy: $0, near: test.path)) }
      .filter { !$0.stories.isEmpty }
    guard let first = subjects.first else { return }
    let assertions = test.function.assertions.filter {
      $0.testName.map(Sanitizer.snapshotTesting) ?? test.key == key
    }
    if subjects.allSatisfy({ $0.stories.allSatisfy { stories[$0].kind == .configuration } }),
      first.reference.member != "previews"
    {
      return linkConfigurations(
        subjects.flatMap(\.stories).uniqued(), images, test: key,
        isAlone: isAlone && assertions.count <= 1 && !test.function.callsHelpers, &claim)
    }
    let plan = TestPlan(assertions, stories: stories) { assertion in
      assertion.subjects.map { stories(meantBy: $0, near: test.path) }.filter { !$0.isEmpty }.only ?? []
    }
    if facts.sources[test.path]?.linkable.isGenerated == true {
      for image in images { claim.link(image, to: first.stories, variant: image.identifier) }
      claim.expected += first.stories.map { Claim.Expectation(story: $0, example: "\(key).default") }
    } else if plan.isReadable {
      plan.link(
        images, test: key, ownsAll: isAlone && !test.function.callsHelpers,
        mustHaveRun: isAlone && !(test.function.mayNotRun && images.isEmpty), &claim)
    } else if Set(subjects.map(\.stories)).count == 1 {
      if ["_allPreviews", "self"].contains(first.reference.member) {
        family.add(first.stories, key: key, images, isExpected: !(test.function.mayNotRun && images.isEmpty))
      } else if assertions.count <= 1 || assertions.allSatisfy({ $0.subjects.contains(first.reference) }) {
        for image in images { claim.link(image, to: first.stories, variant: image.identifier.variantName, group: nil) }
      }
    }
  }
}

extension String {
  /// The counter's first value is no variant worth naming.
  var variantName: String { self == "1" ? "" : self }
}
