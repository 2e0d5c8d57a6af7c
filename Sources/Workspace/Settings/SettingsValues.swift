import Basics
import SourceModel

/// A value in the settings, with the key that messages call it by.
struct SettingsField {
  let key: String
  let node: YAMLNode

  /// A single value stands for a list of one.
  var items: [SettingsField] { (node.list ?? [node]).map { SettingsField(key: key, node: $0) } }
}

extension [SettingsField] {
  func named(_ key: String) -> SettingsField? { first { $0.key == key } }
}

/// Reads YAML nodes as the types that settings have. Each method notes a mistake, and then returns nothing.
final class SettingsValues {
  /// A file that is not ours at all would otherwise bury the first message. Errors have room beyond the warnings.
  private static let mostWarnings = 100
  private static let mostProblems = 200

  /// For a key that is met outside of its section.
  private static let sectionsByKey = [
    "include": "sources", "exclude": "sources", "functionPrefixes": "stories", "providerProtocols": "stories",
    "wildcards": "styles",
  ]

  /// What YAML makes of an unquoted value that starts with one of these.
  private static let indicators: [Unicode.Scalar: String] = [
    "#": "a comment", "!": "a tag", "&": "an anchor", "{": "a mapping",
  ]

  private(set) var problems: [Finding] = []
  private let path: WorkspacePath
  private let bytes: [UInt8]
  private let lines: LineMap

  init(path: WorkspacePath, bytes: [UInt8], unit: ColumnUnit) {
    self.path = path
    self.bytes = bytes
    lines = LineMap(bytes, unit: unit)
  }

  // MARK: Collections

  /// `subject` is what messages call the mapping.
  func fields(of node: YAMLNode, _ subject: String, known: [String]) -> [SettingsField] {
    guard !node.isNull else { return [] }
    let example = known.first ?? "key"
    guard let pairs = node.pairs else {
      refuse(node, "\(subject) must hold keys with values; write a line such as `\(example): …`")
      return []
    }
    var seen: Set<String> = []
    var fields: [SettingsField] = []
    for pair in pairs {
      guard let key = pair.key.text else {
        refuse(pair.key, "a key must be text, such as `\(example)`")
        continue
      }
      if !seen.insert(key).inserted {
        refuse(pair.key, "`\(key)` is set twice; merge the two")
      } else if known.contains(key) {
        fields.append(SettingsField(key: key, node: pair.value))
      } else {
        warn(ofUnknown: key, at: pair.key, in: subject, known: known)
      }
    }
    return fields
  }

  func required(_ key: String, in fields: [SettingsField], of entry: YAMLNode) -> SettingsField? {
    if let field = fields.named(key) { return field }
    // An entry that is no mapping has been refused already.
    if entry.pairs != nil || entry.isNull { refuse(entry, "this entry has no `\(key)`; add one") }
    return nil
  }

  func entries(of field: SettingsField) -> [YAMLNode] {
    if let list = field.node.list { return list }
    if !field.node.isNull { refuse(field.node, "`\(field.key)` must be a list; start each entry with `- `") }
    return []
  }

  // MARK: Single values

  func text(_ field: SettingsField) -> String? {
    let text = field.node.text?.trimmed
    if let text, !text.isEmpty, !text.includes("\0") { return text }
    let first = bytes[field.node.offsets.lowerBound...].first { !$0.isBlank }?.scalar
    if let first, let meaning = Self.indicators[first] {
      refuse(
        field.node, "`\(field.key)` starts with `\(first)`, which YAML reads as \(meaning); put the value in quotes")
    } else if field.node.isNull || text?.isEmpty == true {
      refuse(field.node, "`\(field.key)` is empty; give it a value or remove it")
    } else {
      refuse(field.node, "`\(field.key)` must be plain text")
    }
    return nil
  }

  func choice(_ field: SettingsField, among options: [String]) -> String? {
    guard let text = text(field) else { return nil }
    if options.contains(text.lowercased()) { return text.lowercased() }
    var advice = "use \(Self.quoted(options))"
    if let nearest = nearestSpelling(to: text, among: options) { advice = "did you mean `\(nearest)`?" }
    refuse(field.node, "`\(field.key)` cannot be `\(text)`; \(advice)")
    return nil
  }

  func choice<Option: CaseIterable & RawRepresentable<String>>(_ field: SettingsField) -> Option? {
    choice(field, among: Option.allCases.map(\.rawValue)).flatMap(Option.init)
  }

  func swiftName(_ field: SettingsField, mayHaveModule: Bool) -> String? {
    guard let text = text(field) else { return nil }
    var name = text
    if mayHaveModule, let unqualified = text.cut(atLast: ".")?.after { name = unqualified }
    // A name in backticks can hold spaces.
    let isName = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isASCII("_") || $0.isASCII(" ") || !$0.isASCII }
    if isName, !name.isEmpty { return name }
    refuse(field.node, "`\(text)` is no Swift name; use letters, digits and `_`")
    return nil
  }

  /// Settings come with the repository, so they must not lead out of it.
  func relativePath(_ field: SettingsField) -> WorkspacePath? {
    guard let text = text(field) else { return nil }
    let path = WorkspacePath(text).normalizedPath
    guard text.hasPrefix("/") || path.names.first == ".." else { return path }
    refuse(field.node, "`\(field.key)` leads out of the workspace; give a path below its root")
    return nil
  }

  func glob(_ field: SettingsField) -> Glob? {
    guard let text = text(field) else { return nil }
    if text.hasPrefix("!") {
      refuse(field.node, "`\(field.key)` has no `!` form; use `include` and `exclude` together")
      return nil
    }
    if text.pieces("/").contains("..") {
      refuse(field.node, "`\(field.key)` leads out of the workspace; remove the `..`")
      return nil
    }
    if text == "." || text == "./" { return Glob("**") }
    if let fromRoot = text.withoutPrefix("./") { return Glob("/" + fromRoot) }
    return Glob(text)
  }

  // MARK: Mistakes

  func refuse(_ node: YAMLNode, _ message: String) {
    guard problems.count < Self.mostProblems else { return }
    problems.append(Finding(.configInvalid, path: path, range: range(of: node), message))
  }

  /// The node's first line.
  func range(of node: YAMLNode) -> TextRange {
    let start = node.offsets.lowerBound
    let end = min(node.offsets.upperBound, bytes.lineEnd(from: start))
    return lines.range(span(start, end))
  }

  private func warn(ofUnknown key: String, at node: YAMLNode, in subject: String, known: [String]) {
    // NativeBook's file may hold keys for its own tools.
    guard path.fileName != SettingsFile.nativeBookName, problems.count < Self.mostWarnings else { return }
    let advice: String
    if let nearest = nearestSpelling(to: key, among: known) {
      advice = "did you mean `\(nearest)`?"
    } else if let section = Self.sectionsByKey[key] {
      advice = "put it under `\(section)`"
    } else {
      advice = "\(subject) takes \(Self.quoted(known))"
    }
    let message = "unknown key `\(key)` is ignored; \(advice)"
    problems.append(Finding(.configUnknownKey, path: path, range: range(of: node), message).about(key))
  }

  private static func quoted(_ words: [String]) -> String { words.map { "`\($0)`" }.joined(separator: ", ") }
}
