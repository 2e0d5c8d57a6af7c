import Basics
import SourceModel

/// What a check needs beyond the index. Each is asked for only when a finding depends on it.
package protocol StoryEvidence {
  func skippedTests() -> SkippedTests
  /// The names of all files in a folder, images or not.
  func fileNames(in folder: WorkspacePath) -> [String]
}

/// Finds what is wrong with stories and their snapshots, without opening an image.
package struct StoryChecker {
  private let index: StoryIndex
  private let reporter: StoryReporter

  package init(_ index: StoryIndex) {
    self.index = index
    reporter = StoryReporter(facts: index.facts)
  }

  package func findings(evidence: some StoryEvidence) -> [Finding] {
    uncachedFindings(evidence: evidence) + index.suspects.withOnlyDeadImages.all.flatMap(\.verdicts)
  }

  /// The findings on images that are orphans, stale or switched off.
  package var verdicts: [Finding] { index.problems.flatMap(\.verdicts) }

  /// Excludes the cached findings on dead images.
  package func uncachedFindings(evidence: some StoryEvidence) -> [Finding] {
    let problems = index.suspects.storyProblems
    let skipped = index.suspects.skippedByNativeBook + problems.flatMap(\.claim.skipped)
    let colliding = Set(problems.flatMap(\.claim.collisions).flatMap(\.stories))
    var findings = index.suspects.duplicates.findings(by: reporter, colliding: colliding)
    findings += MissingSnapshots(in: problems, reporter, excused: Set(skipped.map(\.story))).findings(
      evidence: evidence)
    findings += skipped.map { reporter.finding(.storySkipped, on: $0.story, "is never shown or tested. \($0.reason).") }
    for problem in problems { findings += problem.claim.collisions.flatMap(report) + problem.verdicts }
    return findings
  }

  private func report(_ collision: Claim.Collision) -> [Finding] {
    let stories = collision.stories
    let ofTests = collision.tests.compactMap { test in
      collision.tests.first { $0 != test }.map { other in
        reporter.finding(
          .snapshotCollision, on: test, "and \(other.fullName) \(collision.problem). Rename one of them.")
      }
    }
    return ofTests
      + stories.compactMap { story in
        let others = stories.filter { $0 != story }
        guard let other = others.first else { return nil }
        let rival = "\(other.title) (\(reporter.place(of: other)))"
        let message = "and \(rival) \(collision.problem). Rename one of them."
        return reporter.finding(.snapshotCollision, on: story, message, others: others)
      }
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
    let range = facts.place(of: test)?.selection ?? .fileStart
    return Finding(code, path: test.path, range: range, "\(test.fullName) \(message)").about(test.function.name)
  }

  func place(of story: Story) -> String { "\(story.path):\(selection(of: story).start.line + 1)" }

  private func selection(of story: Story) -> TextRange {
    facts.place(of: story)?.selection ?? .fileStart
  }
}
