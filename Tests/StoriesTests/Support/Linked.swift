import Basics
import SwiftScan

@testable import SourceModel
@testable import StoryIndex

/// A workspace in memory, written as for `Fixture`, and linked with no disk and no server.
struct Linked: StoryEvidence {
  let facts = WorkspaceFacts()
  let index: StoryIndex
  private var texts: [WorkspacePath: [UInt8]] = [:]

  init(_ files: String, patterns: [String] = []) throws {
    facts.environment.settings.patterns = try patterns.map { try SnapshotPattern($0, variants: []) }
    let extractor = Extractor(facts.environment.settings, unit: .utf16)
    for section in ("\n" + files).components(separatedBy: "\n//- ").dropFirst() {
      let (pattern, text) = section.cut(atFirst: "\n") ?? (section, "")
      for path in expandingBraces(pattern).map({ WorkspacePath($0) }) {
        let bytes = Array((text + "\n").utf8)
        texts[path] = bytes
        if path.text.hasSuffix(".swift") {
          facts.setSource(extractor.facts(of: bytes, skimming: true) { Outline(TokenizedText(bytes)) }, at: path)
        }
        if path.text.hasSuffix(".swift") || path.text.hasSuffix(".m") { facts.sourcePaths.insert(path) }
        if path.text.hasSuffix(".png") || path.text.hasSuffix(".heic") { facts.images.insert(path) }
        if path.text.hasSuffix(".prefire.yml") {
          facts.environment.prefireConfigurations[path] = PrefireConfiguration(bytes)
        }
        if path.fileName == "Package.swift" { facts.environment.packageFolders.insert(path.parentFolder) }
        if path.text.hasSuffix(".pbxproj") { facts.environment.projectFolders.insert(path.parentFolder.parentFolder) }
      }
    }
    index = StoryIndex(facts)
  }

  /// For each image's file name: its stories' titles, with `*` after a dynamic one, or what else became of it.
  var owners: [String: String] {
    Dictionary(facts.images.paths.map { ($0.fileName, fate(of: $0)) }) {
      [$0, $1].sorted().uniqued().joined(separator: "; ")
    }
  }

  private func fate(of image: WorkspacePath) -> String {
    if index.orphanReason(of: image) != nil { return "orphan" }
    if index.disabledReason(of: image) != nil { return "disabled" }
    let titles = index.stories(showing: image).map { $0.title + ($0.isDynamic ? "*" : "") }
    return titles.joined(separator: ", ").nonEmpty ?? "unknown"
  }

  func story(_ title: String) -> Story? { index.stories.first { $0.title == title } }

  func variants(_ title: String) -> [String] { story(title)?.snapshots.map(\.variant) ?? [] }

  func labels(_ title: String) -> [String] { story(title)?.snapshots.map(\.label) ?? [] }

  func snippet(_ title: String) -> String? {
    guard let story = story(title), let source = facts.sources[story.path] else { return nil }
    return story.place(in: source)?.snippet(in: TokenizedText(texts[story.path] ?? []))
  }

  var findings: [Finding] { Finding.reported(StoryChecker(index).findings(evidence: self), in: facts) }

  func skippedTests() -> SkippedTests {
    let plans = texts.filter { !$0.key.text.hasSuffix(".swift") || SkippedTests.isManifest($0.key) }
    return SkippedTests(merging: plans.values.map(SkippedTests.init))
  }

  func fileNames(in folder: WorkspacePath) -> [String] {
    texts.keys.filter { $0.parentFolder == folder }.map(\.fileName)
  }

  /// `code File.swift:line`, or `code image.png`.
  var problems: [String] {
    findings.map {
      "\($0.code.rawValue) \($0.path.fileName)"
        + ($0.path.text.hasSuffix(".swift") ? ":\($0.range.start.line + 1)" : "")
    }
  }

  /// The file that each `snapshot-missing` asks for.
  var missingFiles: [String] {
    findings.filter { $0.code == .snapshotMissing }.compactMap {
      $0.message.cut(atFirst: "`")?.after.cut(atFirst: "`")?.before
    }
  }

  /// Each view with the titles of the stories that show it, and how often it is used.
  var views: [String: (stories: [String], uses: Int)] {
    let analysis = MemoryWorkspace(files: texts).analysis
    let views = analysis.viewIndex
    return Dictionary(
      views.views.map { ($0.name, (views.stories(showing: $0).map(\.title), analysis.usages.count(of: $0))) }
    ) {
      first, _ in first
    }
  }

  var shown: [String: [String]] { views.mapValues(\.stories) }
}

/// `a{1,2}` gives `a1` and `a2`.
func expandingBraces(_ pattern: String) -> [String] {
  guard let (before, rest) = pattern.cut(atFirst: "{"), let (choices, after) = rest.cut(atFirst: "}") else {
    return [pattern]
  }
  return choices.components(separatedBy: ",").flatMap { expandingBraces(before + $0 + after) }
}

/// `Tests/TagTests.swift` with an XCTest class around `body`, which starts on line 3.
func tagTests(_ body: String) -> String {
  "//- Tests/TagTests.swift\nimport SnapshotTesting\nclass TagTests: XCTestCase {\n\(body)\n}\n"
}

let tagSnapshots = "//- Tests/__Snapshots__/TagTests"

/// A test that calls the library itself.
func plainTest(_ name: String, _ view: String = "Tag()") -> String {
  "func \(name)() { assertSnapshot(of: \(view), as: .image) }"
}
