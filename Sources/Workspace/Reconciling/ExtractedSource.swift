import SourceModel
import StoryIndex

/// What one reading of a Swift file gave.
struct ExtractedSource: Sendable {
  let facts: SourceFacts
  private var types: TypeFacts?
  private var code: StoryCode?

  init(_ document: Document, by extractor: Extractor, forHovers: Bool) {
    // Skimming would save nothing where there are tokens anyway.
    facts = extractor.facts(of: document.bytes, skimming: !forHovers && !document.isOpen) { document.outline }
    guard forHovers, let outline = document.outline else { return }
    types = TypeFacts(outline, lines: document.lines)
    if facts.mayShowViews { code = StoryCode(outline, facts: facts) }
  }

  var isForHovers: Bool { types != nil }

  /// Puts what was extracted for hovers where their tables will look for it.
  func cacheFactsForHovers(in file: @autoclosure () -> IndexedFile) {
    guard let types else { return }
    let file = file()
    _ = file.facts { types }
    if let code { _ = file.facts { code } }
  }
}
