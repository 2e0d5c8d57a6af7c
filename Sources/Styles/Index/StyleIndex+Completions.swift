import Basics

extension StyleIndex {
  package struct Completion {
    package let text: String
    /// Some of the styles or assets that the text can lead to.
    package let detail: String
  }

  /// As many as fit beside an item in an editor's list.
  private static let examplesInDetail = 3

  /// What could be written in a use, sorted by text.
  package func completions(for use: StyleFacts.Use) -> [Completion] {
    let examplesByText: [String: [String]]
    switch use.kind {
    case .image(let separator, _): examplesByText = assetNamesByToken(separator: separator)
    case .style(let table): examplesByText = identifiersByText(of: styles.filter { $0.definition.table == table })
    case .identifier: examplesByText = identifiersByText(of: styles)
    }
    let completions = examplesByText.map { text, examples in
      Completion(text: text, detail: examples.prefix(Self.examplesInDetail).joined(separator: ", "))
    }
    return completions.sorted { $0.text < $1.text }
  }

  private func assetNamesByToken(separator: String) -> [String: [String]] {
    Dictionary(grouping: assetNames.sorted()) { Self.token(ofAssetNamed: $0, separator: separator) }
  }

  /// Each style is offered by its token, and by its whole path.
  private func identifiersByText(of styles: [Style]) -> [String: [String]] {
    let identifiers = styles.compactMap(\.identifier)
    let byPath = Dictionary(grouping: identifiers, by: Self.pathToWrite)
    let byToken = Dictionary(grouping: identifiers, by: \.token)
    let byText = byPath.merging(byToken) { _, withToken in withToken }
    return byText.mapValues { $0.map(\.description).uniqued() }
  }

  /// A use has no theme and needs no stars.
  private static func pathToWrite(for identifier: StyleIdentifier) -> String {
    let groups = identifier.groups.map(\.text).filter { $0 != StyleIdentifier.star }
    return (groups + [identifier.token]).joined(separator: "/")
  }
}
