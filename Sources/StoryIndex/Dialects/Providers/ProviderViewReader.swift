import Basics
import SwiftScan

/// Splits the `previews` of one type into its top-level views.
struct ProviderViewReader {
  /// What the code around a view passes down to it.
  private struct Context {
    var name = StoryName.none
    /// The provider's properties that were followed to get here.
    var members: [String] = []
    var isConditional = false
    var isOpaque = false
    var modifiers: [String] = []
    var depth = 0
  }

  /// What has been found so far.
  private struct Progress {
    var found: [FoundStory] = []
    /// The index of the next view at run time, or nil after a list of unknown length.
    var position: Int? = 0
    var sawListedProperty = false
    var forwardsLeft = ProviderViewReader.forwardLimit
  }

  /// Keeps absurd nesting, and properties that forward in a cycle, from overflowing the stack.
  private static let depthLimit = 12
  /// Properties that forward to each other can multiply views without bound.
  private static let forwardLimit = 256
  /// Modifiers are copied to every view of a group, so an absurd chain is cut off.
  private static let modifierLimit = 64
  /// Modifiers of SwiftUI and Prefire, whose effect is known.
  private static let plainModifiers: Set = [
    "previewDisplayName", "previewLayout", "previewDevice", "previewInterfaceOrientation", "previewContext",
    "previewUserStory", "previewState",
  ]

  private let outline: Outline
  /// The name of the provider's type, by which `previews` may call its siblings.
  private let typeName: String
  private let siblings: [String: Declaration]
  /// Properties whose stories are listed already, as configurations.
  private let listedProperties: Set<String>
  private let functionPrefixes: [String]

  init(
    _ outline: Outline, typeName: String, siblings: [Declaration] = [], listedProperties: Set<String> = [],
    functionPrefixes: [String] = []
  ) {
    self.outline = outline
    self.typeName = typeName
    self.listedProperties = listedProperties
    self.functionPrefixes = functionPrefixes
    let named = siblings.filter { !$0.isType }.map { (outline.name(of: $0), $0) }
    self.siblings = Dictionary(named) { first, _ in first }
  }

  func views(of previews: Declaration) -> [FoundStory] {
    var progress = Progress()
    if let code = outline.code(of: previews) { read(block: code, Context(), &progress) }
    if progress.found.isEmpty, !progress.sawListedProperty { return [outline.unreadableProviderStory(previews)] }
    if let only = progress.found.only, previews.range.contains(only.selection) {
      return [widened(only, to: previews)]
    }
    return progress.found
  }

  /// A provider's only view takes all of `previews` as its snippet, and the nearest doc comment as its own.
  private func widened(_ only: FoundStory, to previews: Declaration) -> FoundStory {
    var story = only
    let isForwarded = !story.candidate.members.isEmpty
    if !isForwarded, let body = outline.plainBodyOffsets(of: previews) { story.snippetOffsets = [body] }
    var starts = [story.tokens.lowerBound, previews.range.lowerBound]
    if let provider = outline.parent(of: previews) { starts.append(provider.range.lowerBound) }
    story.documented = starts.first { outline.text.documentation(before: $0) != nil }
    return story
  }

  // MARK: Statements

  private func read(block: Range<Int>, _ context: Context, _ progress: inout Progress) {
    let statements = outline.statements(in: block)
    // An explicit `return` turns the view builder off: the other statements only prepare.
    let hasReturn = statements.contains { outline.keyword($0.lowerBound) == .return }
    // Each branch of an `#if`, and each case of a `switch`, starts at the same position as the first.
    var positionsAtOpenIfs: [Int?] = []
    let positionAtStart = progress.position
    for statement in statements {
      var inner = context
      inner.depth += 1
      if !positionsAtOpenIfs.isEmpty { inner.isConditional = true }
      let keyword = outline.keyword(statement.lowerBound)
      if let directive = outline.directive(statement.lowerBound) {
        switch directive {
        case .if: positionsAtOpenIfs.append(progress.position)
        case .elseif, .else: if let position = positionsAtOpenIfs.last { progress.position = position }
        case .endif: _ = positionsAtOpenIfs.popLast()
        }
      } else if keyword == .case || keyword == .default {
        progress.position = positionAtStart
      } else if hasReturn {
        if keyword == .return { read(view: statement.dropFirst(), inner, &progress) }
      } else if keyword == .if || keyword == .switch, context.depth < Self.depthLimit {
        inner.isConditional = true
        read(branchesOf: statement, inner, &progress)
      } else if isExpression(statement) {
        read(view: statement, inner, &progress)
      }
    }
  }

  /// The views after the statement are numbered as if its first branch were taken.
  private func read(branchesOf statement: Range<Int>, _ context: Context, _ progress: inout Progress) {
    let start = progress.position
    var ends: [Int?] = []
    for brace in outline.topLevel(statement) where outline.kind(brace) == .leftBrace {
      // Any other brace is a closure in the condition.
      let next = outline.after(brace)
      guard next >= statement.upperBound || outline.keyword(next) == .else else { continue }
      progress.position = start
      read(block: outline.contents(of: brace), context, &progress)
      ends.append(progress.position)
    }
    if let endOfFirstBranch = ends.first { progress.position = endOfFirstBranch }
  }

  private func isExpression(_ statement: Range<Int>) -> Bool {
    let first = statement.lowerBound
    let keyword = outline.keyword(first)
    if keyword.introducesDeclaration || [.guard, .for, .while].contains(keyword) { return false }
    if outline.kind(first) == .at || outline.kind(first) == .poundWord { return false }
    let isAssignment = outline.topLevel(statement).contains { outline.spells($0, "=") }
    return !isAssignment
  }

  // MARK: Views

  private func read(view: Range<Int>, _ outer: Context, _ progress: inout Progress) {
    guard !view.isEmpty else { return }
    let chain = unqualifiedChain(in: view)
    var context = applying(chain, to: outer)
    guard let root = chain.first else { return add(view, context, &progress) }
    let rootName = outline.word(root.nameIndex)
    let isType = outline.isCapitalized(root.nameIndex)
    let canDescend = context.depth < Self.depthLimit && progress.forwardsLeft > 0

    if listedProperties.contains(rootName) {
      progress.sawListedProperty = true
      progress.position = nil
    } else if rootName == "Group", canDescend, let brace = outline.closure(of: root) {
      read(block: outline.closureBody(brace), context, &progress)
    } else if rootName == "ForEach" {
      if context.name == .none { context.name = displayName(insideLoop: root) }
      add(view, context, &progress, isRepeated: true)
      progress.found[progress.found.count - 1].candidate.view?.loopLength = outline.length(ofLoop: root)
    } else if canDescend, rootName != "previews", let sibling = siblings[rootName], let code = outline.code(of: sibling)
    {
      context.members.append(rootName)
      let countBefore = progress.found.count
      forward(view, to: code, isShared: !sibling.isProperty, context, &progress)
      let staysInPlace = progress.found.count == countBefore + 1 && progress.found[countBefore].tokens == view
      if staysInPlace, let body = outline.bodyOffsets(of: sibling) {
        // Arguments are part of the story, so a call that has some stays above the body.
        progress.found[countBefore].snippetOffsets =
          root.arguments.isEmpty ? [body] : [outline.offsets(of: view), body]
      }
    } else if canDescend, !isType, let value = outline.localValue(named: rootName, before: view.lowerBound) {
      forward(view, to: value, isShared: false, context, &progress)
    } else {
      // Like a function, another type's property may name the view.
      let isOthersMember = !root.isInvoked && chain.count > 1 && context.name == .none
      if !isType || isOthersMember { context.isOpaque = true }
      let showsOtherProvider = chain.contains { outline.spells($0.nameIndex, "previews") }
      add(view, context, &progress, isRepeated: showsOtherProvider, rootType: rootName)
    }
  }

  /// The links of a view, without a leading `Self.` or the like.
  private func unqualifiedChain(in view: Range<Int>) -> [Call] {
    var chain = outline.chain(in: view)
    let qualifiers = ["Self", "self", "SwiftUI", typeName]
    if let first = chain.first, !first.isInvoked, qualifiers.contains(outline.word(first.nameIndex)) {
      chain.removeFirst()
    }
    return chain
  }

  /// The context with what a view's modifiers add to it. The outermost display name wins.
  private func applying(_ chain: [Call], to outer: Context) -> Context {
    var context = outer
    let modifiers = chain.dropFirst()
    if context.name == .none { context.name = displayName(in: chain) }
    if modifiers.contains(where: mayRename) { context.isOpaque = true }
    if context.name == .none {
      context.modifiers += modifiers.prefix(Self.modifierLimit).map { outline.word($0.nameIndex) }
    }
    return context
  }

  /// A property that holds several views gives them all. One view stays at the place that uses it, and so do those of
  /// a function, which `isShared` between its callers.
  private func forward(
    _ view: Range<Int>, to code: Range<Int>, isShared: Bool, _ outer: Context, _ progress: inout Progress
  ) {
    var inner = Progress(position: progress.position, forwardsLeft: progress.forwardsLeft - 1)
    read(block: code, outer, &inner)
    progress.forwardsLeft = inner.forwardsLeft
    if inner.sawListedProperty { progress.sawListedProperty = true }

    let holdsSeveralViews = inner.found.count > 1 && !isShared
    let holdsOnlyListedViews = inner.found.isEmpty && inner.sawListedProperty
    if holdsSeveralViews || holdsOnlyListedViews {
      progress.found += inner.found
      progress.position = inner.position
      return
    }

    var context = outer
    if let only = inner.found.only?.candidate {
      context.name = only.name
      context.members = only.members
      context.isOpaque = only.view?.isOpaque ?? true
      add(view, context, &progress, isRepeated: only.isRepeated)
    } else {
      context.isOpaque = true
      // Views that all have the same position are the branches of one view.
      let position = progress.position
      let isSeveral = inner.found.contains { $0.candidate.isRepeated || $0.candidate.view?.position != position }
      add(view, context, &progress, isRepeated: isSeveral)
    }
  }

  private func add(
    _ view: Range<Int>, _ context: Context, _ progress: inout Progress, isRepeated: Bool = false,
    rootType: String? = nil
  ) {
    var standing = ProviderView(
      position: progress.position, isConditional: context.isConditional, isOpaque: context.isOpaque)
    standing.replays = outline.replayedNames(in: view, functionPrefixes: functionPrefixes)
    if context.name == .none {
      standing.modifiers = context.modifiers
      standing.rootType = rootType
    }
    var candidate = StoryCandidate(kind: .provider, name: context.name, isRepeated: isRepeated)
    candidate.members = context.members
    candidate.view = standing
    progress.found.append(
      FoundStory(
        candidate: candidate, tokens: view, selection: view.lowerBound, snippetOffsets: [outline.offsets(of: view)]))
    progress.position = isRepeated ? nil : progress.position.map { $0 + 1 }
  }

  // MARK: Names

  private func displayName(in chain: [Call]) -> StoryName {
    let modifier = chain.last { outline.spells($0.nameIndex, "previewDisplayName") }
    return outline.storyName(modifier?.unlabelled.first)
  }

  private func displayName(insideLoop loop: Call) -> StoryName {
    guard let brace = outline.closure(of: loop), let view = outline.statements(in: outline.closureBody(brace)).last
    else { return .none }
    return displayName(in: outline.chain(in: view))
  }

  /// A team's own modifier, such as `previewAllSizes()`, may name the view or repeat it.
  private func mayRename(_ modifier: Call) -> Bool {
    let name = outline.word(modifier.nameIndex)
    // `preview` and `displayName`, whichever case their first letter has.
    let isAboutPreviews = name.includes("review") || name.includes("isplayName")
    return isAboutPreviews && !Self.plainModifiers.contains(name)
  }
}
