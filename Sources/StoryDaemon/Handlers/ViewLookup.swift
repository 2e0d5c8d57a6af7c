import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// A view with the workspace that it is in.
struct WorkspaceView {
  let workspace: Analysis
  let type: DeclaredType

  /// It tells namesakes apart.
  var id: String { "\(workspace.facts.environment.idPrefix)\(type.path)#\(type.name)" }

  /// Its own, or else those that it appears in.
  var picturedStories: [Story] {
    let own = workspace.viewIndex.stories(showing: type).filter { !$0.snapshots.isEmpty }
    return own.isEmpty ? workspace.viewDirectory.entry(for: type)?.appearsIn ?? [] : own
  }
}

/// What a name stands for, where a story and a view will both do.
enum Subject {
  case story(WorkspaceStory)
  case view(WorkspaceView)

  var workspace: Analysis {
    switch self {
    case .story(let found): found.workspace
    case .view(let found): found.workspace
    }
  }

  var title: String {
    switch self {
    case .story(let found): found.story.title
    case .view(let found): found.type.name
    }
  }

  var stories: [Story] {
    switch self {
    case .story(let found): [found.story]
    case .view(let found): found.workspace.viewIndex.stories(showing: found.type)
    }
  }
}

// From what a user types to one view, or to an error that helps to choose.
extension Handlers {
  private static let mostViewsOffered = 8

  func lookup(_ request: LookupRequest) throws -> LookupRequest.Result {
    switch try subject(named: request.name, from: request.folder) {
    case .story(let found):
      return LookupRequest.Result(location: found.location, story: found.story.id, view: nil)
    case .view(let found):
      let location = found.workspace.location(found.type.path, found.workspace.types.selection(of: found.type))
      return LookupRequest.Result(location: location, story: nil, view: found.id)
    }
  }

  /// `name` is an id, `Cart.Row`, `Row`, a member such as `Row.body`, or the place of its name. Case counts only where it tells views apart.
  func view(named name: String) throws -> WorkspaceView {
    try onlyView(among: views(named: name, from: nil), named: name)
  }

  private func onlyView(among matches: [WorkspaceView], named name: String) throws -> WorkspaceView {
    if let only = matches.only { return only }
    guard matches.isEmpty else {
      let ids = matches.map(\.id)
      let offered = indentedLines(Array(ids.prefix(Self.mostViewsOffered)))
      throw ResponseError.failed(
        "`\(name)` matches \(ids.count) views. Name one of them:" + offered, data: LookupFailure(candidates: ids).json)
    }
    let nearest = viewNames(like: name)
    let advice = nearest.isEmpty ? ": the workspace has no views." : ". The nearest:" + indentedLines(nearest)
    throw ResponseError.failed("There is no view `\(name)`" + advice, data: LookupFailure(nearest: nearest).json)
  }

  /// A story goes first, unless the name is only that of its component.
  func subject(named name: String, from folder: String? = nil) throws -> Subject {
    let story = Result { try self.story(namedOrAt: name, from: folder) }
    if let found = try? story.get() {
      let isComponent = found.story.component.lowercased() == name.lowercased() && found.story.name != name
      if !isComponent { return .story(found) }
    }
    let views = views(named: name, from: folder)
    guard views.isEmpty else { return .view(try onlyView(among: views, named: name)) }
    do {
      return .story(try story.get())
    } catch let error as ResponseError where error.data.member("candidates") == nil && !name.includes("/") {
      guard let near = nearestSpelling(to: name, among: allViews.map(\.type.name)) else { throw error }
      throw ResponseError.failed(error.message + "\nThe nearest view:" + indentedLines([near]), data: error.data)
    }
  }

  private var allViews: [WorkspaceView] {
    listed.flatMap { workspace in workspace.viewDirectory.views.map { WorkspaceView(workspace: workspace, type: $0) } }
  }

  private func viewNames(like name: String) -> [String] {
    let names = allViews.map(\.type.name).uniqued()
    let containing = names.filter { $0.lowercased().includes(name.lowercased()) }
    let similar = bySpelling(closestTo: name, among: names).map(\.text)
    return Array((containing + similar).uniqued().prefix(Self.mostViewsOffered))
  }

  /// Those that the first fitting way to read the name gives.
  private func views(named name: String, from folder: String?) -> [WorkspaceView] {
    let member = name.cut(atLast: ".").flatMap { $0.after.first?.isUppercase == true ? nil : $0.before }
    let ways: [() -> [WorkspaceView]] = [
      { views(calledExactly: name) },
      { views(calledExactly: name.cut(atLast: "#")?.after ?? "").filter { $0.id == name } },
      { allViews.filter { $0.type.name.lastName == name } },
      { allViews.filter { $0.type.name.lowercased() == name.lowercased() } },
      { PrintedPlace(name).map { views(at: $0, from: folder) } ?? [] },
      { member.map(views(calledExactly:)) ?? [] },
    ]
    let found = ways.lazy.map { $0() }.first { !$0.isEmpty } ?? []
    // The branches of an `#if` may declare one view twice.
    return found.uniqued(by: \.id)
  }

  private func views(calledExactly name: String) -> [WorkspaceView] {
    listed.flatMap { workspace in
      workspace.viewDirectory.views(named: name).map { WorkspaceView(workspace: workspace, type: $0) }
    }
  }

  private func views(at place: PrintedPlace, from folder: String?) -> [WorkspaceView] {
    guard let file = try? swiftFile(place.file, from: folder) else { return [] }
    return allViews.filter { view in
      view.workspace == file.workspace && view.type.path == file.path
        && file.workspace.types.selection(of: view.type).start.line == place.line
    }
  }
}
