import Basics

/// A name of which only some pieces are known. Anything may stand between them.
struct NamePattern: Hashable, Sendable {
  /// Never empty. A name that is known in full has one piece.
  private(set) var pieces = [""]

  init() {}

  init(_ text: String) { pieces = [text] }

  static let anything = NamePattern(pieces: ["", ""])

  private init(pieces: [String]) { self.pieces = pieces }

  /// The name, if all of it is known.
  var exact: String? { pieces.only }

  /// The text that every such name starts with.
  var start: String { pieces[0] }

  var knownLength: Int { pieces.reduce(0) { $0 + $1.utf8.count } }

  /// With `*` for each unknown part.
  var description: String { pieces.joined(separator: "*") }

  static func + (left: NamePattern, right: NamePattern) -> NamePattern {
    var pieces = left.pieces
    pieces[pieces.count - 1] += right.pieces[0]
    return NamePattern(pieces: pieces + right.pieces.dropFirst())
  }

  /// The pattern of these names after `sanitize`, which must keep letters as they are.
  func sanitized(by sanitize: (String) -> String) -> NamePattern {
    // A letter stands in for each unknown part, so that a separator beside it is not trimmed as if it ended the name.
    let sanitized = pieces.enumerated().map { index, piece in
      let before = index == 0 ? "" : "x"
      let after = index == pieces.count - 1 ? "" : "x"
      return String(sanitize(before + piece + after).dropFirst(before.count).dropLast(after.count))
    }
    return NamePattern(pieces: sanitized)
  }

  /// Compares as a Mac's disk does.
  func matches(_ name: String) -> Bool {
    guard var rest = name.withoutDiskPrefix(start)?.diskKey[...] else { return false }
    guard let last = pieces.dropFirst().last else { return rest.isEmpty }
    for piece in pieces.dropFirst().dropLast().map(\.diskKey) {
      while !rest.hasPrefix(piece) {
        guard rest.popFirst() != nil else { return false }
      }
      rest = rest.dropFirst(piece.count)
    }
    return rest.hasSuffix(last.diskKey)
  }
}
