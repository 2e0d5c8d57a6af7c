import SourceModel
import SwiftScan

extension Outline {
  /// `Component { }` and `Bookable(title:) { }`. The names are common, so the file must import the library.
  func swiftBookStories() -> [FoundStory] {
    guard imports("SwiftBook") else { return [] }
    return (calls(to: "Component") + calls(to: "Bookable")).filter { closure(of: $0) != nil }.map { call in
      let page = enclosingType(at: call.nameIndex).map { StoryName.literal(name(of: $0)) }
      return story(.swiftbook, call: call, component: page ?? .none, name: storyName(call["title"]))
    }
  }

  /// The title that `SwiftBook([("Tag", AnyView(TagPage()))])` gives to each page type.
  func swiftBookTitles() -> [String: String] {
    guard imports("SwiftBook") else { return [:] }
    var titles: [String: String] = [:]
    for view in calls(to: "AnyView") {
      guard let tuple = opener(around: view.nameIndex), kind(tuple) == .leftParen,
        let title = string(arguments(in: tuple).first?.value),
        let page = view.unlabelled.first.flatMap({ name($0.lowerBound) })
      else { continue }
      titles[page] = title
    }
    return titles
  }
}
