import Basics
import SourceModel

/// One subject of a finding, with what tells it from others after lines and files have moved.
struct FindingPart: Sendable {
  /// The finding's place in its list.
  let finding: Int
  let code: Finding.Code
  let subject: String
  let path: WorkspacePath
  let quote: Quote
}

/// The text at a finding, without its indentation.
struct Quote: Hashable, Sendable {
  /// Its line, and the next one if it opens a bracket. For a finding on a whole file, the file's name.
  let text: String
  var lineAbove = ""
}

extension Quote {
  /// A file may be one endless line with thousands of findings.
  private static let longestLine = 200

  fileprivate init(atLine number: Int, of lines: [ArraySlice<UInt8>]) {
    func line(_ number: Int) -> String { String(utf8: (lines[safe: number] ?? []).prefix(Self.longestLine)).trimmed }

    let own = line(number)
    let isContinued = own.hasSuffix("{") || own.hasSuffix("(")
    self.init(text: isContinued ? own + line(number + 1) : own, lineAbove: line(number - 1))
  }
}

extension Analysis {
  /// In the order of `findings`. A file is read once if its findings lie together.
  func parts(of findings: [Finding]) -> [FindingPart] {
    var parts: [FindingPart] = []
    var readPath: WorkspacePath?
    var lines: [ArraySlice<UInt8>] = []
    for (number, finding) in findings.enumerated() {
      var quote = Quote(text: finding.path.fileName)
      if finding.range != .fileStart {
        if readPath != finding.path { lines = self.lines(of: finding.path) }
        readPath = finding.path
        quote = Quote(atLine: finding.range.start.line, of: lines)
      }
      let subjects = finding.subjects.isEmpty ? [""] : finding.subjects
      parts += subjects.map {
        FindingPart(finding: number, code: finding.code, subject: $0, path: finding.path, quote: quote)
      }
    }
    return parts
  }

  private func lines(of path: WorkspacePath) -> [ArraySlice<UInt8>] {
    let bytes = (try? text(at: path, limit: Document.sizeLimit)) ?? []
    var lines: [ArraySlice<UInt8>] = []
    var start = 0
    while start < bytes.count {
      let end = bytes.lineEnd(from: start)
      lines.append(bytes[start..<end])
      start = bytes.afterLineBreak(at: end)
    }
    return lines
  }
}
