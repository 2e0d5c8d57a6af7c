import Basics
import SourceModel
import StoryIndex

/// What is kept between questions about types. Listing stories never pays for it.
struct ViewCache {
  fileprivate var typeFacts = DerivedFacts<TypeFacts>(of: .swift)
  fileprivate var uses = DerivedFacts<TypeUses>(of: .swift)
  fileprivate var code: [String: StoryCode] = [:]
  /// The files that changed since the index was last checked.
  fileprivate var changedPaths: Set<String> = []
  fileprivate var files: [String: TypeFacts] = [:]
  fileprivate var linked: (stories: StoryIndex, views: ViewIndex)?

  mutating func invalidate(_ path: String, _ kind: FileKind) {
    typeFacts.invalidate(path, kind)
    uses.invalidate(path, kind)
    if kind == .swift, linked != nil { changedPaths.insert(path) }
  }
}

extension Workspace {
  /// Most edits change neither a type nor what a story constructs, and leave the index as it is.
  var viewIndex: ViewIndex {
    let stories = index
    let old = viewCache.linked
    if let old, old.stories === stories, viewCache.changedPaths.isEmpty { return old.views }
    let changed = viewCache.changedPaths
    viewCache.changedPaths = []
    let typesChanged = updateTypeFacts(changed)
    let codeChanged = updateStoryCode(changed, isComplete: old?.stories === stories)
    if let old, old.stories === stories, !typesChanged, !codeChanged { return old.views }
    let types = old.flatMap { typesChanged ? nil : $0.views.types } ?? TypeTable(viewCache.files)
    let views = ViewIndex(stories, types: types, code: viewCache.code)
    viewCache.linked = (stories, views)
    return views
  }

  func selection(of type: DeclaredType) -> TextRange { type.selection(in: viewCache.files[type.path]) }

  func documentation(of type: DeclaredType) -> String? {
    guard let text = files.document(at: type.path)?.document.text else { return nil }
    return type.documentation(in: viewCache.files[type.path], text: text)
  }

  var typeUses: [DeclaredType: Int] {
    let byFile = viewCache.uses.all(in: files) { [sources = facts.sources] path, file in
      file.outline.map { TypeUses($0, facts: sources[path]) }
    }
    return viewIndex.uses(in: byFile)
  }

  /// Returns whether any of the changed files declares other types than it did.
  private func updateTypeFacts(_ changed: Set<String>) -> Bool {
    let before = changed.map { viewCache.files[$0] }
    // Letting go of the old table spares a copy of it.
    viewCache.files = [:]
    viewCache.files = viewCache.typeFacts.all(in: files) { _, file in
      file.outline.map { TypeFacts($0, lines: file.lines) }
    }
    return zip(changed, before).contains { path, old in
      guard let old, let new = viewCache.files[path] else { return true }
      return !old.declaresTheSame(as: new)
    }
  }

  /// Returns whether the stories of a changed file construct other things than they did. `isComplete` says that no
  /// other file can have gained a story.
  private func updateStoryCode(_ changed: Set<String>, isComplete: Bool) -> Bool {
    let before = changed.map { viewCache.code.removeValue(forKey: $0) }
    let withStories = isComplete ? changed.filter { !index.stories(in: $0).isEmpty } : Set(index.stories.map(\.path))
    let unread = withStories.filter { viewCache.code[$0] == nil }
    let results = files.read(Array(unread)) { [sources = facts.sources] path, file -> StoryCode? in
      guard let outline = file.outline, let facts = sources[path] else { return nil }
      return StoryCode(outline, facts: facts)
    }
    for file in results { viewCache.code[file.path] = file.value ?? nil }
    return zip(changed, before).contains { viewCache.code[$0] != $1 }
  }
}
