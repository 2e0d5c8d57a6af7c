import Basics
import StoryProtocol
import StoryWorkspace
import Storyboards

/// An object with a custom class, an outlet or an action under the cursor, in a xib or a storyboard.
struct ElementAtCursor: IdentifierAtCursor {
  private let workspace: Analysis
  private let element: StoryboardIndex.Element

  init?(_ cursor: Cursor) {
    guard ["xib", "storyboard"].contains(cursor.path.fileExtension),
      let element = cursor.workspace.storyboardIndex.element(at: cursor.position, in: cursor.path)
    else { return nil }
    self.element = element
    workspace = cursor.workspace
  }

  var range: TextRange { element.range }

  var definitions: [Location] { declarations }

  var declarations: [Location] {
    guard let place = element.declaration else { return [] }
    return [workspace.location(place.path, place.range)]
  }

  /// The uses of a class or a member are sourcekit-lsp's answer.
  var references: [Location] { [] }

  var completions: Completions? { nil }

  func describe(on page: inout HoverPage) {
    var title: Markup.Span = .strong(element.name) + .text(" · \(element.role)")
    if let place = element.declaration {
      title = title + .text(" · ") + page.place(place.path, place.range, in: workspace)
    }
    page.markup.line(title)
    page.markup.list(element.details.map { .text($0) })
  }
}
