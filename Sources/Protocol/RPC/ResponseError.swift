/// Why a request failed, as JSON-RPC reports it.
package struct ResponseError: Error, Equatable {
  package enum Code {
    package static let parseError = -32700
    package static let invalidRequest = -32600
    package static let methodNotFound = -32601
    package static let invalidParams = -32602
    package static let internalError = -32603
    package static let serverNotInitialized = -32002
    package static let requestCancelled = -32800
    package static let requestFailed = -32803
  }

  package let code: Int
  package let message: String
  package let data: JSON

  package init(_ code: Int, _ message: String, data: JSON = .null) {
    self.code = code
    self.message = message
    self.data = data
  }

  package static func invalidParams(_ message: String) -> Self { Self(Code.invalidParams, message) }

  package static func failed(_ message: String, data: JSON = .null) -> Self {
    Self(Code.requestFailed, message, data: data)
  }
}
