import Basics
import SwiftScan

/// A story's standing among the views of its provider.
struct ProviderView: Equatable, Sendable {
  /// Its index at run time if every condition holds, or nil after a list of unknown length.
  var position: Int?
  /// It is inside an `if`, a `switch` or an `#if`, so it may not exist at run time.
  var isConditional = false
  /// Code that cannot be read here may give it a name or make several views of it.
  var isOpaque = false
  /// It stands in for a `previews` that its file does not declare.
  var isInherited = false
  /// For an unnamed view, its modifiers, any of which may be a helper that names it.
  var modifiers: [String] = []
  /// For an unnamed view, the type that it constructs, which may name what it holds.
  var rootType: String?
  /// The names that such a type gives, once linking has found it.
  var innerNames: [String] = []
  /// The story functions, or types of them, that it shows again.
  var replays: [String] = []
}

/// Splits the `previews` of one type into its top-level views.
struct ProviderViewReader {
  private struct Context {
    var name = StoryName.none
    var members: [String] = []
    var isConditional = false
    var isOpaque = false
    var modifiers: [String] = []
    var depth = 0
  }

  private let outline: Outline
  /// The name of the provider's type, by which `previews` may call its siblings.
  private let typeName: String
  private let siblings: [String: Declaration]
  /// Properties whose stories another dialect lists.
  private let listed: Set<String>
  private let functionPrefixes: [String]

  private static let depthLimit = 12
  private static let plainModifiers: Set = [
    "previewDisplayName", "previewLayout", "previewDevice", "previewInterfaceOrientation", "previewContext",
    "previewUserStory", "previewState",
  ]

  init(_ outline: Outline, typeName: String, siblings: [Declaration], listed: Set<String>, functionPrefixes: [String]) {
    self.typeName = typeName
    (self.outline, self.listed, self.functionPrefixes) = (outline, listed, functionPrefixes)
    self.siblings = Dictionary(siblings.filter { !$0.isType }.map { (outline.name(of: $0), $0) }) { first, _ in first }
  }

  func views(of previews: Declaration) -> [FoundStory] {
    var walk = Walk()
    if let code = outline.code(of: previews) { read(block: code, Context(), &walk) }
    guard !walk.found.isEmpty || walk.sawListed else { return [outline.unreadableProviderStory(previews)] }
    if walk.found.count == 1, previews.range.contains(walk.found[0].selection) {
      let isForwarded = !walk.found[0].candidate.members.isEmpty
      if let body = previews.body, !outline.spells(body + 1, "get"), !isForwarded {
        walk.found[0].snippetOffsets = [outline.innerOffsets(of: body)]
      }
      let documented = [walk.found[0].tokens, previews.range, outline.parent(of: previews)?.range]
      walk.found[0].documented = documented.compactMap { $0?.lowerBound }
        .first { outline.text.documentation(before: $0) != nil }
    }
    return walk.found
  }

  private struct Walk {
    var found: [FoundStory] = []
    var position: Int? = 0
    var sawListed = false
    /// Properties that forward to each other can multiply views without bound.
    var forwardsLeft = 256
  }

  private func read(block: Range<Int>, _ context: Context, _ walk: inout Walk) {
    let statements = outline.statements(in: block)
    // An explicit `return` turns the view builder off: the other statements only prepare.
    let returns = statements.filter { outline.keyword($0.lowerBound) == .return }
    var branchStarts: [Int?] = []
    let blockStart = walk.position
    for statement in statements {
      var inner = context
      inner.depth += 1
      inner.isConditional = context.isConditional || !branchStarts.isEmpty
      let first = statement.lowerBound
      if let directive = outline.directive(first) {
        switch directive {
        case .if: branchStarts.append(walk.position)
        case .elseif, .else: walk.position = branchStarts.last ?? walk.position
        case .endif: _ = branchStarts.popLast()
        }
      } else if [.case, .default].contains(outline.keyword(first)) {
        walk.position = blockStart
      } else if !returns.isEmpty {
        if outline.keyword(first) == .return { read(view: span(first + 1, statement.upperBound), inner, &walk) }
      } else if [.if, .switch].contains(outline.keyword(first)), context.depth < Self.depthLimit {
        inner.isConditional = true
        read(branchesOf: statement, inner, &walk)
      } else if isExpression(statement) {
        read(view: statement, inner, &walk)
      }
    }
  }

  private func read(branchesOf statement: Range<Int>, _ context: Context, _ walk: inout Walk) {
    let start = walk.position
    var ends: [Int?] = []
    for brace in outline.topLevel(statement) where outline.kind(brace) == .leftBrace {
      let next = outline.after(brace)
      guard next >= statement.upperBound || outline.keyword(next) == .else else { continue }
      walk.position = start
      read(block: outline.contents(of: brace), context, &walk)
      ends.append(walk.position)
    }
    walk.position = ends.first ?? start
  }

  private func isExpression(_ statement: Range<Int>) -> Bool {
    let first = statement.lowerBound
    let keyword = outline.keyword(first)
    return !keyword.introducesDeclaration && ![.guard, .for, .while].contains(keyword) && outline.kind(first) != .at
      && outline.kind(first) != .poundWord && !outline.topLevel(statement).contains { outline.spells($0, "=") }
  }

  private func read(view: Range<Int>, _ outer: Context, _ walk: inout Walk) {
    guard !view.isEmpty else { return }
    var chain = outline.chain(in: view)
    if let root = chain.first, !root.isInvoked,
      ["Self", "self", "SwiftUI", typeName].contains(outline.word(root.nameIndex))
    {
      chain.removeFirst()
    }
    var context = outer
    if context.name == .none { context.name = displayName(in: chain) }
    context.isOpaque = context.isOpaque || chain.dropFirst().contains(where: mayRename)
    if context.name == .none { context.modifiers += chain.dropFirst().prefix(64).map { outline.word($0.nameIndex) } }
    guard let root = chain.first else { return add(view, context, &walk) }
    let rootName = outline.word(root.nameIndex)
    let canDescend = context.depth < Self.depthLimit && walk.forwardsLeft > 0

    if listed.contains(rootName) {
      (walk.sawListed, walk.position) = (true, nil)
    } else if rootName == "Group", canDescend, let brace = outline.closure(of: root) {
      read(block: outline.closureBody(brace), context, &walk)
    } else if rootName == "ForEach" {
      let body = outline.closure(of: root).flatMap { outline.statements(in: outline.closureBody($0)).last }
      if context.name == .none { context.name = displayName(in: body.map(outline.chain) ?? []) }
      add(view, context, &walk, isRepeated: true)
    } else if let sibling = siblings[rootName], rootName != "previews", canDescend, let code = outline.code(of: sibling)
    {
      context.members.append(rootName)
      let countBefore = walk.found.count
      forward(view, to: code, isShared: !sibling.isProperty, context, &walk)
      if walk.found.count == countBefore + 1, walk.found[countBefore].tokens == view,
        let body = outline.bodyOffsets(of: sibling)
      {
        // Arguments are part of the story, so a call that has some stays above the body.
        walk.found[countBefore].snippetOffsets = root.arguments.isEmpty ? [body] : [outline.offsets(of: view), body]
      }
    } else if !outline.isCapitalized(root.nameIndex), canDescend,
      let value = outline.localValue(named: rootName, before: view.lowerBound)
    {
      forward(view, to: value, isShared: false, context, &walk)
    } else {
      context.isOpaque = context.isOpaque || !outline.isCapitalized(root.nameIndex)
      add(view, context, &walk, isRepeated: chain.contains { outline.spells($0.nameIndex, "previews") })
      if context.name == .none { walk.found[walk.found.count - 1].candidate.view?.rootType = rootName }
    }
  }

  /// A property that holds several views gives them all. One view stays at the place that uses it.
  private func forward(
    _ view: Range<Int>, to code: Range<Int>, isShared: Bool, _ context: Context, _ walk: inout Walk
  ) {
    var inner = Walk(position: walk.position, forwardsLeft: walk.forwardsLeft - 1)
    read(block: code, context, &inner)
    walk.forwardsLeft = inner.forwardsLeft
    walk.sawListed = walk.sawListed || inner.sawListed
    if inner.found.count > 1 && !isShared || inner.found.isEmpty && inner.sawListed {
      walk.found += inner.found
      walk.position = inner.position
      return
    }
    var context = context
    let only = inner.found.only?.candidate
    if let only { (context.name, context.members) = (only.name, only.members) }
    context.isOpaque = only?.view?.isOpaque ?? true
    let isSeveral = inner.found.contains { $0.candidate.isRepeated || $0.candidate.view?.position != walk.position }
    add(view, context, &walk, isRepeated: isSeveral && (only?.isRepeated ?? true))
  }

  private func add(_ view: Range<Int>, _ context: Context, _ walk: inout Walk, isRepeated: Bool = false) {
    var candidate = StoryCandidate(kind: .provider, name: context.name, isRepeated: isRepeated)
    candidate.members = context.members
    candidate.view = ProviderView(
      position: walk.position, isConditional: context.isConditional, isOpaque: context.isOpaque,
      modifiers: context.name == .none ? context.modifiers : [],
      replays: view.prefix(512).filter(isReplay).map(outline.word))
    walk.position = isRepeated ? nil : walk.position.map { $0 + 1 }
    walk.found.append(
      FoundStory(
        candidate: candidate, tokens: view, selection: view.lowerBound, snippetOffsets: [outline.offsets(of: view)]))
  }

  private func displayName(in chain: [Call]) -> StoryName {
    outline.storyName(chain.last { outline.spells($0.nameIndex, "previewDisplayName") }?.unlabelled.first)
  }

  /// A team's own modifier, such as `previewAllSizes()`, may name the view or repeat it.
  private func mayRename(_ modifier: Call) -> Bool {
    let name = outline.word(modifier.nameIndex)
    return (name.includes("review") || name.includes("isplayName")) && !Self.plainModifiers.contains(name)
  }

  /// `story_X`, `TagStories()` and `TagStories.previews` replay stories; `TagStories.sampleModel` does not.
  private func isReplay(_ index: Int) -> Bool {
    guard outline.kind(index) == .name else { return false }
    if functionPrefixes.contains(where: { outline.name(index, startsWith: $0) }) { return true }
    guard outline.isCapitalized(index) else { return false }
    let holdsStories = outline.namesStoriesType(index)
    let end = outline.kind(index + 1) == .leftParen ? outline.after(index + 1) : index + 1
    guard outline.kind(end) == .dot else { return end > index + 1 && holdsStories }
    let member = outline.word(end + 1)
    return member == "self" && holdsStories || member.includes("tories") || member.withoutSuffix("reviews") != nil
  }
}
