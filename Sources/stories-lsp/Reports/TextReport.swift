import StoryProtocol

/// Findings for a person at a terminal.
struct TextReport {
  let paths: PathDisplay
  let colors: Colors

  func text(_ finding: FindingInfo) -> String {
    let place = colors.bold(paths.place(finding.location).printable)
    let code = colors.dim("[\(finding.code)]")
    var lines = ["\(place): \(tinted(finding.severity)): \(finding.message.printable) \(code)"]
    for related in finding.related {
      lines.append("  \(paths.place(related.location)): \(related.message)".printable)
    }
    return lines.joined(separator: "\n")
  }

  private func tinted(_ severity: FindingInfo.Severity) -> String {
    switch severity {
    case .error: colors.red(severity.rawValue)
    case .warning: colors.yellow(severity.rawValue)
    case .info: colors.dim(severity.rawValue)
    }
  }
}
