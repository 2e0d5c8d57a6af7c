import Basics
import SourceModel

/// Finds the images that a convention expects, and the variants that a story's siblings have.
struct MissingSnapshots {
  private struct Report: Hashable {
    let owner: Owner
    let test: Test?
    let convention: ConventionName
  }

  private let problems: [ClaimProblems]
  private let reporter: StoryReporter
  /// Stories that their tool passes over, which is reported instead.
  private let excused: Set<Story>

  init(in problems: [ClaimProblems], _ reporter: StoryReporter, excused: Set<Story>) {
    self.problems = problems
    self.reporter = reporter
    self.excused = excused
  }

  func findings(evidence: some StoryEvidence) -> [Finding] {
    let expectsOfTests = problems.contains { $0.claim.expected.contains { $0.writer != nil } }
    let skipped = expectsOfTests ? evidence.skippedTests() : SkippedTests(merging: [])
    var findings: [Finding] = []
    var reported: Set<Report> = []
    for problem in problems where !reporter.facts.environment.omissions.mayHoldImages(of: problem.claim) {
      let claim = problem.claim
      var unmet = claim.expected.filter { expectation in
        expectation.owner.story.map(excused.contains) != true && expectation.writer.map(skipped.contains) != true
      }
      if unmet.contains(where: { $0.owner.story == nil }) {
        // A helper may record text for one test and a picture for the next.
        let written = Set(evidence.fileNames(in: claim.folder).map(\.fileStem.diskKey))
        unmet.removeAll { $0.owner.story == nil && $0.fileName.map { written.contains($0.fileStem.diskKey) } == true }
      }
      for (owner, absent) in Dictionary(grouping: unmet, by: \.owner) {
        // Where folders stand in for each other, one finding tells all.
        let isNew = reported.insert(Report(owner: owner, test: absent.first?.test, convention: claim.convention))
          .inserted
        guard isNew || !claim.yieldsToOtherFolders else { continue }
        findings += [finding(on: owner, lacking: absent, in: claim)].compactMap { $0 }
      }
      findings += problem.lackingVariants.map(finding(on:))
    }
    return findings
  }

  private func finding(on owner: Owner, lacking absent: [Expectation], in claim: Claim) -> Finding? {
    let files = absent.compactMap(\.fileName).uniqued().map { "`\($0)`" }
    let what = files.isEmpty ? "no snapshot" : "no snapshot \(files.joined(separator: ", "))"
    let problem = "has \(what) in \(claim.folder.text.nonEmpty ?? "the root")."
    let found: Finding
    switch owner {
    case .story(let story):
      found = reporter.finding(.snapshotMissing, on: story, problem + " Run its snapshot test to record it.")
    case .test(let test):
      found = reporter.finding(.snapshotMissing, on: test, problem + " Run it to record one.")
    case .dynamicTest, .testType:
      return nil
    }
    // Each file is a problem. They are only counted, since their names may hold a line, a number or a source's name.
    return found.about(each: repeatElement(found.subjects, count: max(files.count, 1)).flatMap { $0 })
  }

  private func finding(on lack: LackingVariants) -> Finding {
    let names = lack.variants.map { "`\($0)`" }.joined(separator: ", ")
    let noun = lack.variants.count == 1 ? "variant" : "variants"
    let message = "lacks the \(noun) \(names), which \(lack.reason). Record it again."
    let subjects = lack.variants.map { "\(lack.story.subjectOfFindings)/\($0)" }
    return reporter.finding(.snapshotMissing, on: lack.story, message).about(each: subjects)
  }
}
