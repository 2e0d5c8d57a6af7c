import StoryProtocol

/// Findings for a person at a terminal.
struct TextReport {
  let paths: PathDisplay
  let colors: Colors

  func lines(_ finding: FindingInfo) -> [Line] {
    let place = colors.bold(paths.place(finding.location))
    let code = colors.dim("[\(finding.code)]")
    let related: [Line] = finding.related.map { "  \(paths.place($0.location)): \($0.message)" }
    return ["\(place): \(tinted(finding.severity)): \(finding.message) \(code)"] + related
  }

  private func tinted(_ severity: FindingInfo.Severity) -> Line {
    switch severity {
    case .error: colors.red(severity.rawValue)
    case .warning: colors.yellow(severity.rawValue)
    case .info: colors.dim(severity.rawValue)
    }
  }
}
