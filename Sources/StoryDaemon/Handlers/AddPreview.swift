import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace
import SwiftScan

extension Handlers {
  /// An editor asks at every move of the cursor, so the cheap questions come first: off the first lines of a type, only
  /// the document's outline is looked at.
  func previewActions(_ request: CodeActionRequest) -> [CodeAction] {
    guard client.capabilities.readsCodeActionLiterals, request.context.wants(.refactor), let file = find(request.uri),
      let document = file.workspace.document(at: file.path), let outline = document.outline
    else { return [] }
    let workspace = file.workspace
    let offset = document.lines.offset(at: TextPosition(request.range.start))
    guard let declaration = outline.type(headedOnLineOf: offset) else { return [] }
    let name = TypeName(written: outline.qualifiedName(of: declaration), scope: "")
    guard let type = workspace.types.resolve(name, from: file.path), type.path == file.path,
      workspace.types.isView(type),
      workspace.viewIndex.lacksStory(type)
    else { return [] }
    let view = TypeSource(type, declaration: declaration, outline: outline)
    let draft = PreviewDraft(of: view, types: workspace.types) { workspace.document(at: $0)?.outline }
    guard let draft else { return [] }
    let edits = draft.insertions.map { insertion in
      TextEdit(range: document.lines.range(insertion.offset..<insertion.offset).wire, newText: insertion.text)
    }
    let edit = WorkspaceEdit(changes: [.edit(uri: workspace.uri(of: file.path), edits)], for: client.capabilities)
    return edit.map { [.edit(title: "Add a preview", kind: .refactor, $0)] } ?? []
  }
}
