// What the server asks the client to show.

/// A text for the user or for the log.
package protocol MessageParams: WireValue {
  var type: MessageType { get }
  var message: String { get }
  init(type: MessageType, message: String)
}

private enum MessageParamsKey: String, WireKey {
  case type, message
}

extension MessageParams {
  package init(_ json: JSON) throws {
    self.init(type: try json[MessageParamsKey.type].decoded(), message: json[MessageParamsKey.message].text)
  }

  package var json: JSON { MessageParamsKey.object([.type: type.json, .message: message.json]) }
}

package struct ShowMessageNotification: WireNotification, MessageParams {
  package static let method = "window/showMessage"

  package let type: MessageType
  package let message: String

  package init(type: MessageType, message: String) {
    self.type = type
    self.message = message
  }
}

package struct LogMessageNotification: WireNotification, MessageParams {
  package static let method = "window/logMessage"

  package let type: MessageType
  package let message: String

  package init(type: MessageType, message: String) {
    self.type = type
    self.message = message
  }
}

/// The types that this server uses.
package enum MessageType: Int, WireValue {
  case error = 1
  case warning = 2
  case info = 3
}

/// The server does not read the answer.
package struct ShowDocumentRequest: Request {
  package typealias Result = NoResult
  package static let method = "window/showDocument"

  package let uri: String
  /// Open it in another program.
  package let isExternal: Bool

  package init(uri: String, isExternal: Bool) {
    self.uri = uri
    self.isExternal = isExternal
  }

  private enum Key: String, WireKey {
    case uri, external
  }

  package init(_ json: JSON) {
    uri = json[Key.uri].text
    isExternal = json[Key.external].isTrue
  }

  package var json: JSON { Key.object([.uri: uri.json, .external: isExternal.json]) }
}

package struct CreateProgressRequest: Request {
  package typealias Result = NoResult
  package static let method = "window/workDoneProgress/create"

  package let token: String

  package init(token: String) {
    self.token = token
  }

  private enum Key: String, WireKey {
    case token
  }

  package init(_ json: JSON) {
    token = json[Key.token].text
  }

  package var json: JSON { Key.object([.token: token.json]) }
}

package struct ProgressNotification: WireNotification {
  package static let method = "$/progress"

  /// A string or a number.
  package let token: JSON
  package let value: WorkProgress

  package init(token: JSON, value: WorkProgress) {
    self.token = token
    self.value = value
  }

  private enum Key: String, WireKey {
    case token, value
  }

  package init(_ json: JSON) throws {
    token = json[Key.token]
    value = try json[Key.value].decoded()
  }

  package var json: JSON { Key.object([.token: token.json, .value: value.json]) }
}

package enum WorkProgress: WireValue {
  case begin(title: String, message: String, percentage: Int)
  case report(message: String, percentage: Int)
  case end

  package var message: String? {
    switch self {
    case .begin(_, let message, _), .report(let message, _): message
    case .end: nil
    }
  }

  private enum Kind: String, WireValue {
    case begin, report, end
  }

  private enum Key: String, WireKey {
    case kind, message, percentage, title
  }

  package init(_ json: JSON) throws {
    let message = json[Key.message].text
    let percentage = json[Key.percentage].int ?? 0
    switch try Kind(json[Key.kind]) {
    case .begin: self = .begin(title: json[Key.title].text, message: message, percentage: percentage)
    case .report: self = .report(message: message, percentage: percentage)
    case .end: self = .end
    }
  }

  package var json: JSON {
    switch self {
    case .begin(let title, let message, let percentage):
      Key.object([.kind: Kind.begin.json, .message: message.json, .percentage: percentage.json, .title: title.json])
    case .report(let message, let percentage):
      Key.object([.kind: Kind.report.json, .message: message.json, .percentage: percentage.json])
    case .end:
      Key.object([.kind: Kind.end.json])
    }
  }
}
