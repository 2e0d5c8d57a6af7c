import Basics
import SourceModel

/// The keys of a storyboard's `.strings` file or string catalog, each `<object id>.<property>`.
package struct Translations: Sendable {
  struct Entry: Sendable {
    let key: String
    let objectID: String
    let range: TextRange
    /// From the end of the entry before, so with its comment, to the end of its separator.
    let offsets: Range<Int>
  }

  let path: String
  private(set) var entries: [Entry] = []
  private(set) var isValid = false

  var isCatalog: Bool { path.hasSuffix(".xcstrings") }

  package init(path: String, bytes: [UInt8], unit: ColumnUnit) {
    self.path = path
    guard let table = isCatalog ? PropertyText.parse(bytes)?["strings"] : PropertyText.parse(bytes, hasBraces: false)
    else { return }
    let lines = LineMap(bytes, unit: unit)
    var start = isCatalog ? table.offsets.lowerBound + 1 : 0
    isValid = true
    for (key, value) in table.pairs {
      defer { start = value.end }
      guard let text = key.text, let id = text.cut(atFirst: ".")?.before.nonEmpty, !text.includes(" ") else { continue }
      entries.append(Entry(key: text, objectID: id, range: lines.range(key.offsets), offsets: start..<value.end))
    }
  }

  /// Whether a file at this path would hold a storyboard's translations.
  package static func path(_ path: String, belongsTo board: Storyboard) -> Bool {
    path.stem == board.name && path.parentFolder.hasSuffix(".lproj") && path.parentFolder.parentFolder == board.home
  }

  func belongs(to board: Storyboard) -> Bool { Self.path(path, belongsTo: board) }
}
