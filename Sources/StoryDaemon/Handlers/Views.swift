import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  /// `stories/snapshots` has the rest.
  private static let mostViewPictures = 8

  func views(_ request: ViewsRequest) -> ViewsRequest.Result {
    let matching = entries(matching: request.query.flatMap(ViewSearch.init))
    var kept = matching.filter { _, view in
      switch request.without {
      case .story: view.stories.isEmpty
      case .snapshot: view.snapshotCount == 0
      case .picture: view.snapshotCount == 0 && view.appearanceCount == 0
      case nil: true
      }
    }
    // A team that has few pictures should begin with the most used views. The sort is stable.
    if request.without == .snapshot || request.without == .picture {
      kept.sort { $0.entry.useCount > $1.entry.useCount }
    }
    var result = ViewsRequest.Result(
      views: kept.prefix(request.limit ?? .max).map { $0.info($1) }, total: matching.count,
      withSnapshot: matching.count { $1.snapshotCount > 0 },
      onlyInOthers: matching.count { $1.snapshotCount == 0 && $1.appearanceCount > 0 },
      skipped: skippedFiles(of: .swift))
    result.omitted = kept.count - result.views.count
    return result
  }

  func view(_ request: ViewRequest) throws -> ViewDetails {
    let found = try view(named: request.name)
    let workspace = found.workspace
    guard let entry = workspace.viewDirectory.entry(for: found.type), let usage = workspace.usage(of: found.type) else {
      throw ResponseError.failed("\(found.type.path) cannot be read; `stories-lsp check` says why.")
    }
    let relations = workspace.usages.relations
    let pictures = workspace.own(found.picturedStories).emptyStatesLast.prefix(Self.mostViewPictures)
    return ViewDetails(
      view: workspace.info(entry), usage: usage, madeOf: relations.parts(of: found.type).map { workspace.link(to: $0) },
      usedBy: relations.users(of: found.type).map { workspace.link(to: $0) }, appearsIn: entry.appearsIn.map(\.id),
      pictures: pictures.compactMap(\.picture))
  }

  /// The best first. Without a search, by path and then position.
  private func entries(matching search: ViewSearch?) -> [(workspace: Analysis, entry: ViewDirectory.Entry)] {
    guard let search else {
      return listed.flatMap { workspace in workspace.viewDirectory.entries.map { (workspace, $0) } }
    }
    let ranked = listed.flatMap { workspace in
      workspace.viewDirectory.entries(matching: search).map { (workspace: workspace, entry: $0.entry, rank: $0.rank) }
    }
    return ranked.sorted { $0.rank > $1.rank }.map { ($0.workspace, $0.entry) }
  }
}

extension WorkspaceStory {
  /// A light one, since many pictures have no background of their own.
  fileprivate var picture: StoryPicture? {
    let light = story.snapshots.first { !$0.isStale && !ImageInfo.isDark(label: $0.label) }
    return (light ?? story.snapshots.first).map {
      StoryPicture(story: story.id, title: story.title, snapshot: workspace.info($0))
    }
  }
}

extension Analysis {
  fileprivate func info(_ entry: ViewDirectory.Entry) -> ViewInfo {
    let type = entry.type
    var info = ViewInfo(
      id: WorkspaceView(workspace: self, type: type).id, name: type.name, path: type.path.text,
      location: location(type.path, types.selection(of: type)), documentation: entry.documentation,
      deprecation: entry.deprecation, stories: entry.stories.map(\.id), snapshots: entry.snapshotCount,
      appearances: entry.appearanceCount, uses: entry.useCount)
    info.isAmbiguous = hasNamesake(type)
    return info
  }

  private func hasNamesake(_ view: DeclaredType) -> Bool {
    viewDirectory.views(named: view.name).contains { $0.path != view.path }
  }

  func link(to view: DeclaredType, component: String? = nil) -> ViewLink {
    ViewLink(
      name: view.name, path: view.path.text, line: types.selection(of: view).start.line + 1, component: component,
      isAmbiguous: hasNamesake(view))
  }

  /// Nil if its file cannot be read.
  func usage(of view: DeclaredType, within query: Query = Query(nil)) -> ViewUsage? {
    guard let (interface, examples) = viewDirectory.guide(to: view, within: query) else { return nil }
    return ViewUsage(
      access: interface.access.rawValue, heading: interface.declaration,
      initializers: interface.initializers.map(\.info), members: interface.members.map(\.info),
      choices: interface.choices.map { ChoiceInfo(type: $0.type, options: $0.options) },
      examples: examples.map { ExampleInfo(path: $0.path.text, line: $0.line, code: $0.code) })
  }
}

extension Signature {
  fileprivate var info: SignatureInfo {
    let listed = (parameters ?? []).map {
      ParameterInfo(label: $0.label ?? "_", type: $0.type, defaultValue: $0.defaultValue)
    }
    return SignatureInfo(signature: text, parameters: listed)
  }
}
