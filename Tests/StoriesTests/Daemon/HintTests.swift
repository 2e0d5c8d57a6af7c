import Basics
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryIndex
@testable import StoryWorkspace

@Suite struct HintTests {
  static let table: [(String, Hint, Hint.Action)] = [
    ("a saved source", Hint(savedType: .file, verdict: .taken), .admit(.swift)),
    ("a deleted source", Hint(savedType: nil, isIndexed: true, verdict: .taken), .forget),
    ("an ignored file", Hint(savedType: .file), .ignore),
    ("a document that was never saved", Hint(savedType: nil, isOpen: true, verdict: .taken), .admit(.swift)),
    ("a new folder", Hint(savedType: .folder, isAdmittedAsFolder: true), .walk),
    ("an ignored folder", Hint(savedType: .folder), .ignore),
    ("a source that became a link", Hint(savedType: .link, isIndexed: true), .walk),
    ("a file in a new folder", Hint(savedType: .file, verdict: .taken, isParentKnown: false), .walk),
    ("a new excluded source", Hint(savedType: .file, verdict: .excluded), .walk),
    ("an edited excluded source", Hint(savedType: .file, verdict: .excluded, wasExcluded: true), .ignore),
    ("a deleted excluded source", Hint(savedType: nil, verdict: .excluded, wasExcluded: true), .walk),
    ("an open excluded source", Hint(savedType: .file, isOpen: true, verdict: .excluded), .ignore),
    ("JSON beside an image", Hint(savedType: .file, verdict: .taken, kind: .sidecar), .admit(.sidecar)),
    ("other JSON", Hint(savedType: .file, verdict: .taken, kind: .sidecar, isLoneSidecar: true), .forget),
  ]

  @Test(arguments: table) func eachHintHasItsAction(name: String, hint: Hint, action: Hint.Action) {
    #expect(hint.action == action, "\(name)")
  }

  @Test func aWorkspaceIsIndexedFromAnyFileSource() {
    let source = MemorySource(texts: [
      "App/Tag.swift": "#Preview(\"Sold\") { Tag() }",
      "App/Old/Tag.swift": "#Preview(\"Old\") { Tag() }",
      ".gitignore": "Old/",
    ])
    let options = WorkspaceOptions(unit: .utf16, settingsPath: nil, watch: nil)
    let indexer = Indexer(source, idPrefix: "", options: options) { _, _ in }
    var scope = Scope(ScopeRules(Settings()))
    var found: [FoundFile] = []
    scope.walk(source, willList: { _ in }, didFind: { found += $0 })
    indexer.extract(indexer.replaceFiles(with: found).map(\.path))
    #expect(indexer.index.stories.map(\.title) == ["Tag/Sold"])
  }
}

private struct MemorySource: FileSource {
  let texts: [WorkspacePath: String]

  func entries(of folder: WorkspacePath) -> [FileSystem.Entry] {
    let names = texts.keys.compactMap { $0.relative(to: folder)?.names.first }.uniqued()
    return names.map { FileSystem.Entry(name: $0, type: texts[folder.appendingPath($0)] == nil ? .folder : .file) }
  }

  func stamp(of path: WorkspacePath) -> Stamp? {
    texts[path].map { Stamp(type: .file, size: $0.utf8.count, modified: 1, changed: 1, inode: 1) }
  }

  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    guard let text = texts[path], let stamp = stamp(of: path) else { throw SystemError(0, "it is not in memory") }
    return FileSystem.Contents(bytes: Array(text.utf8), stamp: stamp)
  }

  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    try read(path, limit: limit).bytes
  }

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    let bytes = try read(path, limit: .max).bytes
    return FileSystem.Ends(head: Array(bytes.prefix(head)), tail: Array(bytes.suffix(tail)))
  }

  func outsideTarget(ofLink path: WorkspacePath) -> FileType? { nil }
}
