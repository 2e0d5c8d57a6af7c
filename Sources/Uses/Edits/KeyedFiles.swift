import Basics
import SourceModel

/// String tables and property lists, which are compared key by key.
enum KeyedFiles {
  private struct Key: Hashable {
    let name: String
    let language: String?
  }

  private typealias Entries = [Key: Name]

  /// Nil for another kind of file.
  static func effect(at path: WorkspacePath, old: [UInt8]?, new: [UInt8]?, language: String?) -> FileEdit.Effect? {
    let isInfo = path.fileName.hasSuffix("Info.plist")
    let read: ([UInt8]) -> Entries?
    switch path.fileExtension {
    case "strings": read = { strings($0, language: language) }
    case "xcstrings": read = catalog
    case "stringsdict": read = { propertyList($0, language: language) }
    case "plist" where isInfo: read = { propertyList($0, language: nil) }
    default: return nil
    }
    func entries(of file: [UInt8]?) -> Entries? { file == nil ? [:] : file.flatMap(decodedText).flatMap(read) }
    guard let before = entries(of: old), let after = entries(of: new) else {
      return .everything("its keys cannot be read")
    }
    let changed = Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }.sorted { $0.name < $1.name }
    if isInfo, old != nil, let key = changed.first(where: { $0.name.hasPrefix("UI") }) {
      return .everything("`\(key.name)` bears on every view")
    }
    // The system shows the texts of `InfoPlist.strings`. A nib's table has its name, and keys that no code has.
    let isForCode = !isInfo && path.stem != "InfoPlist"
    let keys = changed.map { key in
      let isEdited = before[key] != nil && after[key] != nil
      let isOfNib = isObjectKey(key.name)
      return Resource(isOfNib ? path.stem : key.name, mustBeNamed: isEdited && isForCode, language: key.language)
    }
    return .resources(keys)
  }

  /// `Xy1-ab-C2d.text`.
  private static func isObjectKey(_ key: String) -> Bool {
    key.cut(atFirst: ".")?.before.pieces("-").map(\.utf8.count) == [3, 2, 3]
  }

  private static func strings(_ bytes: [UInt8], language: String?) -> Entries? {
    guard let table = PropertyText.parse(bytes, hasBraces: false) else { return nil }
    var entries = Entries()
    for pair in table.pairs {
      entries[Key(name: pair.key.text ?? "", language: language)] = Name(bytes: bytes[pair.value.offsets])
    }
    return entries
  }

  private static func catalog(_ bytes: [UInt8]) -> Entries? {
    guard let catalog = PropertyText.parse(bytes), let strings = catalog["strings"] else { return nil }
    let source = catalog["sourceLanguage"]?.text
    var entries = Entries()
    for pair in strings.pairs {
      for translation in pair.value["localizations"]?.pairs ?? [] {
        let language = translation.key.text == source ? nil : translation.key.text
        entries[Key(name: pair.key.text ?? "", language: language)] = values(in: translation.value, bytes)
      }
    }
    return entries
  }

  /// Without `state`, which only says how far a translation has come.
  private static func values(in entry: PropertyText, _ bytes: [UInt8]) -> Name {
    guard !entry.pairs.isEmpty else { return Name(bytes: bytes[entry.offsets]) }
    return entry.pairs.filter { $0.key.text != "state" }.reduce(Name()) { all, pair in
      all.adding(Name(pair.key.text ?? "").hash).adding(values(in: pair.value, bytes).hash)
    }
  }

  /// The keys of the outermost `<dict>`, each with all the text up to the next.
  private static func propertyList(_ bytes: [UInt8], language: String?) -> Entries? {
    var entries = Entries()
    var depth = 0
    var current: Key?
    for tag in bytes.split(separator: UInt8(ascii: "<")).map({ String(utf8: $0).trimmed }) {
      if tag.hasPrefix("dict>") { depth += 1 }
      if tag.hasPrefix("/dict>") { depth -= 1 }
      if depth == 1, let name = tag.withoutPrefix("key>") { current = Key(name: name, language: language) }
      if depth > 0, let current { entries[current, default: Name()].add(Name(tag).hash) }
    }
    return entries
  }
}
