import SwiftScan

/// Every way of writing stories that is understood.
let allDialects: [any Dialect] = [
  FunctionDialect(),
  PreviewMacroDialect(),
  ProviderDialect(),
  NativeBookManualDialect(),
  PlaybookDialect(),
  EureStorybookDialect(),
  StorybookPageDialect(),
  SwiftBookDialect(),
]

/// One way of writing stories. To add one, write a type in this folder and give it a row in `allDialects`.
protocol Dialect: Sendable {
  /// A file is read only if its bytes hold one of these.
  func markers(for settings: DialectSettings) -> [Marker]

  /// The file's stories, in any order. Whatever else linking needs to know of the file goes into `facts`.
  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory]

  /// Optional: a look at the stories of all dialects in their final order, for facts that refer to them by index.
  func review(_ stories: inout [FoundStory], in outline: Outline, facts: inout SourceFacts.Linkable)
}

extension Dialect {
  func review(_ stories: inout [FoundStory], in outline: Outline, facts: inout SourceFacts.Linkable) {}
}

/// All that a dialect knows beyond the file that it reads.
struct DialectSettings: Equatable, Sendable {
  let functionPrefixes: [String]
  /// The configured provider protocols and those in the workspace that refine them.
  let providerProtocols: Set<String>
}

/// What a dialect finds: a candidate and its tokens.
struct FoundStory {
  var candidate: StoryCandidate
  var tokens: Range<Int>
  /// The token that an editor jumps to.
  var selection: Int
  /// The bytes to show as its code.
  var snippetOffsets: [Range<Int>]
  /// The token that the doc comment precedes, if not the first.
  var documented: Int?
}
