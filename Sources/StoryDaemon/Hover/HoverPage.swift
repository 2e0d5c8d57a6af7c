import Basics
import StoryProtocol
import StoryWorkspace

/// A hover being written.
struct HoverPage {
  struct Picture {
    let label: String
    let workspace: Analysis
    let path: WorkspacePath
  }

  var markup: Markup
  let client: ClientProfile
  let imageCache: ImageCache
  /// VS Code cuts a hover at 100,000 characters.
  var charactersForPictures = 64_000

  init(client: ClientProfile, imageCache: ImageCache) {
    self.client = client
    self.imageCache = imageCache
    markup = Markup(isMarkdown: client.readsMarkdown)
  }

  /// Nil while nothing is written.
  func hover(over range: TextRange) -> Hover? {
    guard let text = markup.text.nonEmpty else { return nil }
    let contents = MarkupContent(kind: client.readsMarkdown ? .markdown : .plaintext, value: text)
    return Hover(contents: contents, range: range.wire)
  }

  func place(of found: WorkspaceStory) -> Markup.Span {
    place(found.story.path, found.place?.selection ?? .fileStart, in: found.workspace)
  }

  /// `path:line`, as a link for clients that follow one.
  func place(_ path: WorkspacePath, _ range: TextRange, in workspace: Analysis) -> Markup.Span {
    let line = range.start.line + 1
    guard client.showsImages, workspace.folder != nil else { return .code("\(path):\(line)") }
    return .link("\(path.fileName):\(line)", to: workspace.absolute(path).uri + "#L\(line)")
  }
}

extension WorkspacePath {
  var isHEIC: Bool { fileExtension.lowercased() == "heic" }
}
