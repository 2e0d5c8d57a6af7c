import Basics
import StoryIndex
import StoryProtocol
import Storyboards
import Styles

/// An identifier under the cursor that ties Swift to something else by a string.
protocol Subject {
  var range: TextRange { get }
  /// Where a jump from here lands.
  var definitions: [Location] { get }
  /// Where the things that it names are declared.
  var declarations: [Location] { get }
  var references: [Location] { get }
  var completions: (range: TextRange, items: [(text: String, detail: String)])? { get }
  func describe(on page: inout HoverPage)
}

extension Cursor {
  var subject: (any Subject)? { StoryboardSubject(at: self) ?? StyleSubject(at: self) }
}

extension Session {
  func references(_ params: JSON) throws -> JSON {
    guard let subject = try cursor(params)?.subject else { return .null }
    return ((params["context"]["includeDeclaration"].isTrue ? subject.declarations : []) + subject.references).json
  }

  func completion(_ params: JSON) throws -> JSON {
    // This is asked at every keystroke, and only a string can be ours.
    guard let cursor = try cursor(params), let text = cursor.document.text,
      text.tokenIndex(at: cursor.offset - 1).map({ text.tokens[$0].kind }) == .string,
      let (range, items) = cursor.subject?.completions, range.touches(cursor.position)
    else { return .null }
    return .array(
      items.map { text, detail in
        let escaped = text.replacingAll("\\", with: "\\\\").replacingAll("\"", with: "\\\"").lines.joined(
          separator: "\\n")
        return [
          "label": text.json, "kind": 12, "detail": detail.json,
          "textEdit": ["range": range.wire.json, "newText": escaped.json],
        ]
      })
  }
}
