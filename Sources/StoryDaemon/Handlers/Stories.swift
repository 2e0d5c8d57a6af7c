import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  func list(_ request: ListRequest) throws -> ListRequest.Result {
    var kept = request.uri.map(stories(in:)) ?? allStories
    let query = Query(request.query)
    kept.removeAll { !$0.story.matches(query) }
    if let component = request.component { kept.removeAll { $0.story.component != component } }
    if let kind = try request.kind.map(Self.kind(named:)) { kept.removeAll { $0.story.kind != kind } }
    let skipped = request.uri == nil ? skippedFiles(of: .swift) : []
    var result = ListRequest.Result(stories: kept.prefix(request.limit ?? .max).map(\.info), skipped: skipped)
    if request.limit != nil { result.omitted = kept.count - result.stories.count }
    return result
  }

  func show(_ request: ShowRequest) throws -> StoryInfo {
    let found = try story(namedOrAt: request.story, from: request.folder)
    let story = found.story
    let details = found.workspace.details(of: story)
    var info = found.info
    info.snapshots = story.snapshots.map(found.workspace.info)
    info.details = StoryInfo.Details(snippet: details?.snippet ?? "", documentation: details?.documentation)
    info.function = story.function.map { function in
      FunctionInfo(
        name: function.name, owner: story.owner, isThrowing: function.isThrowing, conditions: story.conditions,
        availability: function.availability, obstacle: function.obstacle)
    }
    return info
  }

  func locate(_ request: LocateRequest) throws -> LocatedStory {
    guard let name = request.image else {
      let found = try story(named: request.story ?? "")
      return LocatedStory(location: found.location, story: found.story.id)
    }
    let image = try ownedImage(named: name)
    return LocatedStory(location: image.owner.location, story: image.owner.story.id, label: image.snapshot.label)
  }

  func snapshots(_ request: SnapshotsRequest) throws -> SnapshotsRequest.Result {
    let subject = try subject(named: request.story)
    var stories = subject.stories
    if case .view(let view) = subject { stories = view.picturedStories }
    let chosen = stories.flatMap { $0.snapshots(named: request.variant) }.uniqued(by: \.path)
    return SnapshotsRequest.Result(snapshots: chosen.map(subject.workspace.info))
  }

  private static func kind(named name: String) throws -> StoryKind {
    if let kind = StoryKind(rawValue: name) { return kind }
    let kinds = StoryKind.allCases.map(\.rawValue).joined(separator: ", ")
    throw ResponseError.invalidParams("`kind` cannot be `\(name)`; use one of \(kinds).")
  }
}
