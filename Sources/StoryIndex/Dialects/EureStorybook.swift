import SourceModel
import SwiftScan

extension Outline {
  /// The previews of eure's Storybook, and each page that shows plain views instead.
  func eureStories() -> [FoundStory] {
    let previews =
      (calls(to: "BookPreview") + calls(to: "BookNodePreview") + calls(to: "BookPush") + calls(to: "BookPresent"))
      .filter { closure(of: $0) != nil && usesEureStorybook(at: $0.nameIndex) }
    var filledPages = Set<Int>()
    let stories = previews.map { call in
      let pages = enclosingCalls(at: call.nameIndex, where: isEurePage)
      filledPages.formUnion(pages.map(\.nameIndex))
      let olderTitle = chain(in: call.nameIndex..<min(call.end + 64, tokens.count)).dropFirst()
        .last { spells($0.nameIndex, "title") }?.unlabelled.first
      return story(
        .book, call: call, component: pages.first.map(title(ofPage:)) ?? .none,
        name: storyName(call["title"] ?? olderTitle))
    }
    let plainPages = (calls(to: "BookPage") + calls(to: "#StorybookPage") + calls(to: "#StorybookPreview")).filter {
      closure(of: $0) != nil && !filledPages.contains($0.nameIndex) && title(ofPage: $0) != .none
        && usesEureStorybook(at: $0.nameIndex)
        // Inside `#Preview`, the macro is the story.
        && enclosingCalls(at: $0.nameIndex, where: { spells($0, "#Preview") }).isEmpty
    }
    return stories + plainPages.map { story(.book, call: $0, component: title(ofPage: $0), name: .none) }
  }

  private func isEurePage(_ index: Int) -> Bool {
    spells(index, "BookPage") || spells(index, "#StorybookPage") || spells(index, "#StorybookPreview")
  }

  /// A reading app has its own `BookPage` and `BookPreview`, so the library has to show itself.
  private func usesEureStorybook(at index: Int) -> Bool {
    kind(index) == .poundWord || imports("StorybookKit") || imports("StorybookKitTextureSupport")
      || enclosingType(at: index).map { inheritedNames(of: $0).contains("BookProvider") } ?? false
      || enclosingCalls(at: index, where: { isEurePage($0) || spells($0, "Book") }).contains {
        kind($0.nameIndex) == .poundWord || $0.arguments.map(\.label) == ["title"]
      }
  }

  private func title(ofPage page: Call) -> StoryName {
    if let title = page["title"] { return storyName(title) }
    let type = memberPath(page["target"] ?? page.generics)?.last { $0 != "self" }
    return type.map(StoryName.literal) ?? .none
  }
}
