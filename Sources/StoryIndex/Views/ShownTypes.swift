import Basics
import Incremental
import SourceModel

/// What one story shows.
final class ShownTypes: Located {
  let story: Story
  /// The type that it is named after, and so is about.
  let namesake: DeclaredType?
  /// With the namesake first.
  let types: [DeclaredType]
  /// The calls in it that may be shorthands.
  let shorthands: [String]

  fileprivate init(by story: Story, namesake: DeclaredType?, others: [DeclaredType], shorthands: [String]) {
    self.story = story
    self.namesake = namesake
    self.shorthands = shorthands
    types = ([namesake].compactMap { $0 } + others).uniqued()
  }

  var path: WorkspacePath { story.path }
}

/// Leads from the names in the stories of one file to types.
final class ShownTypeFinder {
  /// An alias of an alias of a subclass is far fewer.
  private static let mostStepsToRealView = 8

  private let path: WorkspacePath
  private let code: StoryCode
  private let types: TypeTable
  private let helpers: TestHelpers

  init(in path: WorkspacePath, code: StoryCode, types: TypeTable, helpers: TestHelpers) {
    self.path = path
    self.code = code
    self.types = types
    self.helpers = helpers
  }

  func types(shownBy story: Story) -> ShownTypes {
    let mentions = code.own[story.origin] ?? Mentions()
    var shown = views(among: mentions.constructed)
    let namesake = namesake(of: story, mentions, constructsOtherViews: !shown.isEmpty)
    if namesake.map(types.isView) != true, shown.allSatisfy(types.isContainer) {
      shown += viewsFromElsewhere(of: story, mentions)
    }
    if namesake != nil || !shown.allSatisfy(types.isContainer) { shown.removeAll(where: types.isContainer) }
    let styles = mentions.shorthands.flatMap(types.types(behindShorthand:))
    return ShownTypes(by: story, namesake: namesake, others: shown + styles, shorthands: mentions.shorthands)
  }

  /// For a story that constructs no view itself: those that the first fitting way gives.
  private func viewsFromElsewhere(of story: Story, _ mentions: Mentions) -> [DeclaredType] {
    let shared = story.kind == .test ? code.shared : Mentions()
    let named = Set((mentions.constructed + mentions.named + shared.constructed + shared.named).map(\.written.lastName))
    let isInScope = { [types] (owner: String) in
      named.contains(owner) || owner.hasSuffix("TestCase")
        || story.container.map { types.conforms($0, to: owner) } == true
    }
    let made = { [types] (code: Mentions) in code.calls.flatMap { types.results(ofFunction: $0, where: named.contains) }
    }
    let ways: [() -> [DeclaredType]] = [
      { self.views(among: mentions.named) },
      {
        self.views(among: mentions.named.map { TypeName(written: $0.written.dropping("_Previews"), scope: $0.scope) })
      },
      { self.realViews(made(mentions)) },
      { self.views(among: shared.constructed) },
      { self.views(among: shared.named) },
      { self.realViews(made(shared)) },
      {
        story.kind == .test
          ? self.views(
            among: self.helpers.mentions(calledBy: mentions, from: self.path, isInScope: isInScope).constructed) : []
      },
    ]
    return ways.lazy.map { $0().filter { !self.types.isContainer($0) } }.first { !$0.isEmpty } ?? []
  }

  /// The type that a story's test class, provider or file is named after, unless its code says otherwise.
  private func namesake(of story: Story, _ mentions: Mentions, constructsOtherViews: Bool) -> DeclaredType? {
    let written = mentions.constructed + mentions.named
    let names = story.kind == .test ? [story.component, path.stem.testedName] : [story.component]
    for name in names {
      let mentioned = written.first { $0.written.lastName == name }.flatMap { types.resolve($0, from: path) }
      // A test often builds its view in a helper. A preview shows what it constructs, whatever it is called.
      let trustsName = story.kind == .test || !story.isNamedAfterItsFile && !constructsOtherViews
      let candidates = [mentioned, trustsName ? types.type(calledLike: name, near: path) : nil].compactMap { $0 }
      if let type = candidates.first(where: {
        !$0.isInTests && (types.isView($0) || isUsedAsValue($0, by: story, mentions))
      }) {
        return type
      }
    }
    return nil
  }

  /// An enum that is only named is a namespace, such as one of localised strings.
  private func isUsedAsValue(_ type: DeclaredType, by story: Story, _ mentions: Mentions) -> Bool {
    let all = story.kind == .test ? [mentions, code.shared] : [mentions]
    let names = all.flatMap { type.keyword == .enum ? $0.constructed : $0.constructed + $0.named }
    return names.contains { $0.written.lastName == type.name.lastName && types.resolve($0, from: path) == type }
  }

  private func views(among names: [TypeName]) -> [DeclaredType] {
    realViews(names.compactMap { types.resolve($0, from: path) })
  }

  private func realViews(_ all: [DeclaredType]) -> [DeclaredType] {
    all.filter(types.isView).compactMap(realView).uniqued()
  }

  /// An alias stands for its type, and a subclass in the tests for the class that it opens up.
  private func realView(_ view: DeclaredType) -> DeclaredType? {
    let lineage = sequence(first: view) { [types] type in
      types.parents(of: type).lazy.compactMap { types.parent(named: $0, of: type) }.first(where: types.isView)
    }
    let real = lineage.prefix(Self.mostStepsToRealView).first { !$0.isInTests && $0.keyword != .typealias }
    return real.flatMap { $0.isConcrete && !types.isPartOfPreviews($0) ? $0 : nil }
  }
}

extension TypeTable {
  /// A view that the app can show, unlike one of tests or previews.
  func isShippedView(_ type: DeclaredType) -> Bool {
    type.isConcrete && !type.isInTests && isView(type) && !isPartOfPreviews(type)
  }

  /// A controller that only frames the one of interest.
  fileprivate func isContainer(_ type: DeclaredType) -> Bool {
    type.keyword == .class
      && ["UINavigationController", "UITabBarController", "UIWindow"].contains { conforms(type.name.lastName, to: $0) }
  }

  /// A provider, or a wrapper that is declared inside one.
  fileprivate func isPartOfPreviews(_ type: DeclaredType) -> Bool {
    type.name.includes("_Previews") || parents(of: type).contains("PreviewProvider")
  }
}
