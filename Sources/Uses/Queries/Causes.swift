import Basics
import SourceModel
import StoryIndex
import SwiftScan

/// An edit that may explain why a picture changed.
package struct Cause: Hashable, Sendable {
  /// `Badge.body`, or the name of a resource or a file.
  package let name: String
  package let path: WorkspacePath
  /// The first edited line, counted from 1. Nil for what is no declaration, or was removed.
  package var line: Int?
  /// The declaration in its two versions.
  package var oldCode: String?
  package var newCode: String?
}

/// For each story, the edits that it reaches, the nearest first.
package struct Causes {
  private static let mostForStory = 5

  package private(set) var byStory: [Story: [Cause]] = [:]

  /// `document` gives a file as the graph has it.
  package init(
    of stories: [Story], in change: Change, files: [FileEdit], index: StoryIndex, document: (WorkspacePath) -> Document?
  ) {
    let roots = StoryRoots(change.graph, index)
    var finder = EditSearch(for: change.edits, in: change.graph)
    var hits = finder.nearest(Self.mostForStory, from: stories.map(roots.nodes(of:)), onlyLikely: true)
    // A way with a guess in it counts only where there is no better one.
    let others = stories.indices.filter { hits[$0].isEmpty }
    let guessed = finder.nearest(
      Self.mostForStory, from: others.map { roots.nodes(of: stories[$0]) }, onlyLikely: false)
    for (position, own) in zip(others, guessed) { hits[position] = own }
    let filesByPath = Dictionary(files.map { ($0.path, $0) }) { first, _ in first }
    var described: [Cause: Cause] = [:]
    for (path, causes) in hits.joined().map(\.edit.cause).uniqued().grouped(by: \.path) {
      let versions = filesByPath[path].flatMap { EditedFile($0, new: document(path), in: change.graph) }
      for cause in causes { described[cause] = versions?.describing(cause) }
    }
    let untraceable = change.untraceable ?? change.editOfGlobalStyle(using: &finder.search)
    let ofAll = untraceable.map { [Cause(name: $0.path.fileName, path: $0.path)] } ?? []
    for (story, own) in zip(stories, hits) {
      let causes = own.map { described[$0.edit.cause] ?? $0.edit.cause }
      byStory[story] = Array(
        (causes + ofAll.filter { file in !causes.contains { $0.path == file.path } }).prefix(Self.mostForStory))
    }
  }
}

extension Edit {
  fileprivate var cause: Cause { Cause(name: name, path: path) }
}

/// The two versions of a Swift file. The graph keeps no positions, so they are read again.
private struct EditedFile {
  private typealias Version = (facts: SymbolFacts, document: Document)

  private var old: Version?
  private var new: Version?

  init?(_ file: FileEdit, new document: Document?, in graph: UseGraph) {
    guard case .code(let oldFacts, _) = file.effect else { return nil }
    if let oldFacts, let text = file.oldText {
      old = (oldFacts, Document(uri: "", bytes: text, isSwift: true, unit: .utf8))
    }
    if let document, let index = graph.table.fileIndex(at: file.path) { new = (graph.facts[index], document) }
  }

  func describing(_ cause: Cause) -> Cause {
    let before = Self.declaration(cause.name, in: old, besides: new)
    let after = Self.declaration(cause.name, in: new, besides: old)
    var cause = cause
    cause.oldCode = before?.code
    cause.newCode = after?.code
    guard let after else { return cause }
    let lines = after.code.lines.map(\.trimmed)
    cause.line = after.line + min(sharedPrefixCount(before?.code.lines.map(\.trimmed) ?? [], lines), lines.count - 1)
    return cause
  }

  /// Of overloads, the first that the other version does not have as it is.
  private static func declaration(_ name: String, in version: Version?, besides other: Version?) -> (
    code: String, line: Int
  )? {
    guard let (facts, document) = version, let outline = document.outline else { return nil }
    let kept = Set(other?.facts.bodies.map(\.fingerprint) ?? [])
    let own = facts.bodies.indices.filter { !facts.bodies[$0].tokens.isEmpty && facts.fullName(of: $0) == name }
    guard let slot = own.first(where: { !kept.contains(facts.bodies[$0].fingerprint) }) else { return nil }
    let offsets = outline.offsets(of: facts.bodies[slot].tokens.clamped(to: outline.all))
    return (document.bytes.snippet(offsets), document.lines.position(at: offsets.lowerBound).line + 1)
  }
}
