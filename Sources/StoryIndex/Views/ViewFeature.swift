import Basics
import SourceModel

/// Keeps the links from stories to views between requests. Listing stories never pays for it.
package final class ViewFeature {
  private let types: TypeCache
  private var uses = DerivedFacts<TypeUses>(of: .swift)
  /// What has been read of files with stories. It outlives the index.
  private var code: [WorkspacePath: StoryCode] = [:]
  /// The files whose text or stories have changed since the index was last asked for.
  private var changedPaths: Set<WorkspacePath> = []
  private var linked: ViewIndex?

  package init(types: TypeCache) { self.types = types }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    uses.invalidate(path, kind)
    guard kind == .swift, !code.isEmpty || linked != nil else { return }
    code[path] = nil
    if linked != nil { changedPaths.insert(path) }
  }

  /// Must be called when the stories get a new index.
  package func startOver() {
    linked = nil
    changedPaths = []
  }

  package func index(of stories: StoryIndex, in files: any WorkspaceFiles) -> ViewIndex {
    let table = types.table(in: files)
    guard let linked else { return link(stories, types: table, in: files) }
    guard !changedPaths.isEmpty else { return linked }
    let changed = changedPaths
    changedPaths = []
    readCode(of: changed.filter { !stories.stories(in: $0).isEmpty }, by: stories.lookups.facts, in: files)
    for path in changed { linked.update(code[path], at: path) }
    stories.lookups.tracker.settle()
    return linked
  }

  private func link(_ stories: StoryIndex, types: TypeTable, in files: any WorkspaceFiles) -> ViewIndex {
    readCode(of: Set(stories.stories.map(\.path)), by: stories.lookups.facts, in: files)
    let views = ViewIndex(stories, types: types, code: code)
    linked = views
    // A file that did not change can gain a story too, as a test does with its first image.
    stories.links.stories.observe { [weak self] path, _, _ in self?.changedPaths.insert(path) }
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

  private func readCode(of paths: Set<WorkspacePath>, by facts: WorkspaceFacts, in files: any WorkspaceFiles) {
    let unread = paths.filter { code[$0] == nil }
    // A worker may outlive this call for a moment, and must not make the next edit copy the facts of every file.
    let sources = Dictionary(uniqueKeysWithValues: unread.compactMap { path in facts.sources[path].map { (path, $0) } })
    let read = files.read(Array(unread)) { path, file -> StoryCode? in
      guard let outline = file.outline, let source = sources[path] else { return nil }
      return StoryCode(outline, facts: source)
    }
    code.merge(read) { _, new in new }
  }
}
