import SourceModel
import SwiftScan

/// SwiftBook's `Component { }` and `Bookable(title:) { }`. The names are common, so the file must import the library.
struct SwiftBookDialect: Dialect {
  func markers(for settings: DialectSettings) -> [Marker] { ["SwiftBook"] }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    guard outline.imports("SwiftBook") else { return [] }
    facts.pageTitles = pageTitles(in: outline)
    let calls = outline.calls(to: "Component") + outline.calls(to: "Bookable")
    return calls.compactMap { call in
      guard outline.closure(of: call) != nil else { return nil }
      let page = outline.enclosingType(at: call.nameIndex).map { StoryName.literal(outline.name(of: $0)) }
      return outline.story(.swiftbook, call: call, component: page ?? .none, name: outline.storyName(call["title"]))
    }
  }

  /// The title that `SwiftBook([("Tag", AnyView(TagPage()))])` gives to each page type.
  private func pageTitles(in outline: Outline) -> [String: String] {
    var titles: [String: String] = [:]
    for view in outline.calls(to: "AnyView") {
      guard let tuple = outline.opener(around: view.nameIndex), outline.kind(tuple) == .leftParen,
        let title = outline.string(outline.arguments(in: tuple).first?.value),
        let content = view.unlabelled.first, let page = outline.name(content.lowerBound)
      else { continue }
      titles[page] = title
    }
    return titles
  }
}
