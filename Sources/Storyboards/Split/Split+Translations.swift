import Basics

extension Split {
  /// Object ids stay, so each key goes to the file that its object does.
  func moveTranslations(_ paths: [String], read: Reader) throws -> [FileChange] {
    try paths.sorted().flatMap { path -> [FileChange] in
      let bytes = try read(path)
      let table = Translations(path: path, bytes: bytes, unit: .utf8)
      guard table.isValid else {
        throw SplitRefusal("\(path) cannot be read, so its translations would be lost; mend it first.")
      }
      let leaves = { (entry: Translations.Entry) in old.objects[entry.objectID]?.scene.map(moved.contains) == true }
      guard table.entries.contains(where: leaves) else { return [] }
      let staying = without(table.entries.filter(leaves), of: table, bytes)
      var leaving = without(table.entries.filter { !leaves($0) }, of: table, bytes).new
      // Keys of other shapes are no storyboard's.
      if !table.isCatalog { leaving = table.entries.filter(leaves).flatMap { bytes[$0.offsets] } + [10] }
      return [staying, FileChange(path: renamed(path), new: leaving, model: path)]
    }
  }

  private func without(_ entries: [Translations.Entry], of table: Translations, _ bytes: [UInt8]) -> FileChange {
    var change = FileChange(path: table.path, old: bytes)
    for entry in entries { change.replace(entry.offsets, with: "") }
    // JSON allows no comma after what becomes the last entry.
    guard table.isCatalog, var end = entries.last?.offsets.upperBound, !bytes.has(",", at: end - 1) else {
      return change
    }
    for entry in entries.reversed() where entry.offsets.upperBound == end { end = entry.offsets.lowerBound }
    if bytes.has(",", at: end - 1) { change.replace(end - 1..<end, with: "") }
    return change
  }
}
