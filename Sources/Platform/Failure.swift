package enum ExitStatus {
  package static let success: Int32 = 0
  /// The command ran, and the answer is no.
  package static let negative: Int32 = 1
  /// The command line, the settings or a path must be fixed first.
  package static let usage: Int32 = 2
}

/// Ends a command with an exit status.
package struct Failure: Error {
  package let status: Int32
  /// For standard error. Nil if the command has already said all.
  package let message: String?

  package init(status: Int32, message: String?) {
    self.status = status
    self.message = message
  }

  package static func negative(_ message: String? = nil) -> Failure {
    Failure(status: ExitStatus.negative, message: message)
  }

  package static func usage(_ message: String? = nil) -> Failure { Failure(status: ExitStatus.usage, message: message) }
}
