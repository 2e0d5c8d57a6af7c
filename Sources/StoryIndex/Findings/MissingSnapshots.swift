import Basics
import SourceModel

/// Finds the images that a convention expects, and the variants that a story's siblings have.
struct MissingSnapshots {
  private struct Report: Hashable {
    let owner: Owner
    let test: TestID?
    let convention: ConventionName
  }

  private let index: StoryIndex
  private let reporter: StoryReporter
  /// Stories that their tool passes over, which is reported instead.
  private let excused: Set<StoryID>

  init(_ index: StoryIndex, _ reporter: StoryReporter, excused: Set<StoryID>) {
    self.index = index
    self.reporter = reporter
    self.excused = excused
  }

  private var stories: StoryList { index.lookups.stories }

  func findings(evidence: some StoryEvidence) -> [Finding] {
    let expectsOfTests = index.claims.contains { $0.expected.contains { $0.writer != nil } }
    let skipped = expectsOfTests ? evidence.skippedTests() : SkippedTests(merging: [])
    var findings: [Finding] = []
    var reported: Set<Report> = []
    for claim in index.claims where !index.lookups.facts.omissions.mayHoldImages(of: claim) {
      var unmet = unmet(in: claim).filter { $0.writer.map { skipped.contains(index.lookups.tests[$0]) } != true }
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
      findings += missingVariants(in: claim)
    }
    return findings
  }

  func unmet(in claim: Claim) -> [Expectation] {
    guard !claim.expected.isEmpty else { return [] }
    let linked = Set(claim.links.map(\.owner))
    // A branch for another platform is not recorded on this one.
    let recordedConditions = Set(linked.compactMap(\.story).flatMap { stories[$0].conditions } + ["DEBUG"])
    return claim.expected.filter { expectation in
      guard let id = expectation.owner.story else { return !linked.contains(expectation.owner) }
      guard !excused.contains(id), !stories[id].isDynamic else { return false }
      // The linker has dropped those of a test whose very file exists.
      if expectation.test != nil { return true }
      return !linked.contains(expectation.owner) && recordedConditions.isSuperset(of: stories[id].conditions)
    }
  }

  private func finding(on owner: Owner, lacking absent: [Expectation], in claim: Claim) -> Finding? {
    let files = absent.compactMap(\.fileName).uniqued().map { "`\($0)`" }
    let what = files.isEmpty ? "no snapshot" : "no snapshot \(files.joined(separator: ", "))"
    let problem = "has \(what) in \(claim.folder.text.nonEmpty ?? "the root")."
    let found: Finding
    switch owner {
    case .story(let id):
      found = reporter.finding(.snapshotMissing, on: stories[id], problem + " Run its snapshot test to record it.")
    case .test(let id):
      found = reporter.finding(.snapshotMissing, on: index.lookups.tests[id], problem + " Run it to record one.")
    case .dynamicTest, .testType:
      return nil
    }
    // Each file is a fault. They are only counted, since their names may hold a line, a number or a source's name.
    return found.about(each: repeatElement(found.subjects, count: max(files.count, 1)).flatMap { $0 })
  }

  private func missingVariants(in claim: Claim) -> [Finding] {
    var groups: [VariantGroup: [StoryID: Set<String>]] = [:]
    for link in claim.links {
      guard let group = link.group, let id = link.owner.story, !stories[id].isDynamic else { continue }
      groups[group, default: [:]][id, default: []].insert(link.variant)
    }
    return groups.flatMap { group, variants in
      guard claim.requiredVariants.isEmpty else {
        return variants.compactMap {
          finding(on: $0, with: $1, needing: claim.requiredVariants, "the settings ask for")
        }
      }
      var users: [String: Int] = [:]
      for variant in variants.values.joined() { users[variant, default: 0] += 1 }
      let ofAllButOne = Variants.sorted(users.filter { $0.value == variants.count - 1 }.keys)
      var folder = claim.folder
      if case .folder(let path) = group { folder = path }
      return variants.compactMap { id, own in
        // A story with a variant of its own is recorded in another way than its siblings.
        guard own.allSatisfy({ users[$0, default: 0] > 1 }) else { return nil }
        return finding(on: id, with: own, needing: ofAllButOne, "the other stories in \(folder) have")
      }
    }
  }

  private func finding(on id: StoryID, with own: Set<String>, needing wanted: [String], _ why: String) -> Finding? {
    let lacking = wanted.filter { !own.contains($0) }
    guard !lacking.isEmpty else { return nil }
    let names = lacking.map { "`\($0)`" }.joined(separator: ", ")
    let message = "lacks the \(lacking.count == 1 ? "variant" : "variants") \(names), which \(why). Record it again."
    let subjects = lacking.map { "\(stories[id].subjectOfFindings)/\($0)" }
    return reporter.finding(.snapshotMissing, on: stories[id], message).about(each: subjects)
  }
}
