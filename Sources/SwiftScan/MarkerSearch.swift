import Basics

/// Byte strings to look for in a file before paying for its tokens, each standing for a topic.
///
/// A marker of seven bytes holds one whole aligned group of four, wherever it starts. So the search hashes 16 bytes
/// at a time as four such groups, in one vector, and looks closer only where a group belongs to some marker. Unlike a
/// vector comparison for each marker, its cost does not grow with their number.
package struct MarkerSet<Topic: Hashable & Sendable>: Equatable, Sendable {
  private let markers: [Topic: [String]]
  private let topics: [Topic]
  private let search: Search

  /// There may be up to 64 topics.
  package init(_ markers: [Topic: [String]]) {
    let topics = Array(markers.keys)
    (self.markers, self.topics) = (markers, topics)
    search = Search(topics.map { markers[$0] ?? [] })
  }

  package static func == (left: Self, right: Self) -> Bool { left.markers == right.markers }

  /// The topics that have a marker in `text`.
  package func topics(in text: [UInt8]) -> Set<Topic> {
    let found = search.find(in: text)
    return found == 0 ? [] : Set(topics.indices.filter { found >> $0 & 1 == 1 }.map { topics[$0] })
  }
}

/// Holds no references but its flat arrays: counting references to shared objects would make the cores contend.
private struct Search: Sendable {
  private struct Piece {
    /// The marker's place in `spellings`.
    let start: Int
    let length: Int
    /// Where in the marker the group starts.
    let offset: Int
    let topic: UInt64
    /// The next piece with the same hash, or 0.
    let next: UInt16
  }

  private var spellings: [UInt8] = []
  private var pieces = [Piece(start: 0, length: 0, offset: 0, topic: 0, next: 0)]
  /// For each hash, its first piece, or 0.
  private var table = [UInt16](repeating: 0, count: 1 << 14)
  /// One piece of each marker in the table, for the end of a text, which fills no vector.
  private var firsts: [Piece] = []
  /// Markers that are compared at every position: the very short, and any that the table has no room for.
  private var others: [Piece] = []

  init(_ markers: [[String]]) {
    for (topic, texts) in markers.enumerated() {
      for marker in texts.map({ Array($0.utf8) }) {
        let piece = { [start = spellings.count] (offset: Int, next: UInt16) in
          Piece(start: start, length: marker.count, offset: offset, topic: 1 << topic, next: next)
        }
        spellings += marker
        guard marker.count >= 6, pieces.count < 60_000 else {
          others.append(piece(0, 0))
          continue
        }
        firsts.append(piece(0, 0))
        for offset in 0..<4 {
          // The last group of a marker of six ends in whatever byte follows it.
          for last in marker[safe: offset + 3].map({ $0...$0 }) ?? 0...255 {
            let group = (marker[offset..<offset + 3] + [last]).withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }
            let slot = Int(Self.hashes(SIMD4(repeating: group))[0])
            pieces.append(piece(offset, table[slot]))
            table[slot] = UInt16(pieces.count - 1)
          }
        }
      }
    }
  }

  @inline(__always)
  private static func hashes(_ groups: SIMD4<UInt32>) -> SIMD4<UInt32> { (groups &* 0x9E37_79B1) &>> 18 }

  /// One bit for each topic that is found.
  func find(in text: [UInt8]) -> UInt64 {
    var found: UInt64 = 0
    text.withUnsafeBytes { text in
      let check = { (piece: Piece, start: Int) in
        guard found & piece.topic == 0, start >= 0, start + piece.length <= text.count else { return }
        for index in 0..<piece.length where text[start + index] != spellings[piece.start + index] { return }
        found |= piece.topic
      }
      let whole = text.count / 16 * 16
      table.withUnsafeBufferPointer { table in
        var block = 0
        while block < whole {
          let slots = Self.hashes(text.loadUnaligned(fromByteOffset: block, as: SIMD4<UInt32>.self))
          if table[Int(slots[0])] | table[Int(slots[1])] | table[Int(slots[2])] | table[Int(slots[3])] != 0 {
            for lane in 0..<4 {
              var index = Int(table[Int(slots[lane])])
              while index != 0 {
                check(pieces[index], block + lane * 4 - pieces[index].offset)
                index = Int(pieces[index].next)
              }
            }
          }
          block &+= 16
        }
      }
      for start in max(0, whole - 3)..<text.count {
        for piece in firsts where text[start] == spellings[piece.start] { check(piece, start) }
      }
      for piece in others { for start in text.indices { check(piece, start) } }
    }
    return found
  }
}
