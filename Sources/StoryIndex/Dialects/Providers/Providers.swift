import Basics
import SwiftScan

/// SwiftUI's `PreviewProvider`, with one story for each top-level view of its `previews`.
struct ProviderDialect: Dialect {
  /// Searching for more names than this costs more than lexing every file that inherits anything.
  private static let mostProtocolsSearched = 64

  func markers(for settings: DialectSettings) -> [Marker] {
    let names = settings.providerProtocols
    let protocols = names.count > Self.mostProtocolsSearched ? [":", "="] : names.sorted().map(Marker.init(word:))
    return protocols + [Marker("previewDisplayName", searchingFor: "ewDisplayName")]
  }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    let reader = ProviderReader(outline, settings: settings)
    facts.providers = reader.types
    facts.refinements = reader.refinements
    facts.namingModifiers = namingModifiers(in: outline)
    facts.namingViews = namingViews(in: outline)
    return reader.stories()
  }

  /// The modifiers that this file declares which give a view its display name.
  private func namingModifiers(in outline: Outline) -> [String] {
    outline.indexes(of: "previewDisplayName").compactMap { index in
      guard let function = outline.declarations(around: index).first, function.keyword == .func,
        outline.parent(of: function)?.keyword == .extension
      else { return nil }
      return outline.name(of: function)
    }
  }

  /// The views of this file whose `body` gives display names, each with those names. A preview that is made of one
  /// becomes several.
  private func namingViews(in outline: Outline) -> [String: [StoryName]] {
    var views: [String: [StoryName]] = [:]
    for body in outline.declarations where body.isProperty && outline.spells(body.nameIndex, "body") {
      guard let type = outline.parent(of: body), !outline.indexes(of: "previewDisplayName", in: body.range).isEmpty
      else { continue }
      let typeName = outline.name(of: type)
      let names = ProviderViewReader(outline, typeName: typeName).views(of: body).map(\.candidate.name)
      if names.contains(where: { $0 != .none }) { views[typeName] = names }
    }
    return views
  }
}

/// A type that conforms to a provider protocol.
struct ProviderType: Equatable, Sendable {
  let name: String
  /// All that it conforms to in this file, where teams put their marker for "take snapshots of this one".
  let conformances: [String]
  /// This file only extends it, and another may declare it.
  let isExtension: Bool
}

/// A story's standing among the views of its provider.
struct ProviderView: Equatable, Sendable {
  /// Its index at run time if every condition holds, or nil after a list of unknown length.
  var position: Int?
  /// It is inside an `if`, a `switch` or an `#if`, so it may not exist at run time.
  var isConditional = false
  /// Code that cannot be read here may give it a name or make several views of it.
  var isOpaque = false
  /// For a `ForEach` of one view over values that are written out, how many they are.
  var loopLength: Int?
  /// It stands in for a `previews` that its file does not declare.
  var isInherited = false
  /// For an unnamed view, its modifiers, any of which may be a helper that names it.
  var modifiers: [String] = []
  /// For an unnamed view, the type that it constructs, which may name what it holds.
  var rootType: String?
  /// The names that such a type gives, once linking has found it.
  var innerNames: [String] = []
  /// The story functions, or types of them, that it shows again.
  var replays: [String] = []
}
