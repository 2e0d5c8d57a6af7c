import SwiftScan

/// What a file may hold, judged by its bytes alone.
struct Topics: OptionSet {
  let rawValue: UInt64

  static let functions = bit(0)
  static let macros = bit(1)
  static let providers = bit(2)
  static let manual = bit(3)
  static let playbook = bit(4)
  static let eure = bit(5)
  static let storybook = bit(6)
  static let swiftBook = bit(7)
  static let tests = bit(8)
  static let silences = bit(9)
  /// The topics above, which are read from tokens.
  static let lexed = Topics(rawValue: (1 << 10) - 1)
  /// These only set a flag.
  static let storyboards = bit(10)
  static let styles = bit(11)
  /// A test without one of these words can render no story.
  static let snapshotWords = bit(12)
  /// These count as a pair: `previews` in an extension.
  private static let previews = bit(13)
  private static let extensions = bit(14)

  /// Parts of the names of snapshot libraries, and of teams' modules around them.
  static let testLibraryWords = ["SnapshotTest", "SnapshottingTests", "Nimble_Snapshots"]

  private static func bit(_ place: UInt64) -> Topics { Topics(rawValue: 1 << place) }

  /// Some markers leave out a common start, at which the search would stop too often.
  static func markers(functionPrefixes: [String], providerProtocols: Set<String>) -> MarkerSet {
    let markers: [(Topics, [String])] = [
      (.functions, functionPrefixes + ["DynamicComponentStories"]),
      (.macros, ["#Preview"]),
      (.providers, providerProtocols.sorted() + ["ewDisplayName"]),
      (.manual, ["ComponentStories"]),
      (.playbook, ["Scenario"]),
      (.eure, ["BookPage", "BookPreview", "BookNode", "BookPush", "BookPresent", "#Storybook"]),
      (.storybook, ["StorybookPage"]),
      (.swiftBook, ["SwiftBook"]),
      (.silences, [Silence.marker, "by stories-lsp"]),
      (.storyboards, ["ryboard", "rmSegue", "antiateViewC", "antiateInitial", "antiateContr"]),
      (.styles, ["Stylable", "Stylist", "StyledGroup"]),
      (.snapshotWords, ["Snapshot", "snapshot", "Stories", "Preview", "previews"] + functionPrefixes),
      (.tests, ["XCTest", "TestCase", "t Testing", "nc test", "t Quick", "ckSpec", "Tests {"] + testLibraryWords),
      (.previews, [":", " :", "=", " =", "  ", "`", "\t"].map { "previews" + $0 }),
      (.extensions, ["xtension"]),
    ]
    return MarkerSet(markers.map { ($0.rawValue, $1) }, startingWords: functions.rawValue)
  }
}

extension Topics {
  init(of bytes: [UInt8], markers: MarkerSet) {
    self.init(rawValue: markers.topics(in: bytes))
    if contains([.previews, .extensions]) { insert(.providers) }
  }
}
