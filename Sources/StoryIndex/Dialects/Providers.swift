import Basics
import SwiftScan

/// A type that conforms to a provider protocol.
struct ProviderType: Equatable, Sendable {
  let name: String
  /// All that it conforms to in this file, where teams put their marker for "take snapshots of this one".
  let conformances: [String]
  /// This file only extends it, and another may declare it.
  let isExtension: Bool
}

/// Reads `PreviewProvider` types and the `previews` properties that may belong to one.
struct ProviderReader {
  private let outline: Outline
  private let functionPrefixes: [String]
  private let providers: [Declaration]
  /// Each type's members from its declaration and its extensions in this file.
  private let members: [String: [Declaration]]
  let types: [ProviderType]
  let refinements: [String: [String]]

  init(_ outline: Outline, protocols: Set<String>, functionPrefixes: [String]) {
    (self.outline, self.functionPrefixes) = (outline, functionPrefixes)
    let heirs = outline.declarations.filter { $0.isType || $0.keyword == .typealias }
      .map { (type: $0, name: outline.name(of: $0), parents: outline.inheritedNames(of: $0)) }
    let isAbstract = { (type: Declaration) in type.keyword == .protocol || type.keyword == .typealias }
    let bases = heirs.filter { isAbstract($0.type) || $0.type.keyword == .class }
    let known = closure(of: protocols, under: bases.map { ($0.name, $0.parents) })
    let conforming = heirs.filter { $0.parents.contains(where: known.contains) }
    refinements = Dictionary(
      conforming.filter { isAbstract($0.type) }.map { ($0.name, $0.parents) }, uniquingKeysWith: +)
    providers = conforming.map(\.type).filter { !isAbstract($0) }

    // Most types in such a file are views, whose members need no reading.
    let previews = outline.declarations.filter { $0.isProperty && outline.spells($0.nameIndex, "previews") }
    let wanted = Set((providers + previews.compactMap(outline.parent)).map(outline.name(of:)))
    let byName = Dictionary(grouping: heirs.filter { $0.type.isType && wanted.contains($0.name) }) {
      outline.qualifiedName(of: $0.type)
    }
    members = byName.mapValues { $0.flatMap { outline.members(of: $0.type) } }
    types = providers.map(outline.qualifiedName).uniqued().map { name in
      let parts = byName[name] ?? []
      return ProviderType(
        name: name, conformances: parts.flatMap { $0.parents + outline.sourceryTags($0.type) },
        isExtension: parts.allSatisfy { $0.type.keyword == .extension })
    }
  }

  func stories() -> [FoundStory] {
    let declared = Set(types.map(\.name))
    var withPreviews = Set<String>()
    var found: [FoundStory] = []
    for (owner, members) in members {
      let previews = members.filter {
        $0.isProperty && outline.spells($0.nameIndex, "previews") && outline.isStatic($0)
      }
      // The conformance of an extension's type may be in another file; linking drops the views if it is not.
      let readable = previews.filter { declared.contains(owner) || outline.parent(of: $0)?.keyword == .extension }
      guard declared.contains(owner) || !readable.isEmpty else { continue }
      let configurations = members.flatMap(outline.snapshotConfigurations)
      let reader = ProviderViewReader(
        outline, typeName: owner.lastName, siblings: members, listed: Set(configurations.flatMap(\.candidate.members)),
        functionPrefixes: functionPrefixes)
      let stories = readable.flatMap(reader.views) + configurations
      if !readable.isEmpty || !stories.isEmpty { withPreviews.insert(owner) }
      found += stories.map { owned($0, by: owner) }
    }
    for type in providers where withPreviews.insert(outline.qualifiedName(of: type)).inserted {
      var story = outline.unreadableProviderStory(type)
      story.candidate.view?.isInherited = true
      found.append(owned(story, by: outline.qualifiedName(of: type)))
    }
    return found
  }

  private func owned(_ story: FoundStory, by owner: String) -> FoundStory {
    var story = story
    let names = owner.includes(".") ? owner.pieces(".") : []
    let outer = ["Previews", "Preview"].contains(names.last) ? names.dropLast().last : nil
    story.candidate.owner = owner
    story.candidate.component = outer ?? owner.lastName.dropping("_Previews", "_Preview")
    return story
  }
}

extension Outline {
  /// One dynamic story for a provider, or its `previews`, whose views only run time knows.
  func unreadableProviderStory(_ declaration: Declaration) -> FoundStory {
    var candidate = StoryCandidate(kind: .provider, isRepeated: true)
    candidate.view = ProviderView()
    return FoundStory(
      candidate: candidate, tokens: declaration.range, selection: declaration.nameIndex,
      snippetOffsets: [offsets(of: declaration.range)])
  }

  /// The modifiers that this file declares which give a view its display name.
  func namingModifiers() -> [String] {
    indexes(of: "previewDisplayName").compactMap { index in
      declarations(around: index).first.flatMap {
        $0.keyword == .func && parent(of: $0)?.keyword == .extension ? name(of: $0) : nil
      }
    }
  }

  /// The views of this file whose `body` gives display names, each with those names. A preview that is made of one
  /// becomes several.
  func namingViews() -> [String: [StoryName]] {
    var views: [String: [StoryName]] = [:]
    for body in declarations where body.isProperty && spells(body.nameIndex, "body") {
      guard let type = parent(of: body), !indexes(of: "previewDisplayName", in: body.range).isEmpty else { continue }
      let reader = ProviderViewReader(self, typeName: name(of: type), siblings: [], listed: [], functionPrefixes: [])
      let names = reader.views(of: body).map(\.candidate.name)
      if names.contains(where: { $0 != .none }) { views[name(of: type)] = names }
    }
    return views
  }

  /// The words of `// sourcery: A, B` above a type, which code generators read like conformances.
  fileprivate func sourceryTags(_ type: Declaration) -> [String] {
    text.comments(before: type.range.lowerBound).flatMap {
      String(utf8: bytes[$0]).cut(atFirst: "sourcery:")?.after.pieces(",").map(\.trimmed) ?? []
    }
  }
}
