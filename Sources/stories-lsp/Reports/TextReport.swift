import Basics
import StoryProtocol

/// Findings for a person at a terminal.
struct TextReport {
  let paths: PathDisplay
  let colors: Colors

  /// The orphans of a folder that has nothing else are one entry.
  func lines(_ findings: [FindingInfo], deadFolders: [String]) -> [Line] {
    let dead = Set(deadFolders)
    func deadFolder(of finding: FindingInfo) -> String? {
      let folder = WorkspacePath(finding.path).parentFolder.text
      return finding.code == "snapshot-orphan" && dead.contains(folder) ? folder : nil
    }

    let byFolder = findings.grouped(by: deadFolder)
    return findings.flatMap { finding -> [Line] in
      guard let folder = deadFolder(of: finding), let own = byFolder[folder], own.count > 1 else {
        return lines(finding)
      }
      guard own[0].path == finding.path else { return [] }
      let first = finding.message.cut(atFirst: ": ")?.after ?? finding.message
      let lead = own.allSatisfy { $0.message == finding.message } ? ":" : ". Of the first,"
      let code = colors.dim("[\(finding.code)]")
      let message = "No story owns any of the \(own.count) images in this folder\(lead) \(first)"
      return ["\(colors.bold(paths.shown(folder))): \(tinted(finding.severity)): \(message) \(code)"]
    }
  }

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
