package struct PublishDiagnosticsNotification: WireNotification {
  package static let method = "textDocument/publishDiagnostics"

  package let uri: String
  package let diagnostics: [Diagnostic]

  package init(uri: String, diagnostics: [Diagnostic]) {
    self.uri = uri
    self.diagnostics = diagnostics
  }
}

package struct Diagnostic: WireValue {
  package struct Related: WireValue {
    package let location: Location
    package let message: String

    package init(location: Location, message: String) {
      self.location = location
      self.message = message
    }
  }

  package let range: LSPRange
  package let severity: DiagnosticSeverity
  package let code: String
  package let source: String
  package let message: String
  @OmittedIfEmpty package var relatedInformation: [Related]

  package init(
    range: LSPRange, severity: DiagnosticSeverity, code: String, source: String, message: String,
    related: [Related] = []
  ) {
    self.range = range
    self.severity = severity
    self.code = code
    self.source = source
    self.message = message
    relatedInformation = related
  }
}

/// The severities that this server uses.
package enum DiagnosticSeverity: Int, WireValue {
  case error = 1
  case warning = 2
  case information = 3
}
