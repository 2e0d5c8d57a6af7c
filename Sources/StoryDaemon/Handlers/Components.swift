import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace
import Uses

extension Handlers {
  func components(_ request: ComponentsRequest) -> ComponentsRequest.Result {
    let query = Query(request.query)
    return ComponentsRequest.Result(components: listed.flatMap { $0.components(query, withViews: request.views) })
  }
}

extension Analysis {
  fileprivate func components(_ query: Query, withViews: Bool) -> [ComponentInfo] {
    // Without stories there is no reason to read every type.
    guard !index.stories.isEmpty else { return [] }
    let components = viewIndex.components(of: index.stories).compactMap { $0.narrowed(to: query, in: viewIndex) }
    let describer = withViews ? ViewDescriber(components, matching: query, in: self) : nil
    let workspace = uri(of: ".")
    return ComponentTree(components).placed.map { placed in
      let component = placed.component
      return ComponentInfo(
        name: component.name, workspace: workspace, folders: placed.folders, members: component.members,
        stories: component.stories.map(\.id), view: component.view.flatMap { describer?.describe($0) })
    }
  }
}

private struct ViewDescriber {
  private let workspace: Analysis
  private let query: Query
  private let relations: ViewRelations
  private var firstMembers: [DeclaredType: String] = [:]

  init(_ components: [Component], matching query: Query, in workspace: Analysis) {
    self.query = query
    self.workspace = workspace
    relations = workspace.usages.relations
    for component in components {
      if let view = component.view { firstMembers[view] = component.members.first }
    }
  }

  func describe(_ view: DeclaredType) -> ComponentView {
    let entry = workspace.viewDirectory.entry(for: view)
    return ComponentView(
      declaration: link(to: view), documentation: entry?.documentation, madeOf: relations.parts(of: view).map(link),
      usedBy: relations.users(of: view).map(link), deprecation: entry?.deprecation,
      usage: workspace.usage(of: view, within: query))
  }

  private func link(to view: DeclaredType) -> ViewLink { workspace.link(to: view, component: firstMembers[view]) }
}
