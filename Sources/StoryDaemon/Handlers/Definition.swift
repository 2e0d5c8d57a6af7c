import Basics
import SourceModel
import StoryIndex
import StoryProtocol

extension Session {
  func definition(_ params: JSON) throws -> JSON {
    guard let cursor = try cursor(params) else { return .null }
    let identified = cursor.subject?.definitions ?? []
    let locations =
      !identified.isEmpty ? identified : mentionedStories(at: cursor).map { $0.workspace.location(of: $0.story) }
    return locations.isEmpty ? .null : locations.json
  }

  private func mentionedStories(at cursor: Cursor) -> [Hit] {
    if let token = cursor.token, cursor.document.outline?.kind(token) == .name {
      // Inside its own stories, a component's name should lead to the type, which is sourcekit-lsp's answer.
      let named = hits(namedAt: cursor)
      let isAmongThem = named.contains {
        $0.story.path == cursor.path && $0.workspace.place(of: $0.story)?.range.touches(cursor.position) == true
      }
      return isAmongThem ? [] : named
    }
    return cursor.mentions.lazy.map(hits(mentionedAs:)).first { !$0.isEmpty } ?? []
  }

  /// A bare name is too common a word to count: a mention is an id, a title, a function or an image.
  func hits(mentionedAs text: String) -> [Hit] {
    let named = listed.flatMap { workspace in
      workspace.index.stories(mentionedAs: text).map { Hit(workspace: workspace, story: $0) }
    }
    guard named.isEmpty else { return named }
    let isImage = FileKind(name: text.fileName, folder: "") == .image
    return hits(showingImageLike: isImage ? text : text + ".png")
  }
}
