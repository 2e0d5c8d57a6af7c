// Lenses, code actions, and the command that both run.

package struct CodeLensRequest: Request, DocumentParams {
  package typealias Result = [CodeLens]
  package static let method = "textDocument/codeLens"

  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }
}

package struct CodeLens: WireValue {
  package let range: LSPRange
  package let command: LSPCommand

  package init(range: LSPRange, command: LSPCommand) {
    self.range = range
    self.command = command
  }

  private enum Key: String, WireKey {
    case range, command
  }

  package init(_ json: JSON) throws {
    range = try json[Key.range].decoded()
    command = try json[Key.command].decoded()
  }

  package var json: JSON { Key.object([.range: range.json, .command: command.json]) }
}

package struct CodeLensRefreshRequest: Request, WithoutParams {
  package typealias Result = NoResult
  package static let method = "workspace/codeLens/refresh"

  package init() {}

  /// LSP gives this request no params, not even an empty object.
  package var json: JSON { .null }
}

package struct CodeActionRequest: Request {
  package struct Context: WireValue {
    /// The kinds of action that the client wants. None means any.
    package let only: [String]
    /// The editor asks by itself, as when the cursor moves.
    package let isAutomatic: Bool
    /// Of the diagnostics in the range.
    package let codes: [String]

    private static let automaticTrigger = 2

    package init(only: [String] = [], isAutomatic: Bool = false, codes: [String] = []) {
      self.only = only
      self.isAutomatic = isAutomatic
      self.codes = codes
    }

    package func wants(_ kind: CodeAction.Kind) -> Bool { only.isEmpty || only.contains(kind.rawValue) }

    private enum Key: String, WireKey {
      case only, triggerKind, diagnostics, code
    }

    package init(_ json: JSON) {
      only = json[Key.only].elements.map(\.text)
      isAutomatic = json[Key.triggerKind].int == Self.automaticTrigger
      codes = json[Key.diagnostics].elements.compactMap { $0[Key.code].string }
    }

    package var json: JSON {
      Key.object(
        [
          .only: only.isEmpty ? .null : only.json, .triggerKind: isAutomatic ? Self.automaticTrigger.json : .null,
          .diagnostics: .array(codes.map { Key.object([.code: $0.json]) }),
        ], omittingNull: [.only, .triggerKind])
    }
  }

  package typealias Result = [CodeAction]
  package static let method = "textDocument/codeAction"

  package let range: LSPRange
  package let uri: String
  package let context: Context

  package init(range: LSPRange, uri: String, context: Context = Context()) {
    self.range = range
    self.uri = uri
    self.context = context
  }

  private enum Key: String, WireKey {
    case range, textDocument, context
  }

  package init(_ json: JSON) throws {
    range = try json[Key.range].decoded()
    uri = try DocumentIdentifier(json[Key.textDocument]).uri
    context = try json[Key.context].decoded()
  }

  package var json: JSON {
    Key.object([.range: range.json, .textDocument: DocumentIdentifier(uri: uri).json, .context: context.json])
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

  private enum Key: String, WireKey {
    case title, command, kind, edit
  }

  package init(_ json: JSON) throws {
    let inner = json[Key.command]
    if json[Key.edit].isNull {
      self = inner.members == nil ? .command(LSPCommand(json)) : .literal(LSPCommand(inner))
    } else {
      self = .edit(title: json[Key.title].text, kind: try json[Key.kind].decoded(), try json[Key.edit].decoded())
    }
  }

  package var json: JSON {
    switch self {
    case .command(let command): command.json
    case .literal(let command): Key.object([.title: command.title.json, .command: command.json])
    case .edit(let title, let kind, let edit): Key.object([.title: title.json, .kind: kind.json, .edit: edit.json])
    }
  }
}

package struct LSPCommand: WireValue {
  package let title: String
  package let command: String
  package let arguments: [String]

  package init(title: String, command: String, arguments: [String]) {
    self.title = title
    self.command = command
    self.arguments = arguments
  }

  private enum Key: String, WireKey {
    case title, command, arguments
  }

  package init(_ json: JSON) {
    title = json[Key.title].text
    command = json[Key.command].text
    arguments = json[Key.arguments].elements.map(\.text)
  }

  package var json: JSON {
    Key.object([.title: title.json, .command: command.json, .arguments: arguments.json])
  }
}

/// `workspace/executeCommand`, with the server's only command.
package struct OpenSnapshotsRequest: Request {
  package typealias Result = NoResult
  package static let method = "workspace/executeCommand"
  package static let command = "stories.openSnapshots"

  package let story: String
  /// Nil opens every variant.
  package let variant: String?

  package init(story: String, variant: String? = nil) {
    self.story = story
    self.variant = variant
  }

  /// What a lens or an action holds, for the client to send this request.
  package func command(titled title: String) -> LSPCommand {
    LSPCommand(title: title, command: Self.command, arguments: arguments)
  }

  private var arguments: [String] { [story, variant].compactMap { $0 } }

  private enum Key: String, WireKey {
    case command, arguments
  }

  package init(_ json: JSON) throws {
    let arguments = json[Key.arguments].elements
    guard try json.requiredString(Key.command) == Self.command, let story = arguments.first?.string else {
      throw ResponseError.invalidParams("The only command is `\(Self.command)`, with a story's id.")
    }
    self.init(story: story, variant: arguments.dropFirst().first?.string)
  }

  package var json: JSON { Key.object([.command: Self.command.json, .arguments: arguments.json]) }
}
