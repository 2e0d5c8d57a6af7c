enum ExitStatus {
  static let success: Int32 = 0
  /// The command ran, and the answer is no.
  static let negative: Int32 = 1
  /// The command line, the settings or a path must be mended first.
  static let usage: Int32 = 2
}

/// Ends a command with an exit status.
struct Failure: Error {
  let status: Int32
  /// For standard error. Nil if the command has already said all.
  let message: String?

  static func negative(_ message: String? = nil) -> Failure { Failure(status: ExitStatus.negative, message: message) }

  static func usage(_ message: String? = nil) -> Failure { Failure(status: ExitStatus.usage, message: message) }
}
