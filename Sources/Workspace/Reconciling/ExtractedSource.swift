import Basics
import SourceModel
import StoryIndex

/// What one reading of a Swift file gave.
///
/// The thread that makes it hands it on whole, so no two threads ever hold `version`.
struct ExtractedSource: @unchecked Sendable {
  let facts: SourceFacts
  /// With the facts that hovers need. Nil if those are left for later.
  private(set) var version: IndexedFile?

  init(_ document: Document, at path: WorkspacePath, by extractor: Extractor, forHovers: Bool) {
    // Skimming would save nothing where there are tokens anyway.
    facts = extractor.facts(of: document.bytes, skimming: !forHovers && !document.isOpen) { document.outline }
    // An open document needs no second reading, so its other facts can wait.
    guard forHovers, !document.isOpen, let outline = document.outline else { return }
    let file = IndexedFile(path)
    _ = file.facts { TypeFacts(outline, lines: document.lines) }
    if facts.mayShowViews { _ = file.facts { StoryCode(outline, facts: facts) } }
    version = file
  }
}
