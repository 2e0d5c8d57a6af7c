import Basics
import Platform
import StoryDaemon
import StoryProtocol

/// Findings in each format of `check`, escaped by that format's rules.
struct FindingReport {
  private let connection: Connection
  private let colors: Colors

  init(_ connection: Connection, colors: Colors) { (self.connection, self.colors) = (connection, colors) }

  func text(_ finding: FindingInfo) -> String {
    let tint =
      finding.severity.rawValue == "error"
      ? colors.red : finding.severity.rawValue == "warning" ? colors.yellow : colors.dim
    let place = colors.bold(connection.place(finding.location).printable)
    let first =
      "\(place): \(tint(finding.severity.rawValue)): \(finding.message.printable) \(colors.dim("[\(finding.code)]"))"
    return first + finding.related.map { "\n  " + "\(connection.place($0.location)): \($0.message)".printable }.joined()
  }

  /// Xcode reads one line for each, with an absolute path.
  func xcode(_ finding: FindingInfo) -> String {
    let line = { (path: String, location: Location, severity: String, message: String) in
      let start = location.range.start
      return "\(connection.absolute(path)):\(start.line + 1):\(start.character + 1): \(severity): \(message)".printable
    }
    let severity = finding.severity.rawValue == "info" ? "note" : finding.severity.rawValue
    return
      ([line(finding.path, finding.location, severity, "\(finding.message) [\(finding.code)]")]
      + finding.related.map { line($0.path, $0.location, "note", $0.message) }).joined(separator: "\n")
  }

  /// A workflow command of GitHub Actions.
  func github(_ finding: FindingInfo) -> String {
    let data = { (text: String) in
      text.replacingAll("%", with: "%25").replacingAll("\r", with: "%0D").replacingAll("\n", with: "%0A").printable
    }
    let range = finding.location.range
    let properties = [
      ("file", pathInCheckout(finding.path)), ("line", "\(range.start.line + 1)"),
      ("col", "\(range.start.character + 1)"), ("title", finding.code),
    ].map { "\($0)=" + data($1).replacingAll(":", with: "%3A").replacingAll(",", with: "%2C") }
    let level = finding.severity.rawValue == "info" ? "notice" : finding.severity.rawValue
    return "::\(level) \(properties.joined(separator: ","))::\(data(finding.message))"
  }

  /// SARIF 2.1.0.
  func sarif(_ findings: [FindingInfo]) -> JSON {
    let codes = findings.map(\.code).uniqued().sorted()
    let results = findings.map { finding -> JSON in
      var result: JSON = [
        "ruleId": finding.code.json, "ruleIndex": codes.firstIndex(of: finding.code).json,
        "level": (finding.severity.rawValue == "info" ? "note" : finding.severity.rawValue).json,
        "message": message(finding.message),
        "locations": [["physicalLocation": physicalLocation(finding.path, finding.location.range)]],
      ]
      guard !finding.related.isEmpty else { return result }
      result["relatedLocations"] = .array(
        finding.related.enumerated().map {
          [
            "id": $0.json, "physicalLocation": physicalLocation($1.path, $1.location.range),
            "message": message($1.message),
          ]
        })
      return result
    }
    let driver: JSON = [
      "name": "stories-lsp", "version": serverVersion.json, "rules": .array(codes.map { ["id": $0.json] }),
    ]
    let base = checkout.hasSuffix("/") ? checkout : checkout + "/"
    let run: JSON = [
      "tool": ["driver": driver], "originalUriBaseIds": ["SRCROOT": ["uri": URI.file(base).json]],
      "columnKind": "utf16CodeUnits", "results": results.json,
    ]
    return ["$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]]
  }

  /// Braces are placeholders in SARIF's messages, and brackets are links.
  private func message(_ text: String) -> JSON {
    let escapes = [("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")]
    return ["text": escapes.reduce(text) { $0.replacingAll($1.0, with: $1.1) }.json]
  }

  private func physicalLocation(_ path: String, _ range: LSPRange) -> JSON {
    let relative = pathInCheckout(path)
    let artifact: JSON =
      relative.hasPrefix("/")
      ? ["uri": URI.file(relative).json] : ["uri": URI.escaped(relative).json, "uriBaseId": "SRCROOT"]
    let region: JSON = [
      "startLine": (range.start.line + 1).json, "startColumn": (range.start.character + 1).json,
      "endLine": (range.end.line + 1).json, "endColumn": (range.end.character + 1).json,
    ]
    return ["artifactLocation": artifact, "region": region]
  }

  /// GitHub resolves paths from the top of the checkout, which may lie above the workspace.
  private var checkout: String {
    System.environment("GITHUB_WORKSPACE").flatMap { connection.root.relative(to: $0) == nil ? nil : $0 }
      ?? connection.root
  }

  private func pathInCheckout(_ path: String) -> String { connection.absolute(path).relative(to: checkout) ?? path }
}
