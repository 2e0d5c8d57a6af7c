import Basics

/// Byte strings to look for in a file before paying for its tokens. Each stands for topics, which are bits.
///
/// A marker of seven bytes holds one whole aligned group of four, wherever it starts. So the search hashes 16 bytes
/// at a time as four such groups, in one vector, and looks closer only where a group belongs to some marker. Unlike a
/// vector comparison for each marker, its cost does not grow with their number.
///
/// It holds no references but its flat arrays: counting references to shared objects would make the cores contend.
package struct MarkerSet: Equatable, Sendable {
  /// A marker, filed under one of the four groups that start in its first four bytes.
  private struct Entry: Equatable {
    /// The marker's place in `spellings`.
    let start: Int
    let length: Int
    let topics: UInt64
    /// Where in the marker the group starts.
    var groupOffset = 0
    /// The next entry with the same hash, or `endOfChain`.
    var next = MarkerSet.endOfChain
  }

  private static var groupSize: Int { 4 }
  /// Four groups, which fill a vector.
  private static var blockSize: Int { 16 }
  /// A group's first three bytes are hashed. The sieve tests the fourth.
  private static var hashedBytes: Int { 3 }
  /// Tables of this many bits stay in the processor's first cache.
  private static var hashBits: Int { 12 }
  /// The group that starts at a marker's fourth byte must still have its hashed bytes inside the marker.
  private static var shortestHashedMarker: Int { groupSize - 1 + hashedBytes }
  /// Chains link entries by 16-bit indexes.
  private static var entryLimit: Int { 60_000 }
  /// The first entry is a dummy, so that its index can end a chain.
  private static var endOfChain: UInt16 { 0 }

  private let startingWords: UInt64
  /// The bytes of all markers, one after another.
  private var spellings: [UInt8] = []
  private var entries = [Entry(start: 0, length: 0, topics: 0)]
  /// For each hash, a bit for each fourth byte that may follow, modulo 32.
  private var sieve = [UInt32](repeating: 0, count: 1 << hashBits)
  /// For each hash, its first entry.
  private var chains = [UInt16](repeating: endOfChain, count: 1 << hashBits)
  /// Markers that are compared at every position: the very short, and any that the chains have no room for.
  private var unhashed: [Entry] = []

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
      let endOfBlocks = text.count - text.count % Self.blockSize
      searchBlocks(of: text, upTo: endOfBlocks, found: &found)
      searchTail(of: text, from: endOfBlocks, found: &found)
      searchUnhashed(in: text, found: &found)
      return found
    }
  }

  // MARK: Building

  private mutating func add(_ marker: [UInt8], for topics: UInt64) {
    var entry = Entry(start: spellings.count, length: marker.count, topics: topics)
    spellings += marker
    guard marker.count >= Self.shortestHashedMarker, entries.count < Self.entryLimit else {
      unhashed.append(entry)
      return
    }
    for offset in 0..<Self.groupSize {
      let slot = Self.hash(of: marker[offset..<offset + Self.hashedBytes])
      if let fourthByte = marker[safe: offset + Self.hashedBytes] {
        sieve[slot] |= 1 &<< UInt32(fourthByte)
      } else {
        // The last group of a marker of six ends in whatever byte follows it.
        sieve[slot] = .max
      }
      entry.groupOffset = offset
      entry.next = chains[slot]
      chains[slot] = UInt16(entries.count)
      entries.append(entry)
    }
  }

  // MARK: Hashing

  /// The factor's low byte is zero, which drops the fourth byte of each group.
  @inline(__always)
  private static func hashes(_ groups: SIMD4<UInt32>) -> SIMD4<UInt32> {
    (groups &* 0x9E37_7900) &>> UInt32(UInt32.bitWidth - hashBits)
  }

  private static func hash(of group: some BidirectionalCollection<UInt8>) -> Int {
    let littleEndian = group.reversed().reduce(0) { $0 << 8 | UInt32($1) }
    return Int(hashes(SIMD4(repeating: littleEndian))[0])
  }

  // MARK: Searching

  @inline(__always)
  private func searchBlocks(of text: UnsafeRawBufferPointer, upTo end: Int, found: inout UInt64) {
    sieve.withUnsafeBufferPointer { sieve in
      var block = 0
      while block < end {
        let slots = Self.hashes(text.loadUnaligned(fromByteOffset: block, as: SIMD4<UInt32>.self))
        // The lane's own bit, if its group passes the sieve. Without a branch, a block costs only one test.
        let bit = { (lane: Int) -> UInt32 in
          let fourthByte = text[block &+ lane &* Self.groupSize &+ Self.hashedBytes]
          let passes = (sieve[Int(slots[lane])] &>> UInt32(fourthByte)) & 1
          return passes &<< UInt32(truncatingIfNeeded: lane)
        }
        var lanes = bit(0) | bit(1) | bit(2) | bit(3)
        while lanes != 0 {
          let lane = lanes.trailingZeroBitCount
          follow(chain: Int(slots[lane]), at: block + lane * Self.groupSize, in: text, found: &found)
          // Clears the lowest bit.
          lanes &= lanes &- 1
        }
        block &+= Self.blockSize
      }
    }
  }

  /// Looks at the groups after the last whole block, without the sieve.
  private func searchTail(of text: UnsafeRawBufferPointer, from start: Int, found: inout UInt64) {
    for group in stride(from: start, through: text.count - Self.hashedBytes, by: Self.groupSize) {
      let slot = Self.hash(of: text[group..<group + Self.hashedBytes])
      follow(chain: slot, at: group, in: text, found: &found)
    }
  }

  private func searchUnhashed(in text: UnsafeRawBufferPointer, found: inout UInt64) {
    for entry in unhashed {
      let occurs = text.indices.contains { has(entry, at: $0, in: text) }
      if occurs { found |= entry.topics }
    }
  }

  @inline(__always)
  private func follow(chain: Int, at group: Int, in text: UnsafeRawBufferPointer, found: inout UInt64) {
    var index = chains[chain]
    while index != Self.endOfChain {
      let entry = entries[Int(index)]
      let hasNewTopic = entry.topics & ~found != 0
      if hasNewTopic, has(entry, at: group - entry.groupOffset, in: text) { found |= entry.topics }
      index = entry.next
    }
  }

  @inline(__always)
  private func has(_ entry: Entry, at start: Int, in text: UnsafeRawBufferPointer) -> Bool {
    guard start >= 0, start + entry.length <= text.count else { return false }
    for index in 0..<entry.length where text[start + index] != spellings[entry.start + index] { return false }
    let mustStartWord = startingWords & entry.topics != 0
    guard mustStartWord, start > 0 else { return true }
    return !text[start - 1].isLetter
  }
}
