import Basics
import SourceModel
import SwiftScan

/// The views of aj-bartocci's `StorybookPage`, in a static property of `Storybook`.
struct StorybookPageDialect: Dialect {
  func markers(for settings: DialectSettings) -> [Marker] { ["StorybookPage"] }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    outline.calls(to: "StorybookPage").flatMap(outline.stories(onPage:))
  }
}

extension Outline {
  /// Constants that name other constants are followed this deep, which also ends a cycle.
  private static let folderDepthLimit = 4

  fileprivate func stories(onPage page: Call) -> [FoundStory] {
    guard let type = enclosingType(at: page.nameIndex), spells(type.nameIndex, "Storybook") else { return [] }
    guard let list = page["views"] else {
      guard let view = page["view"] else { return [] }
      return [story(of: view, on: page, component: path(ofPage: page))]
    }
    let component = path(ofPage: page)
    guard let views = elements(of: list) else {
      var computedList = story(of: list, on: page, component: component)
      computedList.candidate.isRepeated = true
      return [computedList]
    }
    return views.map { story(of: $0, on: page, component: component) }
  }

  private func story(of view: Range<Int>, on page: Call, component: StoryName) -> FoundStory {
    let links = chain(in: view)
    let wrapper = links.first { spells($0.nameIndex, "StorybookView") || spells($0.nameIndex, "StoryBookView") }
    let modifier = links.last { spells($0.nameIndex, "storybookTitle") }
    let title = modifier?.unlabelled.first ?? wrapper?["title"] ?? page["title"]
    var story = story(.storybook, call: page, component: component, name: storyName(title))
    story.tokens = view
    story.selection = view.lowerBound
    story.snippetOffsets = [offsets(of: wrapper?["view"] ?? view)]
    return story
  }

  /// Its `folder:`, or else its `chapter:` and `title:`. The fallbacks are spelt as the library shows them.
  private func path(ofPage page: Call) -> StoryName {
    let path: String
    if let folder = page["folder"] {
      guard let text = folderPath(folder) else { return storyName(folder) }
      path = text
    } else {
      guard let title = string(page["title"]) else { return storyName(page["title"]) }
      let chapter = page["chapter"].flatMap { folderPath($0) } ?? "Uncategorized"
      path = "\(chapter)/\(title)"
    }
    let folders = path.pieces("/")
    return .literal(folders.isEmpty ? "* Uncategorized" : folders.joined(separator: "/"))
  }

  /// A literal, a `StorybookFolder(name:)` or a constant of this file, with each `addingPath` appended.
  private func folderPath(_ value: Range<Int>, depth: Int = 0) -> String? {
    if let text = string(value) { return text }
    var path: String?
    for link in chain(in: value) {
      if spells(link.nameIndex, "addingPath") {
        guard let start = path, let addition = string(link.arguments.first?.value) else { return nil }
        path = start + addition
      } else if let name = link["name"] {
        path = string(name)
      } else if depth < Self.folderDepthLimit {
        path = folderPath(ofConstant: word(link.nameIndex), depth: depth + 1)
      }
    }
    return path
  }

  private func folderPath(ofConstant constantName: String, depth: Int) -> String? {
    guard let constant = declarations.first(where: { $0.isProperty && name(of: $0) == constantName }),
      let value = code(of: constant)
    else { return nil }
    return folderPath(value, depth: depth)
  }
}
