import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  func views(_ request: ViewsRequest) -> ViewsRequest.Result {
    let query = Query(request.query)
    let matching = listed.flatMap { $0.views(matching: query) }
    var kept = matching.filter { view in
      switch request.without {
      case .story: view.stories.isEmpty
      case .snapshot: view.snapshots == 0
      case .picture: view.snapshots == 0 && view.appearances == 0
      case nil: true
      }
    }
    // A team that has few pictures should begin with the most used views. The sort is stable.
    if request.without == .snapshot || request.without == .picture { kept.sort { $0.uses > $1.uses } }
    return ViewsRequest.Result(
      views: kept, total: matching.count, withSnapshot: matching.count { $0.snapshots > 0 },
      onlyInOthers: matching.count { $0.snapshots == 0 && $0.appearances > 0 },
      skipped: skippedFiles(of: .swift))
  }
}

extension Analysis {
  fileprivate func views(matching query: Query) -> [ViewInfo] {
    let index = viewIndex
    let uses = usages.counts
    let wanted = index.views.filter { query.matches("\($0.name) \($0.path)") }
    let inside = appearances?.stories(showing: wanted) ?? [:]
    return wanted.map { type in
      let stories = index.stories(showing: type)
      let own = Set(stories.flatMap(\.snapshots).map(\.path))
      let others = Set(inside[type, default: []].flatMap(\.snapshots).map(\.path)).subtracting(own)
      return ViewInfo(
        name: type.name, path: type.path.text, location: location(type.path, types.selection(of: type)),
        documentation: documentation(of: type), stories: stories.map(\.id),
        snapshots: own.count, appearances: others.count, uses: uses[type] ?? 0)
    }
  }
}
