import Basics
import SourceModel
import StoryIndex

/// Turns a YAML document into settings, and notes every mistake on the way.
struct SettingsReader {
  static let keys = ["sources", "stories", "components", "snapshots", "checks", "styles", "watch"]

  private(set) var settings = Settings()
  private(set) var problems: [Finding] = []
  /// Each `storiesFilePath` with its place, since only the workspace knows whether it exists.
  private(set) var storiesFiles: [(path: String, range: TextRange)] = []
  private let path: String
  private let bytes: [UInt8]
  private let lines: LineMap

  init(_ documents: [YAMLNode], path: String, bytes: [UInt8], unit: ColumnUnit) {
    (self.path, self.bytes, lines) = (path, bytes, LineMap(bytes, unit: unit))
    let documents = documents.filter { !$0.isNull }
    if let second = documents[safe: 1] { refuse(second, "a second document starts here; remove the `---` above it") }
    for (key, node) in fields(of: documents.first, "the settings file", known: Self.keys) {
      switch key {
      case "sources": readSources(node)
      case "stories": readStories(node)
      case "components": settings.components = entries(of: node, key).compactMap { component($0) }
      case "snapshots": settings.patterns = entries(of: node, key).compactMap { pattern($0) }
      case "checks": readChecks(node)
      case "styles": readStyles(node)
      default: settings.watch = choice(node, key) ?? .auto
      }
    }
  }

  private mutating func readSources(_ section: YAMLNode) {
    for (key, node) in fields(of: section, "`sources`", known: ["include", "exclude"]) {
      let globs = items(of: node).compactMap { glob($0, key) }
      if key == "include" { settings.include = globs } else { settings.exclude = globs }
    }
  }

  private mutating func readStories(_ section: YAMLNode) {
    for (key, node) in fields(of: section, "`stories`", known: ["functionPrefixes", "providerProtocols"]) {
      let names = items(of: node).compactMap { swiftName($0, key) }
      if key == "functionPrefixes" { settings.functionPrefixes = names } else { settings.providerProtocols = names }
    }
  }

  private mutating func readChecks(_ section: YAMLNode) {
    for (key, node) in fields(of: section, "`checks`", known: Finding.Code.allCases.map(\.rawValue)) {
      if let code = Finding.Code(rawValue: key) { settings.severities[code] = choice(node, key) }
    }
  }

  private mutating func readStyles(_ section: YAMLNode) {
    for (key, node) in fields(of: section, "`styles`", known: ["wildcards"]) {
      settings.styleWildcards = choice(node, key, among: ["auto", "true", "false"]).flatMap { Bool($0) }
    }
  }

  private mutating func component(_ entry: YAMLNode) -> Settings.Component? {
    let known = ["name", "storiesFilePath", "snapshotsFolderPath"]
    let fields = Dictionary(fields(of: entry, "a component", known: known)) { first, _ in first }
    let file = fields["storiesFilePath"].flatMap { relativePath($0, "storiesFilePath") }
    let folder = fields["snapshotsFolderPath"].flatMap { relativePath($0, "snapshotsFolderPath") }
    if let file, let node = fields["storiesFilePath"] { storiesFiles.append((file, range(of: node))) }
    guard let name = required("name", in: fields, of: entry).flatMap({ text($0, "name") }) else { return nil }
    return Settings.Component(name: name, storiesFile: file, snapshotsFolder: folder)
  }

  private mutating func pattern(_ entry: YAMLNode) -> SnapshotPattern? {
    let fields = Dictionary(fields(of: entry, "an entry of `snapshots`", known: ["pattern", "variants"])) { a, _ in a }
    let variants = fields["variants"].map { items(of: $0).compactMap { text($0, "variants") } }
    guard let node = required("pattern", in: fields, of: entry), let text = relativePath(node, "pattern") else {
      return nil
    }
    do {
      return try SnapshotPattern(text, variants: variants?.uniqued() ?? [])
    } catch {
      return refuse(node, "`pattern` \(error.message)")
    }
  }

  // MARK: Shapes

  private mutating func fields(of node: YAMLNode?, _ subject: String, known: [String]) -> [(String, YAMLNode)] {
    guard let node, !node.isNull else { return [] }
    guard let pairs = node.pairs else {
      return refuse(node, "\(subject) must hold keys with values; write a line such as `\(known[0]): …`") ?? []
    }
    var seen: Set<String> = []
    return pairs.compactMap { keyNode, value in
      guard let key = keyNode.text else { return refuse(keyNode, "a key must be text, such as `\(known[0])`") }
      guard seen.insert(key).inserted else { return refuse(keyNode, "`\(key)` is set twice; merge the two") }
      if known.contains(key) { return (key, value) }
      // NativeBook's file may hold keys for its own tools.
      if path.fileName != SettingsFile.nativeBookName, problems.count < 100 {
        let advice =
          nearestSpelling(to: key, among: known).map { "did you mean `\($0)`?" }
          ?? Self.sections[key].map { "put it under `\($0)`" } ?? "\(subject) takes \(quoted(known))"
        let message = "unknown key `\(key)` is ignored; \(advice)"
        problems.append(Finding(.configUnknownKey, path: path, range: range(of: keyNode), message))
      }
      return nil
    }
  }

  private static let sections = [
    "include": "sources", "exclude": "sources", "functionPrefixes": "stories", "providerProtocols": "stories",
    "wildcards": "styles",
  ]

  private mutating func required(_ key: String, in fields: [String: YAMLNode], of entry: YAMLNode) -> YAMLNode? {
    fields[key] ?? (entry.pairs != nil || entry.isNull ? refuse(entry, "this entry has no `\(key)`; add one") : nil)
  }

  private mutating func entries(of node: YAMLNode, _ key: String) -> [YAMLNode] {
    node.isNull ? [] : node.list ?? refuse(node, "`\(key)` must be a list; start each entry with `- `") ?? []
  }

  /// A single value stands for a list of one.
  private func items(of node: YAMLNode) -> [YAMLNode] { node.list ?? [node] }

  private mutating func text(_ node: YAMLNode, _ key: String) -> String? {
    if let text = node.text?.trimmed.nonEmpty, !text.utf8.contains(0) { return text }
    let first = bytes[node.offsets.lowerBound...].first { !$0.isBlank }?.scalar
    let readings: [Unicode.Scalar: String] = ["#": "a comment", "!": "a tag", "&": "an anchor", "{": "a mapping"]
    if let first, let reading = readings[first] {
      return refuse(node, "`\(key)` starts with `\(first)`, which YAML reads as \(reading); put the value in quotes")
    }
    let isEmpty = node.isNull || node.text?.trimmed == ""
    return refuse(node, isEmpty ? "`\(key)` is empty; give it a value or remove it" : "`\(key)` must be plain text")
  }

  private mutating func choice(_ node: YAMLNode, _ key: String, among options: [String]) -> String? {
    guard let text = text(node, key) else { return nil }
    if options.contains(text.lowercased()) { return text.lowercased() }
    let advice = nearestSpelling(to: text, among: options).map { "did you mean `\($0)`?" } ?? "use \(quoted(options))"
    return refuse(node, "`\(key)` cannot be `\(text)`; \(advice)")
  }

  private mutating func choice<Option: CaseIterable & RawRepresentable<String>>(_ node: YAMLNode, _ key: String)
    -> Option?
  {
    choice(node, key, among: Option.allCases.map(\.rawValue)).flatMap(Option.init)
  }

  private mutating func swiftName(_ node: YAMLNode, _ key: String) -> String? {
    guard let text = text(node, key) else { return nil }
    let name = key == "providerProtocols" ? text.cut(atLast: ".")?.after ?? text : text
    let isName = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isASCII("_") || $0.isASCII(" ") || $0 > 127 }
    guard isName, !name.isEmpty else { return refuse(node, "`\(text)` is no Swift name; use letters, digits and `_`") }
    return name
  }

  /// Settings come with the repository, so they must not lead out of it.
  private mutating func relativePath(_ node: YAMLNode, _ key: String) -> String? {
    guard let text = text(node, key) else { return nil }
    let path = text.normalizedPath
    guard path.hasPrefix("/") || path.pieces("/").first == ".." else { return path }
    return refuse(node, "`\(key)` leads out of the workspace; give a path below its root")
  }

  private mutating func glob(_ node: YAMLNode, _ key: String) -> Glob? {
    guard let text = text(node, key) else { return nil }
    if text.hasPrefix("!") { return refuse(node, "`\(key)` has no `!` form; use `include` and `exclude` together") }
    if text.pieces("/").contains("..") { return refuse(node, "`\(key)` leads out of the workspace; remove the `..`") }
    return Glob(text == "." || text == "./" ? "**" : text.withoutPrefix("./").map { "/" + $0 } ?? text)
  }

  // MARK: Mistakes

  private mutating func refuse<Nothing>(_ node: YAMLNode, _ message: String) -> Nothing? {
    refuse(node, message) as Void
    return nil
  }

  private mutating func refuse(_ node: YAMLNode, _ message: String) {
    guard problems.count < 200 else { return }
    problems.append(Finding(.configInvalid, path: path, range: range(of: node), message))
  }

  private func range(of node: YAMLNode) -> TextRange {
    lines.range(
      span(node.offsets.lowerBound, min(node.offsets.upperBound, bytes.lineEnd(from: node.offsets.lowerBound))))
  }

  private func quoted(_ words: [String]) -> String { words.map { "`\($0)`" }.joined(separator: ", ") }
}
