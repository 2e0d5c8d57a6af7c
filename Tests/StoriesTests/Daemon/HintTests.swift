import Basics
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryIndex
@testable import StoryWorkspace

@Suite struct HintTests {
  static let table: [(String, Hint, Hint.Action)] = [
    ("a saved source", Hint(savedType: .file, decision: .taken), .admit(.swift)),
    ("a deleted source", Hint(savedType: nil, isIndexed: true, decision: .taken), .forget),
    ("an ignored file", Hint(savedType: .file), .ignore),
    ("a document that was never saved", Hint(savedType: nil, isOpen: true, decision: .taken), .admit(.swift)),
    ("a new folder", Hint(savedType: .folder, isAdmittedAsFolder: true), .walk),
    ("an ignored folder", Hint(savedType: .folder), .ignore),
    ("a source that became a link", Hint(savedType: .link, isIndexed: true), .walk),
    ("a file in a new folder", Hint(savedType: .file, decision: .taken, isParentKnown: false), .walk),
    ("a new excluded source", Hint(savedType: .file, decision: .excluded), .walk),
    ("an edited excluded source", Hint(savedType: .file, decision: .excluded, wasExcluded: true), .ignore),
    ("a deleted excluded source", Hint(savedType: nil, decision: .excluded, wasExcluded: true), .walk),
    ("an open excluded source", Hint(savedType: .file, isOpen: true, decision: .excluded), .ignore),
    ("JSON beside an image", Hint(savedType: .file, decision: .taken, kind: .sidecar), .admit(.sidecar)),
    ("other JSON", Hint(savedType: .file, decision: .taken, kind: .sidecar, isLoneSidecar: true), .forget),
  ]

  @Test(arguments: table) func eachHintHasItsAction(name: String, hint: Hint, action: Hint.Action) {
    #expect(hint.action == action, "\(name)")
  }

  @Test func aWorkspaceIsIndexedFromAnyFileSource() {
    let workspace = MemoryWorkspace(files: [
      "App/Tag.swift": Array("#Preview(\"Sold\") { Tag() }".utf8),
      "App/Old/Tag.swift": Array("#Preview(\"Old\") { Tag() }".utf8),
      ".gitignore": Array("Old/".utf8),
    ])
    #expect(workspace.analysis.index.stories.map(\.title) == ["Tag/Sold"])
  }
}
