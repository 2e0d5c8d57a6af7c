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

  let path: WorkspacePath
  private(set) var entries: [Entry] = []
  private(set) var isValid = false

  var isCatalog: Bool { path.fileExtension == "xcstrings" }

  package init(path: WorkspacePath, bytes: [UInt8], unit: ColumnUnit) {
    self.path = path
    guard let table = table(in: bytes) else { return }
    isValid = true
    let lines = LineMap(bytes, unit: unit)
    var entryStart = isCatalog ? table.offsets.lowerBound + "{".utf8.count : 0
    for pair in table.pairs {
      if let key = pair.key.text, let objectID = Self.objectID(inKey: key) {
        let range = lines.range(pair.key.offsets)
        entries.append(Entry(key: key, objectID: objectID, range: range, offsets: entryStart..<pair.value.end))
      }
      entryStart = pair.value.end
    }
  }

  /// Whether a file at this path would hold a storyboard's translations.
  package static func path(_ path: WorkspacePath, belongsTo board: Storyboard) -> Bool {
    storyboard(translatedAt: path) == board.pathWithoutLanguage
  }

  /// `App/Main.storyboard` for `App/fr.lproj/Main.strings`. Nil outside a language's folder.
  static func storyboard(translatedAt path: WorkspacePath) -> WorkspacePath? {
    guard path.isInLanguageFolder else { return nil }
    return path.parentFolder.parentFolder.appendingPath(path.stem + ".storyboard")
  }

  private func table(in bytes: [UInt8]) -> PropertyText? {
    if isCatalog { return PropertyText.parse(bytes)?["strings"] }
    return PropertyText.parse(bytes, hasBraces: false)
  }

  /// Nil for a key of another shape, such as a sentence that code looks up in the same table.
  private static func objectID(inKey key: String) -> String? {
    guard !key.includes(" ") else { return nil }
    return key.cut(atFirst: ".")?.before.nonEmpty
  }
}
