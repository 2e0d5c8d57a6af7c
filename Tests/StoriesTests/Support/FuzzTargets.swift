import Basics
import Pictures
import ResultBundles
import StoryProtocol
import SwiftScan

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import StoryIndex
@testable import StoryWorkspace
@testable import Storyboards
@testable import Styles

// The fuzzer's targets lie among the tests, so that every build of those checks them.
// Each works in memory alone. A trap, a hang or a failed precondition is a fault.
private let target: @Sendable ([UInt8]) -> Void =
  switch System.environment("FUZZ_TARGET") {
  case "source": fuzzSource
  case "protocol": fuzzProtocol
  case "settings": fuzzSettings
  case "workspace": fuzzWorkspace
  case "picture": fuzzPicture
  case "bundle": fuzzBundle
  default: fuzzStoryboard
  }

private let extractor = Extractor(Settings(), unit: .utf16)

@_cdecl("LLVMFuzzerTestOneInput")
package func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  target(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

/// Lexes, relexes and extracts. Lines after a NUL are images to link.
private func fuzzSource(_ input: [UInt8]) {
  let bytes = Array(input.prefix { $0 != 0 })
  let text = TokenizedText(input)
  let cut = input.count / 2..<min(input.count, input.count / 2 + Int(input.last ?? 0) % 8)
  var edited = TokenizedText(Array(input[..<cut.lowerBound] + input[cut.upperBound...]))
  edited.replace(cut.lowerBound..<cut.lowerBound, with: Array(input[cut]))
  precondition(edited.tokens == text.tokens, "relexing differs from a full lex")

  _ = SkippedTests(input)
  let tests = extractor.unfilteredFacts(of: Outline(TokenizedText(bytes))).tests.facts
  if let skim = Skim(bytes), !skim.functions.contains("spec") {
    precondition(Set(skim.types).isSuperset(of: tests.types.map(\.name)), "a skim missed a type")
    precondition(Set(skim.functions).isSuperset(of: tests.functions.map(\.name)), "a skim missed a function")
    let helpers = tests.functions.filter { !$0.isTest && $0.name.hasPrefix("test") }
    precondition(Set(skim.functionsWithValues).isSuperset(of: helpers.map(\.name)), "a skim took a helper for a test")
  }
  var files: [WorkspacePath: [UInt8]] = ["T/A.swift": bytes, "T/Main.storyboard": []]
  for line in String(utf8: input.dropFirst(bytes.count + 1)).lines {
    let names = line.pieces("/").filter { $0 != "." && $0 != ".." }
    if isImageName(line) { files[WorkspacePath(names.joined(separator: "/"))] = input }
  }
  let workspace = MemoryWorkspace(files: files)
  _ = (workspace.answers(), workspace.analysis.index.folders)
  let directory = workspace.analysis.viewDirectory
  for entry in directory.entries.prefix(8) { _ = directory.guide(to: entry.type, within: Query(nil)) }
  guard let styles = workspace.analysis.styleIndex else { return }
  for use in styles.uses(in: "T/A.swift").prefix(8) { _ = styles.winners(for: use, in: "T/A.swift") }
}

/// The input as a raw stream, and then each of its lines as a message.
private func fuzzProtocol(_ input: [UInt8]) {
  let server = Server { message in
    precondition((try? JSON(parsing: message.body)) != nil, "the server sent something that is not JSON")
  }
  server.handle(
    .message(.request(id: 0, method: "initialize", params: ["initializationOptions": ["hoverImages": true]])))
  var raw = Inbox()
  var framedLines = Inbox()
  raw.add(input)
  for line in input.split(separator: UInt8(ascii: "\n")) { framedLines.add(framed(Array(line))) }
  while let event = framedLines.next() ?? raw.next() {
    // With no folder, no message can lead the server to the disk.
    if case .message(.notification("workspace/didChangeWorkspaceFolders", _)) = event { continue }
    server.handle(event)
  }
  server.handle(.timeHasPassed(until: System.now + 60_000))
}

private func fuzzWorkspace(_ input: [UInt8]) {
  let answers = MemoryWorkspace(archive: input).answers()
  precondition(answers.allSatisfy { !$0.holdsControlCode }, "an answer holds a control code")
}

/// The input is two PNGs, one after the other. Their checksums are fixed, or libpng would stop at the first.
private func fuzzPicture(_ input: [UInt8]) {
  let start = input.indices.dropFirst().first { input[$0...].starts(with: PNGFile.signature) } ?? 0
  let before = withFixedChecksums(Array(input[..<start]))
  let after = withFixedChecksums(Array(input[start...]))
  // Large pictures only take time.
  let mostPixels = 1 << 16
  guard [before, after].allSatisfy({ ((try? PNGFile($0))?.size.area ?? 0) <= mostPixels }) else { return }
  _ = try? Thumbnail(of: before, scale: 1) { $0.width / (1 + input.count % 7) }
  guard let pair = try? PNGPair(before: before, after: after, noise: 3) else { return }
  _ = (try? pair.mask(), pair.changesProfile)
  guard let shape = try? pair.differenceWithShape().shape else { return }
  let like = LikeChanges([shape, shape])
  precondition(like.kinds[0] == like.kinds[1] && !like.summary(of: like.kinds[0]).isEmpty, "a change is unlike itself")
}

/// The input is the object of one test, packed or not.
private func fuzzBundle(_ input: [UInt8]) {
  guard let object = try? BundleObject(parsing: unpacked(input, limit: 1 << 20)) else { return }
  _ = (TestRecord(object).failedSnapshots, ReportedTest(object["identifier"].text ?? ""))
}

private func withFixedChecksums(_ png: [UInt8]) -> [UInt8] {
  var fixed = PNGFile.signature
  var rest = png.dropFirst(fixed.count)
  while rest.count >= 8 {
    let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
    fixed += Drawing.chunk(String(utf8: rest.dropFirst(4).prefix(4)), Array(rest.dropFirst(8).prefix(length)))
    rest = rest.dropFirst(length + 12)
  }
  return fixed
}

private func fuzzSettings(_ input: [UInt8]) {
  let file = SettingsFile(chosen: nil, unit: .utf16) { _ in input }
  _ = (PrefireConfiguration(input), LockFile(input, at: "Package.resolved"), LockFile(input, at: "Podfile.lock"))
  _ = IgnoreRules(gitignore: input, folder: "", outer: nil).matches("a/b/c.swift", name: "c.swift", isFolder: false)
  guard let settings = file.settings else { return }
  _ = ScopeRules(settings)
  _ = Extractor(settings, unit: .utf8).facts(of: input) { Outline(TokenizedText(input)) }
  for pattern in settings.patterns { _ = pattern.captures(in: "Shots/Tag/Sold-out--dark@2x.png") }
}

/// Reads, checks and splits. What follows a NUL serves as the translations and as the Xcode project.
private func fuzzStoryboard(_ input: [UInt8]) {
  let xml = Array(input.prefix { $0 != 0 })
  let rest = Array(input.dropFirst(xml.count + 1))
  let board = Storyboard(path: "Base.lproj/Main.storyboard", bytes: xml, unit: .utf16)
  let classes = ClassTable(withoutCodeIn: MemoryWorkspace(files: [:]).analysis.database.tables)
  let index = StoryboardIndex(boards: [board], classes: classes)
  let others: [WorkspacePath] = ["fr.lproj/Main.strings", "mul.lproj/Main.xcstrings", "A.xcodeproj/project.pbxproj"]
  check(index, translations: others.prefix(2).map { Translations(path: $0, bytes: rest, unit: .utf16) })
  _ = (board.suggestedGroups, SceneGraph(index, boards: [0]).text(.mermaid))
  let split = try? Split(
    index, board: 0, scenes: board.scenes.suffix(1 + input.count % 2).map(\.id), into: "New", leavesChildren: true,
    others: rest.isEmpty ? [] : [others[rest.count % 3]], read: { $0 == board.path ? xml : rest })
  _ = split?.changes.map(\.diff)
}

private func check(_ index: StoryboardIndex, translations: [Translations]) {
  let checker = StoryboardChecker(index, existsElsewhere: { _ in false }, hasUnreadSources: { _ in false })
  _ = checker.findings(translations: translations)
}
