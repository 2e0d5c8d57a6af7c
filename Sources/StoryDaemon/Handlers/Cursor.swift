import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace
import SwiftScan

/// A position in a document, and what stands there.
struct Cursor {
  /// No path is longer, and a file of one endless word must not be searched whole.
  private static let longestWord = 1024
  private static let wordEnders = Array("\"'`()[]<>,;:=\\".utf8)

  let workspace: Analysis
  let path: WorkspacePath
  let document: Document
  let position: TextPosition
  let offset: Int

  /// The token under the cursor, or a name that ends there.
  var token: Int? {
    guard let text = document.text else { return nil }
    let here = text.tokenIndex(at: offset)
    for case let index? in [here, text.tokenIndex(at: offset - 1)] {
      let kind = text.tokens[index].kind
      if kind == .name || kind == .poundWord { return index }
    }
    return here
  }

  var followsStringCharacter: Bool {
    guard let text = document.text, let index = text.tokenIndex(at: offset - 1) else { return false }
    return text.tokens[index].kind == .string
  }

  func range(ofToken index: Int) -> TextRange {
    document.lines.range(document.outline?.offsets(of: index..<index + 1) ?? offset..<offset)
  }

  /// The story whose name or first token is under the cursor.
  var declaredStory: WorkspaceStory? {
    guard let token, let outline = document.outline else { return nil }
    let start = range(ofToken: token).start
    let stories = workspace.own(workspace.index.stories(in: path))
    if let starting = stories.first(where: { $0.place?.selection.start == start }) { return starting }
    let literal = outline.string(token..<token + 1)
    return stories.last { $0.story.name == literal && $0.place?.range.touches(start) == true }
  }

  /// What may be a story's or an image's name in a string, a comment or another language, the likeliest first.
  var mentions: [String] {
    var mentions = [word]
    if let token, let outline = document.outline {
      guard [.string, .stringHead, .stringMiddle, .stringTail].contains(outline.kind(token)) else { return [] }
      if let literal = outline.string(token..<token + 1) { mentions.insert(literal, at: 0) }
    }
    return mentions.filter { !$0.isEmpty }
  }

  /// The stories that the name under the cursor stands for: those that show a type or apply a shorthand, those that a
  /// type holds, or one function.
  fileprivate func namedStories(in workspace: Analysis) -> [Story] {
    guard let token, let outline = document.outline, let name = outline.name(token) else { return [] }
    guard !workspace.index.stories.isEmpty else { return [] }
    let receiver = outline.kind(token - 1) == .dot ? outline.name(token - 2) : nil
    let declared = workspace.index.stories(declaredBy: name, receiver: receiver, near: path)
    if let typeName = outline.typeName(endingAt: token) {
      let views = workspace.viewIndex
      let type = views.types.resolve(typeName, from: path)
      let showing = type.map(views.stories(showing:)) ?? views.stories(ofUndeclared: name)
      return showing.isEmpty ? declared : showing
    }
    guard declared.isEmpty, let shorthand = outline.shorthand(at: token) else { return declared }
    return workspace.viewIndex.stories(applying: shorthand)
  }

  /// The pictured stories that show the view under the cursor, or the colour, font or modifier that is declared there.
  var appearances: [Story] {
    guard let token, let outline = document.outline, !workspace.index.stories.isEmpty else { return [] }
    if let typeName = outline.typeName(endingAt: token) {
      guard let view = workspace.types.resolve(typeName, from: path), workspace.viewIndex.lacksStory(view) else {
        return []
      }
      return workspace.appearances?.stories(showing: [view])[view] ?? []
    }
    // The graph is built only for a declaration that may be one.
    guard let declaration = outline.declarations(around: token).first, declaration.nameIndex == token,
      outline.mayBeStyle(declaration)
    else { return [] }
    return workspace.appearances?.stories(showingStyleAt: token, in: path) ?? []
  }

  /// The text around the cursor up to a space, a quote or a bracket, without a sentence's full stop.
  private var word: String {
    let bytes = document.bytes
    let isInWord = { (byte: UInt8) in byte > UInt8(ascii: " ") && !Self.wordEnders.contains(byte) }
    let lengthBefore = bytes[..<offset].reversed().prefix(Self.longestWord / 2).prefix(while: isInWord).count
    var word = bytes[(offset - lengthBefore)...].prefix(Self.longestWord).prefix(while: isInWord)
    while word.last == UInt8(ascii: ".") { word.removeLast() }
    return String(utf8: word)
  }
}

extension Outline {
  fileprivate func mayBeStyle(_ declaration: Declaration) -> Bool {
    let header = span(declaration.nameIndex, declaration.body ?? declaration.range.upperBound)
    let extended = parent(of: declaration).flatMap { $0.keyword == .extension ? name(of: $0) : nil } ?? ""
    let isShorthand =
      Shorthands.key(of: name(of: declaration), isFunction: declaration.keyword == .func, extending: extended) != nil
    let names = [extended] + header.filter(isCapitalized).map(word)
    return isShorthand || names.contains { $0.hasSuffix("Color") || $0.hasSuffix("Font") }
  }
}

extension Handlers {
  /// Nil for a document that is neither open nor indexed.
  func cursor(at place: DocumentPosition) -> Cursor? {
    // An open file that is not indexed, such as a README, can still mention a story.
    let file = find(place.uri) ?? WorkspaceFile(workspace: primary, path: WorkspacePath(place.uri))
    guard let document = openDocument(place.uri) ?? file.workspace.document(at: file.path) else { return nil }
    let position = TextPosition(place.position)
    return Cursor(
      workspace: file.workspace, path: file.path, document: document, position: position,
      offset: document.lines.offset(at: position))
  }

  /// The stories that the name under the cursor stands for, from the document's own folder if it has any.
  func stories(namedAt cursor: Cursor) -> [WorkspaceStory] {
    for workspace in [cursor.workspace] + folders.filter({ $0 != cursor.workspace }) {
      let stories = cursor.namedStories(in: workspace)
      if !stories.isEmpty { return workspace.own(stories) }
    }
    return []
  }
}
