// Lenses, code actions, and the command that both run.

package struct CodeLensRequest: Request, DocumentParams {
  package typealias Result = [CodeLens]
  package static let method = "textDocument/codeLens"

  package let textDocument: DocumentIdentifier

  package init(uri: String) { textDocument = DocumentIdentifier(uri: uri) }
}

package struct CodeLens: WireValue {
  package let range: LSPRange
  package let command: LSPCommand

  package init(range: LSPRange, command: LSPCommand) {
    self.range = range
    self.command = command
  }
}

package struct CodeLensRefreshRequest: Request {
  package typealias Result = NoResult
  package static let method = "workspace/codeLens/refresh"

  package init() {}

  /// LSP gives this request no params, not even an empty object.
  package func encode(to encoder: any Encoder) throws { try JSON.null.encode(to: encoder) }
}

package struct CodeActionRequest: Request, DocumentParams {
  package struct Context: WireValue {
    private static let automaticTrigger = 2

    /// The kinds of action that the client wants. None means any.
    package let only: [String]
    private var triggerKind: Int?
    /// They may be another server's.
    private var diagnostics: [JSON] = []

    package init(only: [String] = []) { self.only = only }

    /// The editor asks by itself, as when the cursor moves.
    package var isAutomatic: Bool { triggerKind == Self.automaticTrigger }

    /// Of the diagnostics in the range.
    package var codes: [String] { diagnostics.compactMap { $0["code"].string } }

    package func wants(_ kind: CodeAction.Kind) -> Bool { only.isEmpty || only.contains(kind.rawValue) }
  }

  package typealias Result = [CodeAction]
  package static let method = "textDocument/codeAction"

  package let range: LSPRange
  package let textDocument: DocumentIdentifier
  package let context: Context

  package init(range: LSPRange, uri: String, context: Context = Context()) {
    self.range = range
    textDocument = DocumentIdentifier(uri: uri)
    self.context = context
  }
}

package enum CodeAction: WireValue {
  package enum Kind: String, WireValue {
    case quickFix = "quickfix"
    case refactor
  }

  /// The bare command, which every client reads.
  case command(LSPCommand)
  /// The command inside an action of the same title, for clients that announce literals.
  case literal(LSPCommand)
  case edit(title: String, kind: Kind, WorkspaceEdit)

  package init(from decoder: any Decoder) throws {
    let json = JSON(from: decoder)
    if !json["edit"].isNull {
      self = .edit(title: json["title"].text, kind: try Kind(json["kind"]), try WorkspaceEdit(json["edit"]))
    } else if json["command"].members != nil {
      self = .literal(try LSPCommand(json["command"]))
    } else {
      self = .command(try LSPCommand(json))
    }
  }

  package func encode(to encoder: any Encoder) throws {
    let json: JSON =
      switch self {
      case .command(let command): command.json
      case .literal(let command): ["title": command.title.json, "command": command.json]
      case .edit(let title, let kind, let edit): ["title": title.json, "kind": kind.json, "edit": edit.json]
      }
    try json.encode(to: encoder)
  }
}

package struct LSPCommand: WireValue {
  package let title: String
  package let command: String
  package let arguments: [String]

}

/// `workspace/executeCommand`, with the server's only command.
package struct OpenSnapshotsRequest: Request {
  package typealias Result = NoResult
  package static let method = "workspace/executeCommand"
  package static let name = "stories.openSnapshots"

  private let command: String
  private let arguments: [String]

  package init(story: String, variant: String? = nil) {
    command = Self.name
    arguments = [story, variant].compactMap { $0 }
  }

  package var story: String { arguments.first ?? "" }

  /// Nil opens every variant.
  package var variant: String? { arguments.dropFirst().first }

  /// What a lens or an action holds, for the client to send this request.
  package func command(titled title: String) -> LSPCommand {
    LSPCommand(title: title, command: command, arguments: arguments)
  }

  package func validate() throws {
    guard command != Self.name || arguments.isEmpty else { return }
    throw ResponseError.invalidParams("The only command is `\(Self.name)`, with a story's id.")
  }
}
