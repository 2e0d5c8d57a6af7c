import Basics
import StoryIndex
import StoryProtocol

extension Session {
  func views(_ params: JSON) throws -> JSON {
    let words = try params.optionalString("query")?.lowercased().pieces(" ") ?? []
    let without = try params.optionalString("without")
    guard without == nil || without == "story" || without == "snapshot" else {
      throw ResponseError.invalidParams("`without` must be `story` or `snapshot`.")
    }
    let matching = listed.flatMap { $0.views(matching: words) }
    let kept = matching.filter { view in
      without == "story" ? view.stories.isEmpty : without == nil || view.snapshots == 0
    }
    let result: JSON = [
      "views": kept.json, "total": matching.count.json, "withSnapshot": matching.count { $0.snapshots > 0 }.json,
    ]
    return withSkippedFiles(of: .swift, result)
  }
}

extension Workspace {
  fileprivate func views(matching words: [String]) -> [ViewInfo] {
    let index = viewIndex
    let uses = typeUses
    let wanted = index.views.filter { type in
      let text = "\(type.name) \(type.path)".lowercased()
      return words.allSatisfy { text.includes($0) || text.contains($0) }
    }
    return wanted.map { type in
      let stories = index.stories(showing: type)
      return ViewInfo(
        name: type.name, path: type.path, location: location(type.path, selection(of: type)),
        documentation: documentation(of: type), stories: stories.map(\.id),
        snapshots: Set(stories.flatMap(\.snapshots).map(\.path)).count, uses: uses[type] ?? 0)
    }
  }
}
