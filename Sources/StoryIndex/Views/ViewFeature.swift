import Basics
import SourceModel

/// Keeps the links from stories to views between requests. Listing stories never pays for it.
package final class ViewFeature {
  private struct Linked {
    let stories: StoryIndex
    let typeGeneration: Int
    let views: ViewIndex
  }

  private let types: TypeCache
  private var uses = DerivedFacts<TypeUses>(of: .swift)
  private var code: [WorkspacePath: StoryCode] = [:]
  private var changedPaths: Set<WorkspacePath> = []
  private var linked: Linked?

  package init(types: TypeCache) { self.types = types }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    uses.invalidate(path, kind)
    if kind == .swift, linked != nil { changedPaths.insert(path) }
  }

  /// Most edits change neither a type nor what a story constructs, and leave the index as it is.
  package func index(of stories: StoryIndex, facts: WorkspaceFacts, in files: any WorkspaceFiles) -> ViewIndex {
    let table = types.table(in: files)
    let codeChanged = readStoryCode(of: stories, facts: facts, in: files)
    if let linked, linked.stories === stories, linked.typeGeneration == types.generation, !codeChanged {
      return linked.views
    }
    let views = ViewIndex(stories, types: table, code: code)
    linked = Linked(stories: stories, typeGeneration: types.generation, views: views)
    return views
  }

  /// How often each view is constructed outside stories and tests.
  package func useCounts(of views: ViewIndex, facts: WorkspaceFacts, in files: any WorkspaceFiles)
    -> [DeclaredType: Int]
  {
    views.uses(in: usesByFile(facts: facts, in: files))
  }

  package func relations(of views: ViewIndex, facts: WorkspaceFacts, in files: any WorkspaceFiles) -> ViewRelations {
    ViewRelations(usesByFile(facts: facts, in: files), types: views.types)
  }

  private func usesByFile(facts: WorkspaceFacts, in files: any WorkspaceFiles) -> [WorkspacePath: TypeUses] {
    uses.all(in: files) { [sources = facts.sources] path, file in
      file.outline.map { TypeUses($0, facts: sources[path]) }
    }
  }

  /// Returns whether the stories of a changed file construct other things than they did.
  private func readStoryCode(of stories: StoryIndex, facts: WorkspaceFacts, in files: any WorkspaceFiles) -> Bool {
    let changed = Array(changedPaths)
    changedPaths = []
    let before = changed.map { code.removeValue(forKey: $0) }
    // Under a new index, a file that did not change can have gained a story too.
    let hasSameStories = linked?.stories === stories
    let withStories =
      hasSameStories ? changed.filter { !stories.stories(in: $0).isEmpty } : stories.stories.map(\.path).uniqued()
    let unread = withStories.filter { code[$0] == nil }
    let read = files.read(unread) { [sources = facts.sources] path, file -> StoryCode? in
      guard let outline = file.outline, let source = sources[path] else { return nil }
      return StoryCode(outline, facts: source)
    }
    for (path, storyCode) in read { code[path] = storyCode }
    return zip(changed, before).contains { path, old in code[path] != old }
  }
}
