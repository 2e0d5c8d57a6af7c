import Basics
import StoryDaemon
import StoryProtocol

/// Findings as a log in SARIF 2.1.0.
struct SARIFReport {
  /// The name by which results refer to the checkout's root.
  private static let baseID = "SRCROOT"

  let checkout: RepositoryPaths

  func log(_ findings: [FindingInfo]) -> JSON {
    [
      "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
      "version": "2.1.0",
      "runs": [run(findings)],
    ]
  }

  private func run(_ findings: [FindingInfo]) -> JSON {
    let rules = findings.map(\.code).uniqued().sorted()
    let driver: JSON = [
      "name": "stories-lsp",
      "version": EmbeddedServer.version.json,
      "rules": .array(rules.map(rule)),
    ]
    let root = checkout.root.text
    let base = root.hasSuffix("/") ? root : root + "/"
    return [
      "tool": ["driver": driver],
      "originalUriBaseIds": [Self.baseID: ["uri": URI.file(base).json]],
      "columnKind": "utf16CodeUnits",
      "results": .array(findings.map { result($0, rules: rules) }),
    ]
  }

  /// GitHub's code scanning requires all three texts.
  private func rule(_ code: String) -> JSON {
    guard let text = RuleText.all[code] else { return ["id": code.json] }
    return [
      "id": code.json,
      "shortDescription": ["text": text.title.json],
      "fullDescription": ["text": text.meaning.json],
      "help": ["text": text.remedy.json, "markdown": text.remedy.json],
    ]
  }

  private func result(_ finding: FindingInfo, rules: [String]) -> JSON {
    let level = finding.severity == .info ? "note" : finding.severity.rawValue
    var result: JSON = [
      "ruleId": finding.code.json,
      "ruleIndex": rules.firstIndex(of: finding.code).json,
      "level": level.json,
      "message": message(finding.message),
      "locations": [["physicalLocation": physicalLocation(finding.path, finding.location.range)]],
    ]
    if !finding.related.isEmpty {
      result["relatedLocations"] = .array(finding.related.enumerated().map(relatedLocation))
    }
    return result
  }

  private func relatedLocation(id: Int, _ related: FindingInfo.Related) -> JSON {
    [
      "id": id.json,
      "physicalLocation": physicalLocation(related.path, related.location.range),
      "message": message(related.message),
    ]
  }

  /// Braces are placeholders in SARIF's messages, and brackets are links.
  private func message(_ text: String) -> JSON {
    var escaped = text
    for special in ["\\", "[", "]"] { escaped = escaped.replacingAll(special, with: "\\" + special) }
    for brace in ["{", "}"] { escaped = escaped.replacingAll(brace, with: brace + brace) }
    return ["text": escaped.json]
  }

  private func physicalLocation(_ serverPath: String, _ range: LSPRange) -> JSON {
    let region: JSON = [
      "startLine": range.start.lineFromOne.json,
      "startColumn": range.start.columnFromOne.json,
      "endLine": range.end.lineFromOne.json,
      "endColumn": range.end.columnFromOne.json,
    ]
    return ["artifactLocation": artifactLocation(serverPath), "region": region]
  }

  private func artifactLocation(_ serverPath: String) -> JSON {
    let path = checkout.path(of: serverPath)
    if path.hasPrefix("/") { return ["uri": URI.file(path).json] }
    return ["uri": URI.escaped(path).json, "uriBaseId": Self.baseID.json]
  }
}
