import Basics
import StoryProtocol
import StoryWorkspace
import Storyboards

extension Handlers {
  private static let mostStoryboardChoices = 20

  func storyboards(_ request: StoryboardsRequest) throws -> StoryboardsRequest.Result {
    let boards = try boards(chosenBy: request.file)
    return StoryboardsRequest.Result(storyboards: boards.map(\.info), skipped: skippedFiles(of: .storyboard))
  }

  /// A graph is of one workspace folder, since no segue leads into another.
  func storyboardGraph(_ request: StoryboardGraphRequest) throws -> StoryboardGraphRequest.Result {
    let boards = try boards(chosenBy: request.file)
    let workspace = boards.first?.workspace ?? primary
    let numbers = boards.filter { $0.workspace == workspace }.map(\.number)
    let graph = SceneGraph(workspace.storyboardIndex, boards: numbers)
    switch request.format ?? .mermaid {
    case .mermaid: return StoryboardGraphRequest.Result(text: graph.text(.mermaid))
    case .dot: return StoryboardGraphRequest.Result(text: graph.text(.dot))
    }
  }

  func storyboardSuggest(_ request: StoryboardSuggestRequest) throws -> StoryboardSuggestRequest.Result {
    let chosen = try board(named: request.file)
    let board = chosen.board
    guard board.isValid else {
      throw ResponseError.failed("\(board.path) cannot be read; `stories-lsp check` says where.")
    }
    var taken = Set(chosen.index.boards.map { $0.name.lowercased() })
    var lastNumbers: [String: Int] = [:]
    let groups = board.suggestedGroups.map { group in
      SceneGroupInfo(
        name: Self.takeName(like: group.name, avoiding: &taken, lastNumbers: &lastNumbers),
        scenes: group.scenes.map(chosen.handle),
        innerSegues: group.innerSegues, crossingSegues: group.crossingSegues)
    }
    return StoryboardSuggestRequest.Result(path: board.path.text, groups: groups)
  }

  /// `name` is a URI, a path or a storyboard's name.
  func board(named name: String) throws -> WorkspaceStoryboard {
    let all = allBoards
    var found = all.filter { $0.board.path == $0.workspace.path(meantBy: name) }
    if found.isEmpty {
      let ending = WorkspacePath(name).normalizedPath.text
      found = all.filter { $0.board.path.stem == ending || $0.board.path.text.hasSuffix("/" + ending) }
    }
    if let only = found.only { return only }
    guard !all.isEmpty else { throw ResponseError.failed("There is no storyboard `\(name)`. The workspace has none.") }
    let problem = found.isEmpty ? "There is no storyboard `\(name)`." : "`\(name)` matches \(found.count) storyboards."
    let choices = (found.isEmpty ? all : found).prefix(Self.mostStoryboardChoices).map(\.board.path.text)
    throw ResponseError.failed("\(problem) Name one of these:" + indentedLines(choices))
  }

  private var allBoards: [WorkspaceStoryboard] {
    listed.flatMap { workspace in
      let index = workspace.storyboardIndex
      return index.boards.indices.map { WorkspaceStoryboard(workspace: workspace, index: index, number: $0) }
    }
  }

  private func boards(chosenBy name: String?) throws -> [WorkspaceStoryboard] {
    guard let name else { return allBoards }
    return [try board(named: name)]
  }

  /// Adds a number where needed. Case does not tell names apart on a Mac's disk.
  private static func takeName(like wanted: String, avoiding taken: inout Set<String>, lastNumbers: inout [String: Int])
    -> String
  {
    var name = wanted
    var number = lastNumbers[wanted] ?? 1
    while !taken.insert(name.lowercased()).inserted {
      number += 1
      name = "\(wanted)\(number)"
    }
    lastNumbers[wanted] = number
    return name
  }
}
