import Basics
import StoryProtocol

/// What an agent can call. None changes a file.
struct Tool: Sendable {
  struct Parameter: Sendable {
    enum Kind: Sendable {
      case text, count, texts
    }

    static let offset = Parameter(name: "offset", kind: .count, summary: "How many results to skip, for the next page")
    static let base = Parameter(name: "base", summary: "A revision, or `main...` for this branch. Default: HEAD")
    static let head = Parameter(name: "head", summary: "A revision. Default: the work tree")

    let name: String
    var kind = Kind.text
    var isRequired = false
    let summary: String

    fileprivate var schema: JSON {
      switch kind {
      case .text: ["type": "string", "description": summary.json]
      case .count: ["type": "integer", "minimum": 0, "description": summary.json]
      case .texts: ["type": "array", "items": ["type": "string"], "description": summary.json]
      }
    }

    fileprivate func problem(with value: JSON) -> String? {
      guard !value.isNull else { return isRequired ? "is missing" : nil }
      switch kind {
      case .text: return value.string == nil ? "must be a string" : value.text.isEmpty && isRequired ? "is empty" : nil
      case .count: return value.int ?? -1 < 0 ? "must be a whole number, 0 or more" : nil
      case .texts: return value.array?.allSatisfy { $0.string != nil } == true ? nil : "must be an array of strings"
      }
    }
  }

  static let all: [Tool] = [.findViews, .showView, .showStory, .affectedStories, .snapshotChanges, .check]

  let name: String
  let summary: String
  let parameters: [Parameter]
  /// The arguments have the types of the parameters.
  let run: @Sendable (_ arguments: JSON, Connection) throws -> [Content]

  var description: JSON {
    let schema: JSON = [
      "type": "object", "properties": .object(parameters.map { JSON.Member($0.name, $0.schema) }),
      "required": parameters.filter(\.isRequired).map(\.name).json, "additionalProperties": false,
    ]
    let annotations: JSON = [
      "readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false,
    ]
    return ["name": name.json, "description": summary.json, "inputSchema": schema, "annotations": annotations]
  }

  func call(with arguments: JSON, in workspace: AgentWorkspace) throws -> [Content] {
    guard arguments.isNull || arguments.members != nil else { throw misuse("`arguments` must be an object") }
    if let stray = arguments.members?.first(where: { member in !parameters.contains { $0.name == member.key } }) {
      throw misuse("There is no argument `\(stray.key)`")
    }
    for parameter in parameters {
      if let problem = parameter.problem(with: arguments[parameter.name]) {
        throw misuse("`\(parameter.name)` \(problem)")
      }
    }
    return try run(arguments, workspace.connection())
  }

  private func misuse(_ problem: String) -> ResponseError {
    let usage = parameters.map { "\n  \($0.name)\($0.isRequired ? "" : " (optional)"): \($0.summary)" }
    return .invalidParams("\(problem). `\(name)` takes:\(usage.joined())")
  }
}

/// A part of a tool's answer. There is no `structuredContent`, beside which some hosts drop the pictures.
enum Content {
  case text([Line])
  case image(dataURI: String)

  /// Hosts cut longer answers, or keep them from the model.
  private static let longestText = 8000

  static func blocks(_ blocks: [[Line]]) -> Content {
    .text(Array(blocks.filter { !$0.isEmpty }.joined(separator: [""])))
  }

  var json: JSON {
    switch self {
    case .text(let lines):
      let text = lines.map(\.text).joined(separator: "\n")
      let shown = text.utf8.count > Self.longestText ? text.prefix(Self.longestText) + "\n… (cut short)" : text
      return ["type": "text", "text": shown.json]
    case .image(let uri):
      let (heading, data) = uri.cut(atFirst: ";base64,") ?? ("", "")
      return ["type": "image", "data": data.json, "mimeType": heading.withoutPrefix("data:").json]
    }
  }
}

/// The part of a long list that one answer holds.
struct Page {
  let offset: Int
  let size: Int

  init(_ arguments: JSON, size: Int) {
    offset = arguments[Tool.Parameter.offset.name].int ?? 0
    self.size = size
  }

  var end: Int { offset + size }

  func slice<Item>(of all: [Item]) -> [Item] { Array(all.dropFirst(offset).prefix(size)) }

  /// Says how to go on, if there is more.
  func footer(total: Int) -> [Line] {
    if total > end { return ["\(total - end) more: ask again with offset \(end)."] }
    return offset > 0 && offset >= total ? ["There are only \(total); use a smaller offset."] : []
  }
}
