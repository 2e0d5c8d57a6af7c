import Basics
import SourceModel
import SwiftScan

extension Outline {
  /// The views of aj-bartocci's `StorybookPage`, in a static property of `Storybook`.
  func storybookPageStories() -> [FoundStory] {
    calls(to: "StorybookPage").flatMap { page -> [FoundStory] in
      guard let type = enclosingType(at: page.nameIndex), spells(type.nameIndex, "Storybook"),
        let content = page["views"] ?? page["view"]
      else { return [] }
      let component = path(ofPage: page)
      let views = page["views"] == nil ? [content] : elements(of: content)
      return (views ?? [content]).map { view in
        let chain = chain(in: view)
        let wrapper = chain.first { spells($0.nameIndex, "StorybookView") || spells($0.nameIndex, "StoryBookView") }
        let title = chain.last { spells($0.nameIndex, "storybookTitle") }?.unlabelled.first ?? wrapper?["title"]
        var story = story(.storybook, call: page, component: component, name: storyName(title ?? page["title"]))
        story.candidate.isRepeated = story.candidate.isRepeated || views == nil
        (story.tokens, story.selection) = (view, view.lowerBound)
        story.snippetOffsets = [offsets(of: wrapper?["view"] ?? view)]
        return story
      }
    }
  }

  private func path(ofPage page: Call) -> StoryName {
    let text: String?
    if let folder = page["folder"] {
      text = folderPath(folder, depth: 0)
      if text == nil { return storyName(folder) }
    } else {
      guard let title = string(page["title"]) else { return storyName(page["title"]) }
      text = (page["chapter"].flatMap { string($0) ?? folderPath($0, depth: 0) } ?? "Uncategorized") + "/" + title
    }
    return .literal(text?.pieces("/").joined(separator: "/").nonEmpty ?? "* Uncategorized")
  }

  /// A literal, a `StorybookFolder(name:)` or a constant of this file, with each `addingPath` appended.
  private func folderPath(_ value: Range<Int>, depth: Int) -> String? {
    if let text = string(value) { return text }
    var path: String?
    for link in chain(in: value) {
      if spells(link.nameIndex, "addingPath") {
        guard let start = path, let addition = string(link.arguments.first?.value) else { return nil }
        path = start + addition
      } else if let name = link["name"] {
        path = string(name)
      } else if depth < 4 {
        let constant = declarations.first { $0.isProperty && name(of: $0) == word(link.nameIndex) }
        path = constant.flatMap(code).flatMap { folderPath($0, depth: depth + 1) }
      }
    }
    return path
  }
}
