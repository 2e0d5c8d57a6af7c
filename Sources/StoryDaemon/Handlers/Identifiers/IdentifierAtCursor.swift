import Basics
import StoryProtocol

/// An identifier under the cursor that ties Swift to something else by a string.
protocol IdentifierAtCursor {
  var range: TextRange { get }
  /// Where a jump from here lands.
  var definitions: [Location] { get }
  /// Where the things that it names are declared.
  var declarations: [Location] { get }
  var references: [Location] { get }
  /// Nil where it is not written as a string.
  var completions: Completions? { get }
  func describe(on page: inout HoverPage)
}

/// What may stand between a pair of quotes.
struct Completions {
  struct Item {
    let text: String
    let detail: String
  }

  let range: TextRange
  let items: [Item]
}

extension Cursor {
  var identifier: (any IdentifierAtCursor)? {
    if let storyboard = StoryboardAtCursor(self) { return storyboard }
    if let element = ElementAtCursor(self) { return element }
    return StyleAtCursor(self)
  }
}

extension Handlers {
  func references(_ request: ReferencesRequest) -> [Location]? {
    guard let identifier = cursor(at: request.at)?.identifier else { return nil }
    return request.includesDeclaration ? identifier.declarations + identifier.references : identifier.references
  }

  func completion(_ request: CompletionRequest) -> [CompletionItem]? {
    // This is asked at every keystroke, and only a string can be ours.
    guard let cursor = cursor(at: request.at), cursor.followsStringCharacter else { return nil }
    guard let completions = cursor.identifier?.completions, completions.range.touches(cursor.position) else {
      return nil
    }
    return completions.items.map { item in
      let edit = TextEdit(range: completions.range.wire, newText: Self.escapedForLiteral(item.text))
      return CompletionItem(label: item.text, kind: .value, detail: item.detail, textEdit: edit)
    }
  }

  private static func escapedForLiteral(_ text: String) -> String {
    let escaped = text.replacingAll("\\", with: "\\\\").replacingAll("\"", with: "\\\"")
    return escaped.lines.joined(separator: "\\n")
  }
}
