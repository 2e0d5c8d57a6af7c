import Basics
import SourceModel
import SwiftScan

/// The previews of eure's Storybook, and each page that shows plain views instead.
struct EureStorybookDialect: Dialect {
  private static let previewNames: [StaticString] = ["BookPreview", "BookNodePreview", "BookPush", "BookPresent"]

  func markers(for settings: DialectSettings) -> [Marker] {
    ["BookPage", "BookPreview", "BookNode", "BookPush", "BookPresent", "#Storybook"]
  }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    var stories: [FoundStory] = []
    var pagesWithPreviews = Set<Int>()
    for preview in outline.libraryCalls(to: Self.previewNames) {
      let pages = outline.enclosingCalls(at: preview.nameIndex, where: outline.isPage)
      pagesWithPreviews.formUnion(pages.map(\.nameIndex))
      let component = pages.first.map(outline.title(ofPage:)) ?? .none
      stories.append(outline.story(.book, call: preview, component: component, name: outline.title(ofPreview: preview)))
    }
    for page in outline.libraryCalls(to: Outline.pageNames) where !pagesWithPreviews.contains(page.nameIndex) {
      let title = outline.title(ofPage: page)
      // Inside `#Preview`, the macro is the story.
      let macros = outline.enclosingCalls(at: page.nameIndex) { outline.spells($0, "#Preview") }
      guard title != .none, macros.isEmpty else { continue }
      stories.append(outline.story(.book, call: page, component: title, name: .none))
    }
    return stories
  }
}

extension Outline {
  fileprivate static let pageNames: [StaticString] = ["BookPage", "#StorybookPage", "#StorybookPreview"]
  /// How far after a preview its `.title(…)` is looked for, which keeps a long chain linear.
  private static let tokensSearchedForTitle = 64

  fileprivate func isPage(_ index: Int) -> Bool { Self.pageNames.contains { spells(index, $0) } }

  /// The calls of these names that have a closure and are the library's.
  fileprivate func libraryCalls(to names: [StaticString]) -> [Call] {
    let calls = names.flatMap { self.calls(to: $0) }
    return calls.filter { closure(of: $0) != nil && usesEureStorybook(at: $0.nameIndex) }
  }

  /// A reading app has its own `BookPage` and `BookPreview`, so the library has to show itself.
  private func usesEureStorybook(at index: Int) -> Bool {
    if kind(index) == .poundWord { return true }
    if imports("StorybookKit") || imports("StorybookKitTextureSupport") { return true }
    if let type = enclosingType(at: index), inheritedNames(of: type).contains("BookProvider") { return true }
    let booksAndPages = enclosingCalls(at: index) { isPage($0) || spells($0, "Book") }
    return booksAndPages.contains { kind($0.nameIndex) == .poundWord || $0.arguments.map(\.label) == ["title"] }
  }

  /// Its `title:`, or the `.title(…)` that older releases put after it.
  fileprivate func title(ofPreview preview: Call) -> StoryName {
    if let title = preview["title"] { return storyName(title) }
    let end = min(preview.end + Self.tokensSearchedForTitle, tokens.count)
    let modifiers = chain(in: span(preview.nameIndex, end)).dropFirst()
    return storyName(modifiers.last { spells($0.nameIndex, "title") }?.unlabelled.first)
  }

  /// Its `title:`, or the type that it is about.
  fileprivate func title(ofPage page: Call) -> StoryName {
    if let title = page["title"] { return storyName(title) }
    let target = memberPath(page["target"] ?? page.generics)
    guard let type = target?.last(where: { $0 != "self" }) else { return .none }
    return .literal(type)
  }
}
