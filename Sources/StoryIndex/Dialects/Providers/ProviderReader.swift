import Basics
import SwiftScan

/// Reads `PreviewProvider` types and the `previews` properties that may belong to one.
struct ProviderReader {
  /// A type, an extension, a protocol or an alias, with what it inherits.
  private struct Heir {
    let declaration: Declaration
    let name: String
    let parents: [String]

    /// It can pass a conformance on, but is no provider itself.
    var isAbstract: Bool { declaration.keyword == .protocol || declaration.keyword == .typealias }
  }

  private let outline: Outline
  private let functionPrefixes: [String]
  private let providers: [Declaration]
  /// By qualified name: the declaration and the extensions of each type that is a provider or has `previews`.
  private let partsByType: [String: [Heir]]
  /// For each protocol or alias that refines a provider protocol, what it inherits.
  let refinements: [String: [String]]

  init(_ outline: Outline, settings: DialectSettings) {
    self.outline = outline
    functionPrefixes = settings.functionPrefixes
    let heirs = Self.heirs(in: outline)
    let conforming = Self.heirs(heirs, conformingTo: settings.providerProtocols)
    refinements = Dictionary(conforming.filter(\.isAbstract).map { ($0.name, $0.parents) }, uniquingKeysWith: +)
    providers = conforming.filter { !$0.isAbstract }.map(\.declaration)

    // Most types in such a file are views, whose members need no reading.
    let withPreviews = outline.declarations.filter(outline.isPreviews).compactMap(outline.parent)
    let wanted = Set((providers + withPreviews).map(outline.name(of:)))
    let parts = heirs.filter { $0.declaration.isType && wanted.contains($0.name) }
    partsByType = Dictionary(grouping: parts) { outline.qualifiedName(of: $0.declaration) }
  }

  private static func heirs(in outline: Outline) -> [Heir] {
    let declarations = outline.declarations.filter { $0.isType || $0.keyword == .typealias }
    return declarations.map {
      Heir(declaration: $0, name: outline.name(of: $0), parents: outline.inheritedNames(of: $0))
    }
  }

  /// Those that conform directly, or through a protocol, an alias or a class of this file.
  private static func heirs(_ heirs: [Heir], conformingTo protocols: Set<String>) -> [Heir] {
    var inheritance = Inheritance()
    for heir in heirs where heir.isAbstract || heir.declaration.keyword == .class {
      inheritance.add(heir.name, parents: heir.parents)
    }
    let local = inheritance.heirs(ofAny: protocols.contains)
    return heirs.filter { heir in heir.parents.contains { protocols.contains($0) || local.contains($0) } }
  }

  var types: [ProviderType] {
    providers.map(outline.qualifiedName).uniqued().map { name in
      let parts = partsByType[name] ?? []
      return ProviderType(
        name: name,
        conformances: parts.flatMap { $0.parents + sourceryTags(of: $0.declaration) },
        isExtension: parts.allSatisfy { $0.declaration.keyword == .extension })
    }
  }

  func stories() -> [FoundStory] {
    let providerNames = Set(providers.map(outline.qualifiedName))
    var typesRead = Set<String>()
    var found: [FoundStory] = []
    for (owner, parts) in partsByType {
      let members = parts.flatMap { outline.members(of: $0.declaration) }
      var previews = members.filter { outline.isPreviews($0) && outline.isStatic($0) }
      if !providerNames.contains(owner) {
        // The conformance of an extension's type may be in another file; linking drops the views if it is not.
        previews.removeAll { outline.parent(of: $0)?.keyword != .extension }
        if previews.isEmpty { continue }
      }
      let stories = stories(of: owner, previews: previews, members: members)
      if !previews.isEmpty || !stories.isEmpty { typesRead.insert(owner) }
      found += stories.map { owned($0, by: owner) }
    }
    // The remaining providers get their `previews` from elsewhere.
    for provider in providers {
      let owner = outline.qualifiedName(of: provider)
      guard typesRead.insert(owner).inserted else { continue }
      var story = outline.unreadableProviderStory(provider)
      story.candidate.view?.isInherited = true
      found.append(owned(story, by: owner))
    }
    return found
  }

  private func stories(of owner: String, previews: [Declaration], members: [Declaration]) -> [FoundStory] {
    let configurations = members.flatMap(outline.snapshotConfigurations)
    let reader = ProviderViewReader(
      outline, typeName: owner.lastName, siblings: members,
      listedProperties: Set(configurations.flatMap(\.candidate.members)), functionPrefixes: functionPrefixes)
    return previews.flatMap(reader.views) + configurations
  }

  private func owned(_ story: FoundStory, by owner: String) -> FoundStory {
    var story = story
    story.candidate.owner = owner
    story.candidate.component = component(ofProvider: owner)
    return story
  }

  /// `Tag` for `Tag_Previews`, and for a type `Previews` inside `Tag`.
  private func component(ofProvider qualifiedName: String) -> String {
    let name = qualifiedName.lastName
    if name == "Previews" || name == "Preview", let outer = qualifiedName.pieces(".").dropLast().last { return outer }
    return name.dropping("_Previews", "_Preview")
  }

  /// The words of `// sourcery: A, B` above a type, which code generators read like conformances.
  private func sourceryTags(of type: Declaration) -> [String] {
    var tags: [String] = []
    for comment in outline.text.comments(before: type.range.lowerBound) {
      guard let list = String(utf8: outline.bytes[comment]).cut(atFirst: "sourcery:")?.after else { continue }
      tags += list.pieces(",").map(\.trimmed)
    }
    return tags
  }
}

extension Outline {
  fileprivate func isPreviews(_ member: Declaration) -> Bool {
    member.isProperty && spells(member.nameIndex, "previews")
  }

  /// One dynamic story for a provider, or its `previews`, whose views only run time knows.
  func unreadableProviderStory(_ declaration: Declaration) -> FoundStory {
    var candidate = StoryCandidate(kind: .provider, isRepeated: true)
    candidate.view = ProviderView()
    return FoundStory(
      candidate: candidate, tokens: declaration.range, selection: declaration.nameIndex,
      snippetOffsets: [offsets(of: declaration.range)])
  }
}
