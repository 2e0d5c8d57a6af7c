import StoryProtocol

/// Findings as a build phase prints them. Xcode reads one line for each, with an absolute path.
struct XcodeReport {
  let paths: PathDisplay

  func lines(_ finding: FindingInfo) -> [Line] {
    let message = "\(finding.message) [\(finding.code)]"
    var lines = [line(finding.path, finding.location, finding.severity, message)]
    for related in finding.related {
      lines.append(line(related.path, related.location, .info, related.message))
    }
    return lines
  }

  private func line(_ path: String, _ location: Location, _ severity: FindingInfo.Severity, _ message: String) -> Line {
    let start = location.range.start
    let level = severity == .info ? "note" : severity.rawValue
    return "\(paths.absolute(path)):\(start.lineFromOne):\(start.columnFromOne): \(level): \(message)"
  }
}
