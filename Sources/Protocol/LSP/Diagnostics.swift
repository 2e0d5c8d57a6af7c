package struct PublishDiagnosticsNotification: WireNotification {
  package static let method = "textDocument/publishDiagnostics"

  package let uri: String
  package let diagnostics: [Diagnostic]

  package init(uri: String, diagnostics: [Diagnostic]) {
    self.uri = uri
    self.diagnostics = diagnostics
  }

  private enum Key: String, WireKey {
    case uri, diagnostics
  }

  package init(_ json: JSON) throws {
    uri = json[Key.uri].text
    diagnostics = try json[Key.diagnostics].decoded()
  }

  package var json: JSON { Key.object([.uri: uri.json, .diagnostics: diagnostics.json]) }
}

package struct Diagnostic: WireValue {
  package struct Related: WireValue {
    package let location: Location
    package let message: String

    package init(location: Location, message: String) {
      self.location = location
      self.message = message
    }

    private enum Key: String, WireKey {
      case location, message
    }

    package init(_ json: JSON) throws {
      location = try json[Key.location].decoded()
      message = json[Key.message].text
    }

    package var json: JSON { Key.object([.location: location.json, .message: message.json]) }
  }

  package let range: LSPRange
  package let severity: DiagnosticSeverity
  package let code: String
  package let source: String
  package let message: String
  package let related: [Related]

  package init(
    range: LSPRange, severity: DiagnosticSeverity, code: String, source: String, message: String,
    related: [Related] = []
  ) {
    self.range = range
    self.severity = severity
    self.code = code
    self.source = source
    self.message = message
    self.related = related
  }

  private enum Key: String, WireKey {
    case range, severity, code, source, message, relatedInformation
  }

  package init(_ json: JSON) throws {
    range = try json[Key.range].decoded()
    severity = try json[Key.severity].decoded()
    code = json[Key.code].text
    source = json[Key.source].text
    message = json[Key.message].text
    related = try json[Key.relatedInformation].decoded()
  }

  package var json: JSON {
    Key.object(
      [
        .range: range.json,
        .severity: severity.json,
        .code: code.json,
        .source: source.json,
        .message: message.json,
        .relatedInformation: related.jsonUnlessEmpty,
      ], omittingNull: [.relatedInformation])
  }
}

/// The severities that this server uses.
package enum DiagnosticSeverity: Int, WireValue {
  case error = 1
  case warning = 2
  case information = 3
}
