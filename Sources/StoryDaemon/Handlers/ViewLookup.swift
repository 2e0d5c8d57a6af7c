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
  var id: String { "\(type.path)#\(type.name)" }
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

  /// `name` is `Cart.Row`, `Row` or `PATH#Cart.Row`. Case counts only where it tells views apart.
  func view(named name: String) throws -> WorkspaceView {
    let matches = views(named: name)
    if let only = matches.only { return only }
    guard matches.isEmpty else {
      let ids = matches.map(\.id)
      let offered = indentedLines(Array(ids.prefix(Self.mostViewsOffered)))
      throw ResponseError.failed(
        "`\(name)` matches \(ids.count) views. Name one of them:" + offered, data: LookupFailure(candidates: ids).json)
    }
    let names = allViews.map(\.type.name).uniqued()
    let containing = names.filter { $0.lowercased().includes(name.lowercased()) }
    let nearest = Array(
      (containing + bySpelling(closestTo: name, among: names).map(\.text)).uniqued().prefix(Self.mostViewsOffered))
    let advice = nearest.isEmpty ? ": the workspace has no views." : ". The nearest:" + indentedLines(nearest)
    throw ResponseError.failed("There is no view `\(name)`" + advice, data: LookupFailure(nearest: nearest).json)
  }

  /// A story goes first, unless the name is only that of its component.
  func subject(named name: String) throws -> Subject {
    let story = Result { try self.story(named: name) }
    if let found = try? story.get(), found.story.component.lowercased() != name.lowercased() || found.story.name == name
    {
      return .story(found)
    }
    return views(named: name).isEmpty ? .story(try story.get()) : .view(try view(named: name))
  }

  private var allViews: [WorkspaceView] {
    listed.flatMap { workspace in workspace.viewIndex.views.map { WorkspaceView(workspace: workspace, type: $0) } }
  }

  private func views(named name: String) -> [WorkspaceView] {
    let all = allViews
    let tests: [(WorkspaceView) -> Bool] = [
      { $0.type.name == name || name.includes("#") && $0.id == name },
      { $0.type.name.lastName == name },
      { $0.type.name.lowercased() == name.lowercased() },
    ]
    let found = tests.lazy.map { all.filter($0) }.first { !$0.isEmpty } ?? []
    // The branches of an `#if` may declare one view twice.
    var seen: Set<String> = []
    return found.filter { seen.insert($0.id).inserted }
  }
}
