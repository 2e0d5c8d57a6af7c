import Basics
import SourceModel
import StoryIndex
import StoryProtocol

extension Session {
  /// Editors ask again as the query grows, so more than this would never be seen.
  private static let symbolLimit = 2000

  func workspaceSymbols(_ params: JSON) throws -> JSON {
    let query = (try params.optionalString("query") ?? "").lowercased().filter { $0 != " " }
    let isWanted = { (name: String) in query.isEmpty || query.isSubsequence(of: name.lowercased()) }
    let stories = hits.lazy.filter { isWanted($0.story.title) }.prefix(Self.symbolLimit).map {
      self.symbol($0.story.title, .function, at: $0.workspace.location(of: $0.story), in: $0.story.component)
    }
    let scenes = listed.flatMap { workspace in
      workspace.storyboards.flatMap { board in
        board.scenes.filter { $0.reference == nil && isWanted("\(board.name)/\($0.name)") }.map {
          symbol($0.name, .class, at: workspace.location(board.path, $0.range), in: board.path.fileName)
        }
      }
    }
    return .array(Array((stories + scenes).prefix(Self.symbolLimit)))
  }

  func documentSymbols(_ params: JSON) throws -> JSON {
    let uri = try params["textDocument"].requiredString("uri")
    let stories = hits(in: uri).compactMap { hit in
      hit.workspace.place(of: hit.story).map { (story: hit.story, place: $0) }
    }
    guard client.readsSymbolTrees else {
      return .array(
        stories.map { symbol($0.name, .function, at: Location(uri: uri, range: $1.range.wire), in: $0.component) })
    }
    let groups = Dictionary(grouping: stories, by: \.story.component)
    return .array(
      stories.map(\.story.component).uniqued().compactMap { component in
        guard let members = groups[component], let first = members.first?.place else { return nil }
        let whole = TextRange(
          members.map(\.place.range.start).min() ?? first.range.start,
          members.map(\.place.range.end).max() ?? first.range.end)
        var parent = node(component, .class, range: whole, selection: first.selection)
        parent["children"] = .array(members.map { node($0.name, .function, range: $1.range, selection: $1.selection) })
        return parent
      })
  }

  func symbol(_ name: String, _ kind: SymbolKind, at location: Location, in container: String) -> JSON {
    ["name": name.symbolName, "kind": kind.json, "location": location.json, "containerName": container.json]
  }

  private func node(_ name: String, _ kind: SymbolKind, range: TextRange, selection: TextRange) -> JSON {
    ["name": name.symbolName, "kind": kind.json, "range": range.wire.json, "selectionRange": selection.wire.json]
  }
}

extension String {
  /// LSP forbids a blank name.
  fileprivate var symbolName: JSON { trimmed.isEmpty ? "“\(self)”" : json }

  fileprivate func isSubsequence(of text: String) -> Bool {
    var rest = unicodeScalars[...]
    for scalar in text.unicodeScalars where scalar == rest.first { rest.removeFirst() }
    return rest.isEmpty
  }
}
