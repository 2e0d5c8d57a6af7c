import SourceModel

/// Facts that only some features need. They are drawn from each file when first asked for, and again when it changes.
struct DerivedFacts<Value: Sendable> {
  private let kind: FileKind
  private var values: [String: Value] = [:]
  /// Nil until the first use, when everything is stale.
  private var stale: Set<String>?

  init(of kind: FileKind) { self.kind = kind }

  mutating func invalidate(_ path: String, _ kind: FileKind) { if kind == self.kind { stale?.insert(path) } }

  mutating func all(
    in files: FileTable, where isWanted: (String) -> Bool = { _ in true },
    extract: @escaping @Sendable (String, Document) -> Value?
  ) -> [String: Value] {
    let paths = stale.map(Array.init) ?? files.paths(of: kind)
    for path in paths { values[path] = nil }
    let present = paths.filter { files.records[$0] != nil && isWanted($0) }
    for file in files.read(present, transform: extract) { values[file.path] = file.value ?? nil }
    stale = []
    return values
  }
}
