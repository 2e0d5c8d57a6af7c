import Basics

/// Byte strings to look for in a file before paying for its tokens, each standing for a topic.
///
/// A marker of n bytes covers one of every n − 3 positions with four whole bytes. So the search samples the text at
/// that stride, and looks closer only where the four bytes there belong to some marker. Its cost does not grow
/// with the number of markers.
package struct MarkerSet<Topic: Hashable & Sendable>: Equatable, Sendable {
  private struct Piece: Equatable {
    let gram: UInt32
    let offset: Int
    let marker: [UInt8]
    let topic: Topic
  }

  private let markers: [Topic: [String]]
  private var pieces: [[Piece]] = [[]]
  /// For each hash of four bytes, an index into `pieces`.
  private var table = [UInt16](repeating: 0, count: 1 << 13)
  /// Markers too short to sample, which are compared at every position.
  private var short: [(marker: [UInt8], topic: Topic)] = []
  private let stride: Int

  package init(_ markers: [Topic: [String]]) {
    self.markers = markers
    let all = markers.flatMap { topic, texts in texts.map { (marker: Array($0.utf8), topic: topic) } }
    stride = (all.map(\.marker.count).filter { $0 >= 4 }.min() ?? 4) - 3
    for (marker, topic) in all {
      guard marker.count >= 4 else {
        short.append((marker, topic))
        continue
      }
      for offset in 0..<stride {
        let gram = marker.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: UInt32.self) }
        if table[Self.slot(gram)] == 0 {
          table[Self.slot(gram)] = UInt16(pieces.count)
          pieces.append([])
        }
        pieces[Int(table[Self.slot(gram)])].append(Piece(gram: gram, offset: offset, marker: marker, topic: topic))
      }
    }
  }

  package static func == (left: Self, right: Self) -> Bool { left.markers == right.markers }

  /// The topics that have a marker in `text`.
  package func topics(in text: [UInt8]) -> Set<Topic> {
    var found = Set(
      short.filter { entry in text.indices.contains { text[$0...].starts(with: entry.marker) } }.map(\.topic))
    text.withUnsafeBytes { raw in
      var position = 0
      while let hit = Self.nextHit(in: raw, from: position, stride: stride, table: table) {
        let gram = raw.loadUnaligned(fromByteOffset: hit, as: UInt32.self)
        for piece in pieces[Int(table[Self.slot(gram)])] where piece.gram == gram && piece.offset <= hit {
          if raw[(hit - piece.offset)...].starts(with: piece.marker) { found.insert(piece.topic) }
        }
        position = hit + stride
      }
    }
    return found
  }

  @inline(__always)
  private static func slot(_ gram: UInt32) -> Int { Int((gram &* 0x9E37_79B1) >> 19) }

  private static func nextHit(in raw: UnsafeRawBufferPointer, from start: Int, stride: Int, table: [UInt16]) -> Int? {
    table.withUnsafeBufferPointer { table in
      var position = start
      while position &+ 4 <= raw.count {
        if table[slot(raw.loadUnaligned(fromByteOffset: position, as: UInt32.self))] != 0 { return position }
        position &+= stride
      }
      return nil
    }
  }
}
