import SourceModel
import SwiftScan

/// NativeBook's `Story(name:)` inside a `ComponentStories` type. Elsewhere `Story` is somebody's model.
struct NativeBookManualDialect: Dialect {
  func markers(for settings: DialectSettings) -> [Marker] { ["ComponentStories"] }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    let components = componentsByType(in: outline)
    // An `init` after a name is another type's, or was found under `Story` already.
    let inferred = outline.calls(to: "init").filter { outline.kind($0.nameIndex - 2) != .name }
    return (outline.calls(to: "Story") + inferred).compactMap { call in
      guard let name = call["name"], outline.closure(of: call) != nil || call["makeView"] != nil else { return nil }
      guard let type = outline.enclosingType(at: call.nameIndex),
        let component = components[outline.qualifiedName(of: type)]
      else { return nil }
      // NativeBook's own base class builds its list this way from the functions that are listed already.
      guard outline.name(of: type) != "DynamicComponentStories" else { return nil }
      return outline.story(.manual, call: call, component: .literal(component), name: outline.storyName(name))
    }
  }

  /// For each conforming type, its `componentName` if that is a literal, and else what its own name gives.
  private func componentsByType(in outline: Outline) -> [String: String] {
    var components: [String: String] = [:]
    for type in outline.declarations where type.isType && type.keyword != .protocol {
      guard outline.inheritedNames(of: type).contains("ComponentStories") else { continue }
      let name = outline.qualifiedName(of: type)
      if components[name] == nil { components[name] = outline.component(ofStoriesType: type) }
    }
    for property in outline.declarations where property.isProperty {
      guard outline.spells(property.nameIndex, "componentName"),
        let owner = outline.parent(of: property).map(outline.qualifiedName), components[owner] != nil,
        let code = outline.code(of: property),
        let name = outline.string(code.drop { outline.keyword($0) == .return })
      else { continue }
      components[owner] = name
    }
    return components
  }
}
