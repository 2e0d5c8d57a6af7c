import Basics
import SourceModel

extension Split {
  /// Object ids stay, so each key goes to the file that its object does.
  func moveTranslations(among paths: [WorkspacePath], read: Reader) throws -> [FileChange] {
    let tables = paths.filter(holdsTranslationsOfOldFile).sorted(by: <)
    return try tables.flatMap { try moveTranslations(in: $0, bytes: read($0)) }
  }

  func holdsTranslationsOfOldFile(_ path: WorkspacePath) -> Bool {
    if Translations.path(path, belongsTo: old) { return true }
    // A project may keep its translations in a folder of their own. The name then has to leave no doubt.
    guard path.stem == old.name, path.isInLanguageFolder else { return false }
    return index.boards.count { $0.name == old.name } == 1
  }

  private func moveTranslations(in path: WorkspacePath, bytes: [UInt8]) throws -> [FileChange] {
    let table = Translations(path: path, bytes: bytes, unit: .utf8)
    guard table.isValid else {
      throw SplitRefusal("\(path) cannot be read, so its translations would be lost; fix it first.")
    }
    let leaving = table.entries.filter { movesObject($0.objectID) }
    let staying = table.entries.filter { !movesObject($0.objectID) }
    if leaving.isEmpty { return [] }

    let newText: [UInt8]
    if table.isCatalog {
      newText = table.removing(staying, from: bytes).new
    } else {
      // Built up and not cut down, since keys of other shapes are no storyboard's and must not be copied.
      newText = leaving.flatMap { bytes[$0.offsets] } + [UInt8(ascii: "\n")]
    }
    return [table.removing(leaving, from: bytes), FileChange(path: renamed(path), new: newText, model: path)]
  }
}

extension Translations {
  fileprivate func removing(_ removed: [Entry], from bytes: [UInt8]) -> FileChange {
    var change = FileChange(path: path, old: bytes)
    for entry in removed { change.remove(entry.offsets) }
    if isCatalog, let comma = trailingComma(afterRemoving: removed, from: bytes) { change.remove(comma..<comma + 1) }
    return change
  }

  /// The offset of the comma after what becomes the last entry, where JSON allows none.
  private func trailingComma(afterRemoving removed: [Entry], from bytes: [UInt8]) -> Int? {
    // If the last one to go ends in a comma, an entry that stays follows it.
    guard var end = removed.last?.offsets.upperBound, !bytes.has(",", at: end - 1) else { return nil }
    for entry in removed.reversed() where entry.offsets.upperBound == end { end = entry.offsets.lowerBound }
    return bytes.has(",", at: end - 1) ? end - 1 : nil
  }
}
