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

  /// What the file's tests build in `setUp`, in properties and in helpers.
  private lazy var viewsSetUp: [DeclaredType] = {
    let constructed = views(among: code.shared.constructed)
    return constructed.isEmpty ? views(among: code.shared.named) : constructed
  }()

  init(in path: WorkspacePath, code: StoryCode, types: TypeTable) {
    self.path = path
    self.code = code
    self.types = types
  }

  func types(shownBy story: Story) -> ShownTypes {
    let mentions = code.own[story.origin] ?? Mentions()
    var shown = views(among: mentions.constructed)
    let namesake = namesake(of: story, mentions, constructsOtherViews: !shown.isEmpty)
    if namesake == nil, shown.isEmpty {
      shown = views(among: mentions.named)
      if shown.isEmpty, story.kind == .test { shown = viewsSetUp }
    }
    let styles = mentions.shorthands.flatMap(types.types(behindShorthand:))
    return ShownTypes(by: story, namesake: namesake, others: shown + styles, shorthands: mentions.shorthands)
  }

  /// The type that a story's test class, provider or file is named after, unless its code says otherwise.
  private func namesake(of story: Story, _ mentions: Mentions, constructsOtherViews: Bool) -> DeclaredType? {
    let written = mentions.constructed + mentions.named
    let names = story.kind == .test ? [story.component, path.stem.testedName] : [story.component]
    for name in names {
      let mentioned = written.first { $0.written.lastName == name }.flatMap { types.resolve($0, from: path) }
      if let mentioned, !mentioned.isInTests { return mentioned }
      // A test often builds its view in a helper. A preview shows what it constructs, whatever it is called.
      let trustsName = story.kind == .test || !story.isNamedAfterItsFile && !constructsOtherViews
      guard trustsName, let type = types.type(calledLike: name, near: path), !type.isInTests else { continue }
      return type
    }
    return nil
  }

  private func views(among names: [TypeName]) -> [DeclaredType] {
    names.compactMap { types.resolve($0, from: path) }.filter(types.isView).compactMap(realView).uniqued()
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

  /// A provider, or a wrapper that is declared inside one.
  fileprivate func isPartOfPreviews(_ type: DeclaredType) -> Bool {
    type.name.includes("_Previews") || parents(of: type).contains("PreviewProvider")
  }
}
