import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace
import Storyboards

extension Handlers {
  private struct PlacedStory {
    let story: Story
    let place: StoryPlace
  }

  /// Editors ask again as the query grows, so more than this would never be seen.
  private static let symbolLimit = 2000

  func workspaceSymbols(_ request: WorkspaceSymbolsRequest) -> [SymbolInformation] {
    let query = (request.query ?? "").lowercased().filter { $0 != " " }
    let isWanted = { (name: String) in query.isEmpty || query.isSubsequence(of: name.lowercased()) }
    var symbols: [SymbolInformation] = []
    for found in allStories.lazy.filter({ isWanted($0.story.title) }).prefix(Self.symbolLimit) {
      symbols.append(Self.symbol(found.story.title, .function, at: found.location, in: found.story.component))
    }
    for workspace in listed {
      for board in workspace.storyboards {
        for scene in board.scenes where scene.reference == nil && isWanted("\(board.name)/\(scene.name)") {
          let location = workspace.location(board.path, scene.range)
          symbols.append(Self.symbol(scene.name, .class, at: location, in: board.path.fileName))
        }
      }
    }
    return Array(symbols.prefix(Self.symbolLimit))
  }

  func documentSymbols(_ request: DocumentSymbolsRequest) -> DocumentSymbolsRequest.Result {
    let placed = stories(in: request.uri).compactMap { found in
      found.place.map { PlacedStory(story: found.story, place: $0) }
    }
    guard client.capabilities.readsSymbolTrees else {
      let symbols = placed.map { one in
        let location = Location(uri: request.uri, range: one.place.range.wire)
        return Self.symbol(one.story.name, .function, at: location, in: one.story.component)
      }
      return .flat(symbols)
    }
    let byComponent = Dictionary(grouping: placed, by: \.story.component)
    let components = placed.map(\.story.component).uniqued()
    return .tree(components.compactMap { Self.tree(of: $0, stories: byComponent[$0] ?? []) })
  }

  private static func tree(of component: String, stories: [PlacedStory]) -> DocumentSymbol? {
    let ranges = stories.map(\.place.range)
    guard let first = stories.first, let start = ranges.map(\.start).min(), let end = ranges.map(\.end).max() else {
      return nil
    }
    let children = stories.map { one in
      DocumentSymbol(
        name: one.story.name.asSymbolName, kind: .function, range: one.place.range.wire,
        selectionRange: one.place.selection.wire)
    }
    return DocumentSymbol(
      name: component.asSymbolName, kind: .class, range: TextRange(start, end).wire,
      selectionRange: first.place.selection.wire, children: children)
  }

  private static func symbol(_ name: String, _ kind: SymbolKind, at location: Location, in container: String)
    -> SymbolInformation
  {
    SymbolInformation(name: name.asSymbolName, kind: kind, location: location, containerName: container)
  }
}

extension String {
  /// LSP forbids a blank name.
  fileprivate var asSymbolName: String { trimmed.isEmpty ? "“\(self)”" : self }

  fileprivate func isSubsequence(of text: String) -> Bool {
    var rest = unicodeScalars[...]
    for scalar in text.unicodeScalars where scalar == rest.first { rest.removeFirst() }
    return rest.isEmpty
  }
}
