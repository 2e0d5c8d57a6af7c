import Basics
import Incremental
import SourceModel

/// Which types each story shows. It follows the stories and the types, which must share its tracker.
package final class ViewIndex {
  package let types: TypeTable
  private let index: StoryIndex
  private let code: Table<Row<StoryCode>>
  private let byType: Lookup<DeclaredType, ShownTypes>
  private let byStory: Lookup<Story, ShownTypes>
  private let byShorthand: Lookup<String, ShownTypes>

  package init(_ index: StoryIndex, types: TypeTable, tables: FileTables) {
    self.index = index
    self.types = types
    let withStories = index.links.stories.derive { [swift = tables[.swift]] path, _ in Array(swift[path]) }
    let storyCode = StoryCode.table(of: withStories, index, tables)
    let files = storyCode.project { $0.value }
    code = files
    let helpers = TestHelpers(index, tables: tables)
    let shown = index.links.stories.derive { path, stories in
      guard let code = files[path].first?.value else { return [ShownTypes]() }
      let finder = ShownTypeFinder(in: path, code: code, types: types, helpers: helpers)
      return stories.map(finder.types(shownBy:))
    }
    byType = shown.lookup { $0.types }
    byStory = shown.lookup { [$0.story] }
    byShorthand = shown.lookup { $0.shorthands }
  }

  /// Every view outside the tests, and any other type that a story shows, by path and then position.
  package var views: [DeclaredType] { types.all.filter { byType.contains($0) || types.isShippedView($0) } }

  /// Whether this is a view of the app that no story shows.
  package func lacksStory(_ type: DeclaredType) -> Bool { !byType.contains(type) && types.isShippedView(type) }

  /// The stories about the type come before those that only use it.
  package func stories(showing type: DeclaredType) -> [Story] {
    let all = byType[type]
    return (all.filter { $0.namesake == type } + all.filter { $0.namesake != type }).map(\.story)
  }

  /// The type that it is about comes first.
  package func types(shownBy story: Story) -> [DeclaredType] { byStory[story].first?.types ?? [] }

  /// The stories that apply a shorthand, and those that show the style or the modifier behind it.
  package func stories(applying shorthand: String) -> [Story] {
    guard types.isShorthand(shorthand) else { return [] }
    let showing = types.types(behindShorthand: shorthand).flatMap(stories(showing:))
    return (showing + byShorthand[shorthand].map(\.story)).uniqued()
  }

  /// The stories of a component whose type the workspace does not declare. It may come from a dependency.
  package func stories(ofUndeclared name: String) -> [Story] {
    index.stories(ofComponent: name).filter { story in
      guard story.isNamedAfterItsFile, story.kind == .preview else { return true }
      let mentions = code[story.path].first?.value.own[story.origin] ?? Mentions()
      return (mentions.constructed + mentions.named).contains { $0.written.lastName == name }
    }
  }
}
