import Basics
import SourceModel

/// Pairs today's parts with those of a revision, one to one, and keeps what is left.
///
/// A pair always has one code and one subject. The closest likeness goes first, so that of three equal parts in a file
/// that had two, the one that was added is left.
struct FindingMatcher {
  private struct Key: Hashable {
    let code: Finding.Code
    let subject: String
    let path: WorkspacePath?
    let quote: Quote?

    init(_ part: FindingPart, path: WorkspacePath?, quote: Quote?) {
      code = part.code
      subject = part.subject
      self.path = path
      self.quote = quote
    }
  }

  private(set) var new: [FindingPart]
  private var old: [FindingPart]

  /// `renames` gives the new path of each file that git sees as renamed. It is asked only if that can matter.
  init(_ today: [FindingPart], with earlier: [FindingPart], renames: () throws -> [WorkspacePath: WorkspacePath])
    rethrows
  {
    new = today
    old = earlier
    pairWithinFiles()
    guard !new.isEmpty, !old.isEmpty else { return }
    let newPaths = try renames()
    old = old.map { part in
      let path = newPaths[part.path] ?? part.path
      return FindingPart(finding: part.finding, code: part.code, subject: part.subject, path: path, quote: part.quote)
    }
    pairWithinFiles()
    // Code that moved to another file, and files that moved without git's knowledge.
    pair { Key($0, path: nil, quote: Quote(text: $0.quote.text)) }
  }

  private mutating func pairWithinFiles() {
    pair { Key($0, path: $0.path, quote: $0.quote) }
    pair { Key($0, path: $0.path, quote: Quote(text: $0.quote.text)) }
    pair { Key($0, path: $0.path, quote: nil) }
  }

  private mutating func pair(by key: (FindingPart) -> Key) {
    var unpaired = Dictionary(grouping: old.indices.reversed()) { key(old[$0]) }
    var paired = Set<Int>()
    var left: [FindingPart] = []
    for part in new {
      if let partner = unpaired[key(part)]?.popLast() {
        paired.insert(partner)
      } else {
        left.append(part)
      }
    }
    new = left
    old = old.indices.filter { !paired.contains($0) }.map { old[$0] }
  }
}
