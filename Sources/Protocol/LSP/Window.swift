// What the server asks the client to show.

package struct ShowMessageNotification: WireNotification {
  package static let method = "window/showMessage"

  package let type: MessageType
  package let message: String

  package init(type: MessageType, message: String) {
    self.type = type
    self.message = message
  }
}

package struct LogMessageNotification: WireNotification {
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
}

package struct CreateProgressRequest: Request {
  package typealias Result = NoResult
  package static let method = "window/workDoneProgress/create"

  package let token: String

  package init(token: String) {
    self.token = token
  }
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
}

package struct WorkProgress: WireValue {
  private enum Kind: String, WireValue {
    case begin, report, end
  }

  private let kind: Kind
  @OmittedIfEmpty package var message: String?
  @OmittedIfEmpty private var percentage: Int?
  @OmittedIfEmpty private var title: String?

  package static let end = WorkProgress(.end)

  package static func begin(title: String, message: String, percentage: Int) -> WorkProgress {
    WorkProgress(.begin, message: message, percentage: percentage, title: title)
  }

  package static func report(message: String, percentage: Int) -> WorkProgress {
    WorkProgress(.report, message: message, percentage: percentage)
  }

  private init(_ kind: Kind, message: String? = nil, percentage: Int? = nil, title: String? = nil) {
    self.kind = kind
    self.message = message
    self.percentage = percentage
    self.title = title
  }
}
