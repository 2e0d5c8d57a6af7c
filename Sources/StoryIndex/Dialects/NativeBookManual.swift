import SourceModel
import SwiftScan

extension Outline {
  /// `Story(name:)` inside a `ComponentStories` type. Elsewhere `Story` is somebody's model.
  func manualStories() -> [FoundStory] {
    let types = declarations.filter(\.isType)
    let conforming = types.filter { $0.keyword != .protocol && inheritedNames(of: $0).contains("ComponentStories") }
    var components = Dictionary(conforming.map { (qualifiedName(of: $0), component(ofStoriesType: $0)) }) { first, _ in
      first
    }
    for property in declarations where property.isProperty && spells(property.nameIndex, "componentName") {
      guard let owner = parent(of: property).map(qualifiedName), components[owner] != nil,
        let code = code(of: property),
        let name = string(code.drop { keyword($0) == .return })
      else { continue }
      components[owner] = name
    }
    return (calls(to: "Story") + calls(to: "init").filter { kind($0.nameIndex - 2) != .name }).compactMap { call in
      guard let type = enclosingType(at: call.nameIndex), let component = components[qualifiedName(of: type)],
        let name = call["name"], closure(of: call) != nil || call["makeView"] != nil
      else { return nil }
      let story = story(.manual, call: call, component: .literal(component), name: storyName(name))
      // NativeBook's own base class builds its list this way from the functions that are listed already.
      return self.name(of: type) == "DynamicComponentStories" ? nil : story
    }
  }
}
