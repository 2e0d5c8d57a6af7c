import Basics

/// Byte strings to look for in a file before paying for its tokens. Each stands for topics, which are bits.
///
/// A marker of seven bytes holds one whole aligned group of four, wherever it starts. So the search hashes 16 bytes
/// at a time as four such groups, in one vector, and looks closer only where a group belongs to some marker. Unlike a
/// vector comparison for each marker, its cost does not grow with their number.
///
/// It holds no references but its flat arrays: counting references to shared objects would make the cores contend.
package struct MarkerSet: Equatable, Sendable {
  private struct Piece: Equatable {
    /// The marker's place in `spellings`.
    let start: Int
    let length: Int
    /// Where in the marker the group starts.
    let offset: Int
    let topics: UInt64
    /// The next piece with the same hash, or 0.
    let next: UInt16
  }

  private static let hashBits = 12

  private let startingWords: UInt64
  private var spellings: [UInt8] = []
  private var pieces = [Piece(start: 0, length: 0, offset: 0, topics: 0, next: 0)]
  /// For each hash of a group's first three bytes, a bit for each fourth byte that may follow, modulo 32.
  private var sieve = [UInt32](repeating: 0, count: 1 << hashBits)
  /// For each hash, its first piece, or 0.
  private var chains = [UInt16](repeating: 0, count: 1 << hashBits)
  /// Markers that are compared at every position: the very short, and any that the chains have no room for.
  private var others: [Piece] = []

  /// A marker of a topic in `startingWords` does not count straight after a letter: `story_` is not in `history_`.
  package init(_ markers: [(topics: UInt64, texts: [String])], startingWords: UInt64 = 0) {
    self.startingWords = startingWords
    for (topics, texts) in markers {
      for text in texts { add(Array(text.utf8), for: topics) }
    }
  }

  /// The topics that have a marker in `text`.
  package func topics(in text: [UInt8]) -> UInt64 {
    text.withUnsafeBytes { text in
      var found: UInt64 = 0
      let whole = text.count / 16 * 16
      sieve.withUnsafeBufferPointer { sieve in
        var block = 0
        while block < whole {
          let slots = Self.hashes(text.loadUnaligned(fromByteOffset: block, as: SIMD4<UInt32>.self))
          let passes = { (lane: Int) in sieve[Int(slots[lane])] &>> UInt32(text[block &+ lane &* 4 &+ 3]) & 1 }
          var lanes = passes(0) | passes(1) << 1 | passes(2) << 2 | passes(3) << 3
          while lanes != 0 {
            let lane = lanes.trailingZeroBitCount
            follow(chain: Int(slots[lane]), at: block + lane * 4, in: text, found: &found)
            lanes &= lanes &- 1
          }
          block &+= 16
        }
      }
      for start in stride(from: whole, to: text.count - 2, by: 4) {
        follow(chain: Self.hash(of: text[start..<start + 3]), at: start, in: text, found: &found)
      }
      for piece in others where text.indices.contains(where: { has(piece, at: $0, in: text) }) { found |= piece.topics }
      return found
    }
  }

  private mutating func add(_ marker: [UInt8], for topics: UInt64) {
    let piece = { [start = spellings.count] (offset: Int, next: UInt16) in
      Piece(start: start, length: marker.count, offset: offset, topics: topics, next: next)
    }
    spellings += marker
    guard marker.count >= 6, pieces.count < 60_000 else { return others.append(piece(0, 0)) }
    for offset in 0..<4 {
      let slot = Self.hash(of: marker[offset..<offset + 3])
      // The last group of a marker of six ends in whatever byte follows it.
      sieve[slot] |= marker[safe: offset + 3].map { 1 &<< UInt32($0) } ?? .max
      pieces.append(piece(offset, chains[slot]))
      chains[slot] = UInt16(pieces.count - 1)
    }
  }

  /// The factor's low byte is zero, which drops the fourth byte of each group.
  @inline(__always)
  private static func hashes(_ groups: SIMD4<UInt32>) -> SIMD4<UInt32> {
    (groups &* 0x9E37_7900) &>> UInt32(32 - hashBits)
  }

  private static func hash(of group: some BidirectionalCollection<UInt8>) -> Int {
    Int(hashes(SIMD4(repeating: group.reversed().reduce(0) { $0 << 8 | UInt32($1) }))[0])
  }

  @inline(__always)
  private func follow(chain: Int, at group: Int, in text: UnsafeRawBufferPointer, found: inout UInt64) {
    var index = Int(chains[chain])
    while index != 0 {
      let piece = pieces[index]
      if piece.topics & ~found != 0, has(piece, at: group - piece.offset, in: text) { found |= piece.topics }
      index = Int(piece.next)
    }
  }

  @inline(__always)
  private func has(_ piece: Piece, at start: Int, in text: UnsafeRawBufferPointer) -> Bool {
    guard start >= 0, start + piece.length <= text.count else { return false }
    for index in 0..<piece.length where text[start + index] != spellings[piece.start + index] { return false }
    return startingWords & piece.topics == 0 || start == 0 || !text[start - 1].isLetter
  }
}
