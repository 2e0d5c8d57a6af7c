import Basics
import SourceModel

/// The silences that name files. A finding is tried only against the patterns that share a part with its path.
struct FileSilences {
  private var patterns: [(glob: Glob, codes: [Finding.Code])] = []
  private var byStart = PrefixTable()
  private var byEnd = PrefixTable()
  private var byInnerName = PrefixTable()

  init(_ silences: some Sequence<Silence>) {
    for silence in silences {
      for glob in silence.files { add(glob, codes: silence.codes) }
    }
  }

  func cover(_ finding: Finding) -> Bool {
    guard !patterns.isEmpty else { return false }
    let path = finding.path
    var candidates: [Int] = []
    path.fileName.withBytes { name in byStart.search(name) { candidates += $0 } }
    path.text.withBytes { bytes in
      byStart.search(bytes) { candidates += $0 }
      byEnd.search(endOf: bytes) { candidates += $0 }
      byInnerName.search(namesOf: bytes) { candidates += $0 }
    }
    return candidates.contains { number in
      let (glob, codes) = patterns[number]
      return codes.contains(finding.code) && (glob.matches(path.fileName) || glob.matches(path.text))
    }
  }

  private mutating func add(_ glob: Glob, codes: [Finding.Code]) {
    // Many names end in the same extension, and many paths start with the same folders, so neither tells much.
    let ownStart = glob.prefix.reversed().prefix { !$0.isASCII("/") }.count
    let ownEnd = glob.suffix.lastIndex(of: UInt8(ascii: ".")) ?? 0
    if glob.longestNameStart.count > max(glob.prefix.count, ownEnd) {
      byInnerName.add(patterns.count, under: glob.longestNameStart)
    } else if ownEnd > ownStart, !glob.isPlain {
      byEnd.add(patterns.count, under: glob.suffix.reversed())
    } else {
      byStart.add(patterns.count, under: glob.prefix)
    }
    patterns.append((glob, codes))
  }
}

/// The lines of one file on which each code is silenced.
struct LineSilences {
  /// Each list is sorted, and its ranges do not overlap.
  private var linesByCode: [Finding.Code: [ClosedRange<Int>]] = [:]

  init(_ silences: [Silence]) {
    for silence in silences.sorted(by: { $0.lines.lowerBound < $1.lines.lowerBound }) where silence.files.isEmpty {
      for code in silence.codes { add(silence.lines, for: code) }
    }
  }

  func cover(_ finding: Finding) -> Bool {
    let line = finding.range.start.line
    let ranges = linesByCode[finding.code] ?? []
    return ranges[safe: ranges.partitionPoint { $0.upperBound >= line }]?.contains(line) == true
  }

  private mutating func add(_ lines: ClosedRange<Int>, for code: Finding.Code) {
    var merged = lines
    if let last = linesByCode[code]?.last, last.overlaps(lines) {
      merged = last.lowerBound...max(last.upperBound, lines.upperBound)
      linesByCode[code]?.removeLast()
    }
    linesByCode[code, default: []].append(merged)
  }
}
