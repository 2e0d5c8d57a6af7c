import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  func definition(_ request: DefinitionRequest) -> [Location]? {
    guard let cursor = cursor(at: request.at) else { return nil }
    if let locations = cursor.identifier?.definitions, !locations.isEmpty { return locations }
    let mentioned = stories(mentionedAt: cursor)
    return mentioned.isEmpty ? nil : mentioned.map(\.location)
  }

  private func stories(mentionedAt cursor: Cursor) -> [WorkspaceStory] {
    if let token = cursor.token, cursor.document.outline?.kind(token) == .name {
      // Inside its own stories, a component's name should lead to the type, which is sourcekit-lsp's answer.
      let named = stories(namedAt: cursor)
      let isAmongThem = named.contains {
        $0.story.path == cursor.path && $0.place?.range.touches(cursor.position) == true
      }
      return isAmongThem ? [] : named
    }
    for mention in cursor.mentions {
      let found = stories(mentionedAs: mention)
      if !found.isEmpty { return found }
    }
    return []
  }

  /// A bare name is too common a word to count: a mention is an id, a title, a function or an image.
  private func stories(mentionedAs text: String) -> [WorkspaceStory] {
    let named = listed.flatMap { $0.own($0.index.stories(mentionedAs: text)) }
    guard named.isEmpty else { return named }
    let isImage = FileKind(name: WorkspacePath(text).fileName, folder: .root) == .image
    return stories(showingImageLike: WorkspacePath(isImage ? text : text + ".png"))
  }
}
