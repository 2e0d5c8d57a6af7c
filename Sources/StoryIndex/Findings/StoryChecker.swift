import Basics
import SourceModel

/// What a check needs beyond the index. Each is asked for only when a finding depends on it.
package protocol StoryEvidence {
  func header(ofImage path: WorkspacePath) -> ImageHeader
  func skippedTests() -> SkippedTests
  /// The names of all files in a folder, images or not.
  func fileNames(in folder: WorkspacePath) -> [String]
}

/// Finds what is wrong with stories and their snapshots.
package struct StoryChecker {
  private let index: StoryIndex
  private let facts: WorkspaceFacts
  private let reporter: StoryReporter

  package init(_ index: StoryIndex, _ facts: WorkspaceFacts) {
    self.index = index
    self.facts = facts
    reporter = StoryReporter(facts: facts)
  }

  /// By default, renames are told by the images alone.
  package func findings(evidence: some StoryEvidence, renames: PastRenames? = nil) -> [Finding] {
    (renames ?? PastRenames(in: index)).explaining(plainFindings(evidence: evidence))
  }

  /// The findings on images that are orphans, stale or switched off.
  package var verdicts: [Finding] { index.claims.flatMap(verdicts(of:)) }

  func plainFindings(evidence: some StoryEvidence) -> [Finding] {
    let skipped = skippedByNativeBook() + index.claims.flatMap(\.skipped)
    var findings = DuplicateStories(index, reporter).findings()
    findings += MissingSnapshots(index, reporter, excused: Set(skipped.map(\.story))).findings(
      evidence: evidence)
    findings += skipped.map { skip in
      reporter.finding(.storySkipped, on: declared[skip.story], "is never shown or tested. \(skip.reason).")
    }
    for claim in index.claims { findings += claim.collisions.flatMap(report) + verdicts(of: claim) }
    for image in index.linkedImages {
      guard case .corrupt(let cause) = evidence.header(ofImage: image) else { continue }
      let message = "This snapshot cannot be read: \(cause). Restore it or record it again."
      findings.append(Finding(.snapshotCorrupt, path: image, message))
    }
    return findings
  }

  private var declared: StoryList { index.lookups.stories }

  private func verdicts(of claim: Claim) -> [Finding] {
    let orphans = claim.orphans.map { verdict in
      let message = "No story owns this image: \(verdict.reason). Delete it, or rename it if its story was renamed."
      return Finding(.snapshotOrphan, path: verdict.image.path, message)
    }
    let disabled = claim.disabled.map { verdict in
      let message = "This image's test is switched off: \(verdict.reason). Switch it on again, or delete both."
      return Finding(.snapshotDisabled, path: verdict.image.path, message)
    }
    return orphans + disabled + claim.stale.map { Finding(.snapshotStale, path: $0.image.path, $0.reason) }
  }

  private func report(_ collision: Claim.Collision) -> [Finding] {
    let stories = collision.stories.map { declared[$0] }
    return stories.compactMap { story in
      let others = stories.filter { $0 != story }
      guard let other = others.first else { return nil }
      let rival = "\(other.title) (\(reporter.place(of: other)))"
      let message = "and \(rival) both write `\(collision.fileName)`, so one overwrites the other. Rename one of them."
      return reporter.finding(.snapshotCollision, on: story, message, others: others)
    }
  }

  private func skippedByNativeBook() -> [Claim.Skip] {
    let generatedCallers = GeneratedCallers(index.lookups)
    let reflected = index.lookups.sources.flatMap(\.facts.linkable.reflectedTypes)
    let types = Dictionary(reflected.map { ($0.name, $0) }) { first, _ in first }
    return declared.all.compactMap { story in
      guard let function = story.function, function.prefix == "story_", let type = story.owner.flatMap({ types[$0] })
      else { return nil }
      if generatedCallers.call(story) { return nil }
      return Self.reasonToSkip(function, in: type).map { Claim.Skip(story: story.number, reason: $0) }
    }
  }

  private static func reasonToSkip(_ function: StoryFunction, in type: ReflectedType) -> String? {
    if !function.isStatic { return "NativeBook finds only type methods; add `static` to `\(function.name)`" }
    if !function.isVisibleToObjectiveC, !type.exposesAllMembers {
      return "NativeBook finds only methods that Objective-C can see; add `@objc` to `\(function.name)`"
    }
    return function.hasParameters ? "NativeBook calls it without arguments; remove the parameters" : nil
  }
}

extension Story {
  /// Its component may be the name of its file, and the number of an unnamed one shifts, so neither is part of this.
  var subjectOfFindings: String { candidate.name.text ?? "" }
}

/// Puts findings on stories.
struct StoryReporter {
  private static let mostRelated = 8

  let facts: WorkspaceFacts

  /// `message` follows the story's title.
  func finding(_ code: Finding.Code, on story: Story, _ message: String, others: [Story] = []) -> Finding {
    var finding = Finding(code, path: story.path, range: selection(of: story), "\(story.title) \(message)")
    finding.related = others.prefix(Self.mostRelated).map { other in
      Finding.Related(path: other.path, range: selection(of: other), message: "the other story, \(other.title)")
    }
    return finding.about(story.subjectOfFindings)
  }

  /// A test that has no image is no story, and goes by its own name.
  func finding(_ code: Finding.Code, on test: Test, _ message: String) -> Finding {
    let place = facts.sources[test.path]?.places.testFunctions[safe: test.id.slot]
    return Finding(code, path: test.path, range: place?.selection ?? .fileStart, "\(test.fullName) \(message)").about(
      test.function.name)
  }

  func place(of story: Story) -> String { "\(story.path):\(selection(of: story).start.line + 1)" }

  private func selection(of story: Story) -> TextRange {
    facts.sources[story.path].flatMap(story.place)?.selection ?? .fileStart
  }
}
