import Basics
import SourceModel

/// Which types each story shows.
package final class ViewIndex {
  package let types: TypeTable
  private let index: StoryIndex
  private let code: [WorkspacePath: StoryCode]
  private var byType: [DeclaredType: [Story]] = [:]
  private var byStory: [Story: [DeclaredType]] = [:]
  private var byShorthand: [String: [Story]] = [:]
  /// The stories that are named after a type, and so are about it.
  private var namesakes: [Story: DeclaredType] = [:]
  private var sharedViews: [WorkspacePath: [DeclaredType]] = [:]

  /// `code` is by path, for each file that has stories.
  package init(_ index: StoryIndex, types: TypeTable, code: [WorkspacePath: StoryCode]) {
    self.index = index
    self.types = types
    self.code = code
    for story in index.stories {
      let mentions = code[story.path]?.own[story.origin] ?? Mentions()
      let shown = shownTypes(of: story, mentions)
      byStory[story] = shown
      for type in shown { byType[type, default: []].append(story) }
      for key in mentions.shorthands where types.isShorthand(key) { byShorthand[key, default: []].append(story) }
    }
  }

  /// Every view outside the tests, and any other type that a story shows, by path and then position.
  package var views: [DeclaredType] { types.all.filter { byType[$0] != nil || $0.isShippedView } }

  /// Whether this is a view of the app that no story shows.
  package func lacksStory(_ type: DeclaredType) -> Bool { byType[type] == nil && type.isShippedView }

  /// The stories about the type come before those that only use it.
  package func stories(showing type: DeclaredType) -> [Story] {
    let all = byType[type] ?? []
    return all.filter { namesakes[$0] == type } + all.filter { namesakes[$0] != type }
  }

  /// The type that it is about comes first.
  package func types(shownBy story: Story) -> [DeclaredType] { byStory[story] ?? [] }

  /// The stories that apply a shorthand, and those that show the style or the modifier behind it.
  package func stories(applying shorthand: String) -> [Story] {
    (types.types(behindShorthand: shorthand).flatMap(stories(showing:)) + byShorthand[shorthand, default: []]).uniqued()
  }

  /// The stories of a component whose type the workspace does not declare. It may come from a dependency.
  package func stories(ofUndeclared name: String) -> [Story] {
    index.stories(ofComponent: name).filter { story in
      guard story.isNamedAfterItsFile, story.kind == .preview else { return true }
      let mentions = code[story.path]?.own[story.origin] ?? Mentions()
      return (mentions.constructed + mentions.named).contains { $0.written.lastName == name }
    }
  }

  /// How many places outside stories, tests and the type itself name each type. `files` is by path.
  package func uses(in files: [WorkspacePath: TypeUses]) -> [DeclaredType: Int] {
    var uses: [DeclaredType: Int] = [:]
    var shorthandUses: [String: Int] = [:]
    for (path, file) in files where !types.isTestCode(path) {
      for (name, count) in file.types {
        guard let type = types.resolve(name, from: path), !(name.scope + ".").hasPrefix(type.name + ".") else {
          continue
        }
        uses[type, default: 0] += count
      }
      shorthandUses.merge(file.shorthands.filter { types.isShorthand($0.key) }, uniquingKeysWith: +)
    }
    for (key, count) in shorthandUses {
      for type in types.types(behindShorthand: key) { uses[type, default: 0] += count }
    }
    return uses
  }

  private func shownTypes(of story: Story, _ mentions: Mentions) -> [DeclaredType] {
    let constructed = views(among: mentions.constructed, in: story.path)
    let styles = mentions.shorthands.flatMap(types.types(behindShorthand:))
    if let namesake = namesake(of: story, mentions, constructsOtherViews: !constructed.isEmpty) {
      namesakes[story] = namesake
      return ([namesake] + constructed + styles).uniqued()
    }
    if !constructed.isEmpty { return (constructed + styles).uniqued() }
    let named = views(among: mentions.named, in: story.path)
    return ((named.isEmpty && story.kind == .test ? viewsSetUp(in: story.path) : named) + styles).uniqued()
  }

  /// The type that a story's test class, provider or file is named after, unless its code says otherwise.
  private func namesake(of story: Story, _ mentions: Mentions, constructsOtherViews: Bool) -> DeclaredType? {
    let written = mentions.constructed + mentions.named
    let names = story.kind == .test ? [story.component, story.path.stem.testedName] : [story.component]
    for name in names {
      let mentioned = written.first { $0.written.lastName == name }.flatMap { types.resolve($0, from: story.path) }
      if let mentioned, !mentioned.isInTests { return mentioned }
      // A test often builds its view in a helper. A preview shows what it constructs, whatever it is called.
      let trustsName = story.kind == .test || !story.isNamedAfterItsFile && !constructsOtherViews
      guard trustsName, let type = types.type(calledLike: name, near: story.path), !type.isInTests else { continue }
      return type
    }
    return nil
  }

  private func viewsSetUp(in path: WorkspacePath) -> [DeclaredType] {
    if let known = sharedViews[path] { return known }
    let shared = code[path]?.shared ?? Mentions()
    let constructed = views(among: shared.constructed, in: path)
    let found = constructed.isEmpty ? views(among: shared.named, in: path) : constructed
    sharedViews[path] = found
    return found
  }

  private func views(among names: [TypeName], in path: WorkspacePath) -> [DeclaredType] {
    names.compactMap { types.resolve($0, from: path) }.filter(\.isView).compactMap(realView).uniqued()
  }

  /// An alias stands for its type, and a subclass in the tests for the class that it opens up.
  private func realView(_ view: DeclaredType) -> DeclaredType? {
    let mostSteps = 8
    let lineage = sequence(first: view) { type in
      type.parents.lazy.compactMap { self.types.parent(named: $0, of: type) }.first(where: \.isView)
    }
    let real = lineage.prefix(mostSteps).first { !$0.isInTests && $0.keyword != .typealias }
    return real.flatMap { $0.isConcrete && !$0.isPartOfPreviews ? $0 : nil }
  }
}

extension DeclaredType {
  /// A view that the app can show, unlike one of tests or previews.
  var isShippedView: Bool { isView && isConcrete && !isInTests && !isPartOfPreviews }

  /// A provider, or a wrapper that is declared inside one.
  fileprivate var isPartOfPreviews: Bool { name.includes("_Previews") || parents.contains("PreviewProvider") }
}
