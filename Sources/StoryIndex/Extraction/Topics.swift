import SwiftScan

/// What a file may hold, judged by its bytes alone. Each dialect is a topic too.
struct Topics: OptionSet {
  let rawValue: UInt64

  static let tests = bit(0)
  static let silences = bit(1)
  static let generatedCode = bit(2)
  static let storyboards = bit(3)
  static let styles = bit(4)
  /// A test without one of these words can render no story.
  static let snapshotWords = bit(5)
  /// These two count only together: `previews` in an extension may belong to a provider in another file.
  private static let previews = bit(6)
  private static let extensions = bit(7)
  static let mergeConflict = bit(8)
  private static let firstDialectBit = 9

  /// The topics that are read from tokens. The others only set a flag.
  static let lexed = ofDialects { _ in true }.union([.tests, .silences, .generatedCode])
  private static let functionDialect = ofDialects { $0 is FunctionDialect }
  private static let providerDialect = ofDialects { $0 is ProviderDialect }

  /// Parts of the names of snapshot libraries, and of teams' modules around them.
  static let testLibraryWords = ["SnapshotTest", "SnapshottingTests", "Nimble_Snapshots"]

  /// Whether there is nothing to lex but tests, and those have no word of snapshots.
  var areOfUnitTests: Bool { intersection(.lexed) == .tests && !contains(.snapshotWords) }

  /// The dialects whose markers were found.
  var dialects: [any Dialect] {
    allDialects.indices.filter { contains(Self.dialect(at: $0)) }.map { allDialects[$0] }
  }

  private static func bit(_ place: Int) -> Topics { Topics(rawValue: 1 << place) }

  private static func dialect(at row: Int) -> Topics { bit(firstDialectBit + row) }

  private static func ofDialects(where isWanted: (any Dialect) -> Bool) -> Topics {
    Topics(allDialects.indices.filter { isWanted(allDialects[$0]) }.map(dialect(at:)))
  }
}

// MARK: Markers

extension Topics {
  private static let testMarkers: [Marker] = [
    "XCTest",
    "TestCase",
    "Tests {",
    "Tests,",
    "Tests:",
    Marker("import Testing", searchingFor: "t Testing"),
    Marker("func test", searchingFor: "nc test"),
    Marker("import Quick", searchingFor: "t Quick"),
    Marker("QuickSpec", searchingFor: "ckSpec"),
  ]

  private static let storyboardMarkers: [Marker] = [
    Marker("storyboard", searchingFor: "ryboard"),
    Marker("performSegue", searchingFor: "rmSegue"),
    Marker("instantiateViewController", searchingFor: "antiateViewC"),
    Marker("instantiateInitialViewController", searchingFor: "antiateInitial"),
    Marker("instantiateController", searchingFor: "antiateContr"),
  ]

  private static let snapshotMarkers: [Marker] = [
    "Snapshot", "snapshot", "Screenshot", "screenshot", "Stories", "Preview", "previews", "testName",
  ]

  /// Whether any file that spells this name has `snapshotWords`.
  static func hasSnapshotWord(_ name: String) -> Bool { snapshotMarkers.contains { name.includes($0.word) } }

  /// What can follow the name where `previews` is declared, and seldom does where it is used.
  private static let previewsMarkers: [Marker] = [
    "previews:", "previews :", "previews=", "previews =", "previews  ", "previews`", "previews\t",
  ]

  static func markerTable(for settings: DialectSettings) -> [(topic: Topics, markers: [Marker])] {
    var table: [(topic: Topics, markers: [Marker])] = [
      (.tests, testMarkers + testLibraryWords.map(Marker.init(word:))),
      (.silences, [Marker(word: Silence.marker)]),
      (.generatedCode, [Marker(Extractor.generatedHeader.description, searchingFor: "by stories-lsp")]),
      (.storyboards, storyboardMarkers),
      (.styles, ["Stylable", "Stylist", "StyledGroup"]),
      (.snapshotWords, snapshotMarkers + settings.functionPrefixes.map(Marker.init(word:))),
      (.mergeConflict, [">>>>>>> "]),
      (.previews, previewsMarkers),
      (.extensions, [Marker("extension", searchingFor: "xtension")]),
    ]
    for (row, dialect) in allDialects.enumerated() {
      table.append((Self.dialect(at: row), dialect.markers(for: settings)))
    }
    return table
  }

  static func markers(for settings: DialectSettings) -> MarkerSet {
    let rows = markerTable(for: settings).map { (topics: $0.topic.rawValue, texts: $0.markers.map(\.searchedPart)) }
    // A function's prefix counts only at the start of a word: `history_` holds no story.
    return MarkerSet(rows, startingWords: functionDialect.rawValue)
  }

  init(of bytes: [UInt8], markers: MarkerSet) {
    self.init(rawValue: markers.topics(in: bytes))
    if contains([.previews, .extensions]) { insert(.providerDialect) }
  }
}
