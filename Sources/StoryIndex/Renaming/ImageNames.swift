import Basics
import SourceModel

/// Says what the images of a story or a test are called after it is renamed, by each convention's own rules.
///
/// `old` and `new` link the sources before and after. No answer here is trusted until a linking confirms it.
final class ImageNames {
  private struct OwnLink {
    let link: Link
    let source: HomeClaim
  }

  private let old: StoryIndex
  private let prefire: PrefireRespelling
  private lazy var linksByStory = old.links.claims.all.sorted(by: HomeClaim.precedes).flatMap { source in
    source.claim.links.map { OwnLink(link: $0, source: source) }
  }.grouped(by: \.link.owner.story)
  private lazy var recordingsByTest = groupRecordingsByTest()

  init(old: StoryIndex, new: StoryIndex) {
    self.old = old
    prefire = PrefireRespelling(old: old.lookups, new: new.lookups)
  }

  /// A test's own code decides whether a story's name is in its images' names. `followsTests` supposes that it is.
  func moves(from story: Story, to renamed: Story, followsTests: Bool) -> [ChangeSet.Move] {
    linksByStory[story, default: []].compactMap { own in
      let image = own.link.image
      let claim = own.source.claim
      let path: WorkspacePath?
      switch claim.convention {
      case .prefire:
        path = prefire.stem(of: image, from: story, to: renamed).map(image.withStem)
      case .playbook:
        path = image.withStem(Sanitizer.playbook(renamed.name))
      case .emerge:
        path = Self.emergeStem(of: image, from: story, to: renamed).map(image.withStem)
      case .pattern:
        path = PatternRespelling(claim, old.lookups).path(of: image, from: story, to: renamed)
      case .snapshotTestCase where own.link.hints.test == nil:
        path = Self.nativeBookStem(of: image, from: story, to: renamed).map(image.withStem)
      default:
        path = followsTests ? testStem(of: own.link, from: story, to: renamed).map(image.withStem) : nil
      }
      return path.flatMap(image.move)
    }
  }

  /// All that the test records, whichever stories they show.
  func moves(from test: Test, to renamed: Test) -> [ChangeSet.Move] {
    let spellings = Array(zip(test.function.spellings, renamed.function.spellings))
    let named = recordingsByTest[test, default: []].filter { !test.function.spellsOutName(of: $0) }
    return named.map(\.image).compactMap { image in
      if let stem = image.stem.replacingFirstWord(among: spellings) { return image.move(to: image.withStem(stem)) }
      // Some teams give each test a folder.
      return image.path.ancestors.lazy.compactMap { folder -> ChangeSet.Move? in
        guard let name = folder.fileName.replacingFirstWord(among: spellings),
          let rest = image.path.relative(to: folder)
        else { return nil }
        return image.move(to: folder.parentFolder.appendingPath(name).appendingPath(rest))
      }.first
    }
  }

  private func groupRecordingsByTest() -> [Test: [Recording]] {
    var recordings: [Test: [Recording]] = [:]
    for folder in old.lookups.folders.all {
      for recording in old.lookups.testFolders.recordings(in: folder.path)?.all ?? [] {
        for test in recording.tests { recordings[test, default: []].append(recording) }
      }
    }
    return recordings
  }

  // MARK: The conventions

  private static func nativeBookStem(of image: Image, from story: Story, to renamed: Story) -> String? {
    func starts(_ story: Story) -> [String] {
      let names =
        [story.function?.runtimeName ?? story.name, story.name].map(Sanitizer.snapshotTestCase) + [story.name]
      return names.map { "test_\($0)__" }
    }

    for (start, newStart) in zip(starts(story), starts(renamed)) {
      if let rest = image.stem.withoutDiskPrefix(start) { return newStart + rest }
    }
    return nil
  }

  /// The name ends in the story's own, or for an unnamed one in its line or its index.
  private static func emergeStem(of image: Image, from story: Story, to renamed: Story) -> String? {
    let ending = story.candidate.name.literal.map { "_" + Sanitizer.emerge($0) } ?? "_"
    return image.stem.cut(atLast: ending).map { $0.before + "_" + Sanitizer.emerge(renamed.name) }
  }

  /// The story's name can only stand after the test's.
  private func testStem(of link: Link, from story: Story, to renamed: Story) -> String? {
    let image = link.image
    guard let (testName, identifier) = image.stem.cut(atFirst: ".") else {
      let spellings = [(Sanitizer.snapshotTestCase(story.name), Sanitizer.snapshotTestCase(renamed.name))]
      return image.stem.replacingFirstWord(among: spellings)
    }
    let newName = Sanitizer.snapshotTesting(renamed.name)
    if story.candidate.name == .none {
      let qualifier = old.lookups.testFolders[image.path.parentFolder]?.qualifier ?? ""
      let variant = link.variant == Variants.plain ? "" : link.variant.withoutPrefix(qualifier + "-") ?? link.variant
      return testName + "." + Variants.joined(newName, variant == qualifier ? "" : variant)
    }
    let spellings = [(Sanitizer.snapshotTesting(story.name), newName)]
    return identifier.replacingFirstWord(among: spellings).map { testName + "." + $0 }
  }
}

extension TestFunction {
  /// Whether the image is named by a text in the test, which a rename leaves as it is.
  fileprivate func spellsOutName(of recording: Recording) -> Bool {
    let written = Sanitizer.words(recording.image.testName)
    let isLiteral = assertions.contains { assertion in
      guard case .literal(let text) = assertion.testName else { return false }
      return Sanitizer.words(text) == written
    }
    guard !isLiteral, recording.basis == .givenName else { return isLiteral }
    return givenNames.contains { !$0.start.isEmpty && written.hasPrefix(Sanitizer.words($0.start)) }
  }

  /// The forms that libraries and helpers give to its name, the longest first.
  var spellings: [String] {
    let bare = role == .xcTest ? String((name.withoutPrefix("test") ?? name).drop { $0 == "_" }) : name
    return [
      name + (selectorSuffix ?? ""), signature, Sanitizer.snapshotTesting(signature), Sanitizer.snapshotTestCase(name),
      name, bare, bare.firstLowercased,
    ]
  }
}

extension Image {
  func withStem(_ newStem: String) -> WorkspacePath {
    path.parentFolder.appendingPath(newStem + path.fileName.dropFirst(stem.count))
  }

  /// Nil if it is there already.
  func move(to destination: WorkspacePath) -> ChangeSet.Move? {
    destination == path ? nil : ChangeSet.Move(from: path, to: destination)
  }
}

extension String {
  /// Cuts this around each place where `word` stands with no letter or digit beside it.
  func cuts(aroundWord word: String) -> [(before: String, after: String)] {
    let bytes = Array(utf8)
    let length = word.utf8.count
    func isInWord(_ offset: Int) -> Bool {
      bytes[safe: offset].map { $0.isLetter || $0.isDigit || !$0.isASCII } ?? false
    }

    guard length > 0 else { return [] }
    return bytes.indices.compactMap { start in
      guard bytes[start...].starts(with: word.utf8), !isInWord(start - 1), !isInWord(start + length) else { return nil }
      return (String(utf8: bytes[..<start]), String(utf8: bytes[(start + length)...]))
    }
  }

  /// Of the pairs of old and new spellings, the first whose old one occurs is used.
  fileprivate func replacingFirstWord(among spellings: [(String, String)]) -> String? {
    for (word, replacement) in spellings {
      if let cut = cuts(aroundWord: word).first { return cut.before + replacement + cut.after }
      // A disk may have kept the name in another case or Unicode form.
      guard let rest = withoutDiskPrefix(word), !word.isEmpty else { continue }
      if rest.unicodeScalars.first.map(Sanitizer.isLetterOrDigit) != true { return replacement + rest }
    }
    return nil
  }
}
