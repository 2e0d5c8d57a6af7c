import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import SwiftScan

/// A position in a document, and what stands there.
struct Cursor {
  let workspace: Workspace
  let path: String
  let document: Document
  let position: TextPosition
  let offset: Int

  /// The token under the cursor, or a name that ends there.
  var token: Int? {
    guard let text = document.text else { return nil }
    let isWord = { (index: Int) in [.name, .poundWord].contains(text.tokens[index].kind) }
    let here = text.tokenIndex(at: offset)
    return here.flatMap { isWord($0) ? $0 : nil } ?? text.tokenIndex(at: offset - 1).flatMap { isWord($0) ? $0 : nil }
      ?? here
  }

  func range(ofToken index: Int) -> TextRange {
    document.lines.range(document.outline?.offsets(of: index..<index + 1) ?? offset..<offset)
  }

  /// The story whose name or first token is under the cursor.
  var declaredStory: Story? {
    guard let token, let outline = document.outline else { return nil }
    let (start, text) = (range(ofToken: token).start, outline.string(token..<token + 1))
    let stories = workspace.index.stories(in: path)
    return stories.first { workspace.place(of: $0)?.selection.start == start }
      ?? stories.last { $0.name == text && workspace.place(of: $0)?.range.touches(start) == true }
  }

  /// The stories that the name under the cursor stands for: those that show a type or apply a shorthand, those that a
  /// type holds, or one function.
  fileprivate func namedStories(in workspace: Workspace) -> [Story] {
    guard let token, let outline = document.outline, let name = outline.name(token), !workspace.index.stories.isEmpty
    else { return [] }
    let receiver = outline.kind(token - 1) == .dot ? outline.name(token - 2) : nil
    let declared = workspace.index.stories(declaredBy: name, receiver: receiver, near: path)
    if let typeName = outline.typeName(endingAt: token) {
      let views = workspace.viewIndex
      let showing =
        views.types.resolve(typeName, from: path).map(views.stories(showing:)) ?? views.stories(ofUndeclared: name)
      return showing.isEmpty ? declared : showing
    }
    guard declared.isEmpty, let shorthand = outline.shorthand(at: token) else { return declared }
    return workspace.viewIndex.stories(applying: shorthand)
  }

  /// What may be a story's or an image's name in a string, a comment or another language, the likeliest first.
  var mentions: [String] {
    var literal: [String] = []
    if let token, let outline = document.outline {
      guard [.string, .stringHead, .stringMiddle, .stringTail].contains(outline.kind(token)) else { return [] }
      literal = [outline.string(token..<token + 1)].compactMap { $0 }
    }
    let bytes = document.bytes
    let isInWord = { (byte: UInt8) in byte > 32 && !"\"'`()[]<>,;:=\\".utf8.contains(byte) }
    let start = offset - bytes[..<offset].reversed().prefix(512).prefix(while: isInWord).count
    var word = bytes[start...].prefix(1024).prefix(while: isInWord)
    while word.last?.isASCII(".") == true { word.removeLast() }
    return (literal + [String(utf8: word)]).filter { !$0.isEmpty }
  }
}

extension Session {
  /// Nil for a document that is neither open nor indexed.
  func cursor(_ params: JSON) throws -> Cursor? {
    let uri = try params["textDocument"].requiredString("uri")
    let position = TextPosition(try Position(params["position"]))
    let (workspace, path) = find(uri) ?? (listed[0], uri)
    guard let document = openDocument(uri) ?? workspace.document(at: path) else { return nil }
    return Cursor(
      workspace: workspace, path: path, document: document, position: position,
      offset: document.lines.offset(at: position))
  }

  /// The stories that the name under the cursor stands for, from the document's own folder if it has any.
  func hits(namedAt cursor: Cursor) -> [Hit] {
    for workspace in [cursor.workspace] + folders.filter({ $0 !== cursor.workspace }) {
      let stories = cursor.namedStories(in: workspace)
      if !stories.isEmpty { return stories.map { Hit(workspace: workspace, story: $0) } }
    }
    return []
  }
}
