import Basics

/// Reads the paths in Git's index, versions 2 to 4, as gitformat-index(5) describes them.
struct GitIndexReader {
  struct Damage: Error {}

  struct SharedIndex {
    let hash: String
    /// Whether the sparse checkout leaves out each entry that the split index replaces, by its position.
    let overrides: [Int: Bool]
  }

  private static let versions = 2...4
  private static let firstCompressedVersion = 4
  /// Two times, the device and the inode.
  private static let sizeBeforeMode = 24
  /// The owner, the group and the file's size.
  private static let sizeAfterMode = 12
  private static let entryAlignment = 8
  private static let hasMoreFlags = 0x4000
  /// Among the further flags: a sparse checkout leaves this path out.
  private static let skipsWorktree = 0x4000
  private static let typeMask = 0o170000
  private static let submoduleType = 0o160000
  private static let folderType = 0o040000
  /// Version 4 repeats the start of the path before, so a small forged file could spell a great deal.
  private static let mostPathBytesPerByte = 16

  private let bytes: [UInt8]
  private let hashSize: Int
  private var offset = 0
  private var path: [UInt8] = []

  init(_ bytes: [UInt8], hashSize: Int) {
    self.bytes = bytes
    self.hashSize = hashSize
  }

  /// Returns the shared file that holds the other paths, if the index is split. `overrides` are for reading that file.
  mutating func read(into tracked: TrackedFiles, overrides: [Int: Bool] = [:]) throws(Damage) -> SharedIndex? {
    guard try take(4).elementsEqual("DIRC".utf8) else { throw Damage() }
    let version = try number(size: 4)
    guard Self.versions.contains(version) else { throw Damage() }
    let count = try number(size: 4)
    var pathBudget = bytes.count * Self.mostPathBytesPerByte
    var replacementsAreLeftOut: [Bool] = []
    for position in 0..<count {
      let (entry, isLeftOut) = try readEntry(isCompressed: version >= Self.firstCompressedVersion)
      pathBudget -= path.count
      guard pathBudget >= 0 else { throw Damage() }
      // An entry that replaces one in the shared file has no path.
      if path.isEmpty {
        replacementsAreLeftOut.append(isLeftOut)
        continue
      }
      tracked.add(path, as: entry)
      if overrides[position] ?? isLeftOut { tracked.noteLeftOut(path, as: entry) }
    }
    return try readExtensions(replacementsAreLeftOut: replacementsAreLeftOut)
  }

  private mutating func readEntry(isCompressed: Bool) throws(Damage) -> (TrackedFiles.Entry, isLeftOut: Bool) {
    let start = offset
    try take(Self.sizeBeforeMode)
    let mode = try number(size: 4)
    try take(Self.sizeAfterMode + hashSize)
    let flags = try number(size: 2)
    var isLeftOut = false
    if flags & Self.hasMoreFlags != 0 { isLeftOut = try number(size: 2) & Self.skipsWorktree != 0 }
    if isCompressed {
      let dropped = try droppedLength()
      path.removeLast(dropped)
    } else {
      path.removeAll(keepingCapacity: true)
    }
    guard let end = bytes[offset...].firstIndex(of: 0) else { throw Damage() }
    path += bytes[offset..<end]
    offset = end + 1
    while !isCompressed, !(offset - start).isMultiple(of: Self.entryAlignment) { try take(1) }
    switch mode & Self.typeMask {
    case Self.submoduleType: return (.submodule, isLeftOut)
    case Self.folderType: return (.folder, isLeftOut)
    default: return (.file, isLeftOut)
    }
  }

  /// How much of the path before is not repeated. Each byte holds seven bits, and its top bit says that more follow.
  private mutating func droppedLength() throws(Damage) -> Int {
    let topBit = 0x80
    var length = 0
    while true {
      let byte = try number(size: 1)
      length += byte % topBit
      guard length <= path.count else { throw Damage() }
      if byte < topBit { return length }
      length = (length + 1) * topBit
    }
  }

  private mutating func readExtensions(replacementsAreLeftOut: [Bool]) throws(Damage) -> SharedIndex? {
    var link: GitIndexReader?
    // The file ends with its checksum.
    while bytes.count - offset != hashSize {
      let name = try take(4)
      let size = try number(size: 4)
      let content = try take(size)
      if name.elementsEqual("link".utf8) { link = GitIndexReader(Array(content), hashSize: hashSize) }
    }
    guard var link else { return nil }
    let hash = try link.take(hashSize)
    guard hash.contains(where: { $0 != 0 }) else { return nil }
    // The first bitmap marks the deleted entries, and the second the replaced ones.
    _ = try link.readBitmap(limit: 0)
    let replaced = try link.readBitmap(limit: replacementsAreLeftOut.count)
    return SharedIndex(
      hash: hash.map { String($0 / 16, radix: 16) + String($0 % 16, radix: 16) }.joined(),
      overrides: Dictionary(zip(replaced, replacementsAreLeftOut)) { first, _ in first })
  }

  /// The first `limit` positions that are set in an EWAH bitmap. Each marker word has a bit, in its next 32 bits how
  /// many words repeat that bit, and in the rest how many literal words follow.
  private mutating func readBitmap(limit: Int) throws(Damage) -> [Int] {
    let bitCount = try number(size: 4)
    let wordCount = try number(size: 4)
    var positions: [Int] = []
    var position = 0
    var literalsLeft: UInt64 = 0
    for _ in 0..<wordCount {
      let word = UInt64(truncatingIfNeeded: try number(size: 8))
      guard position <= bitCount + UInt64.bitWidth else { throw Damage() }
      if literalsLeft > 0 {
        positions += (0..<UInt64.bitWidth).filter { word >> $0 & 1 == 1 }.map { position + $0 }
        position += UInt64.bitWidth
        literalsLeft -= 1
      } else {
        let run = position..<position + Int(UInt32(truncatingIfNeeded: word >> 1)) * UInt64.bitWidth
        if word & 1 == 1 { positions += run.prefix(max(0, limit - positions.count)) }
        position = run.upperBound
        literalsLeft = word >> (1 + UInt32.bitWidth)
      }
    }
    // The place of the last marker is of use only to a writer.
    try take(4)
    return Array(positions.prefix(limit))
  }

  @discardableResult
  private mutating func take(_ count: Int) throws(Damage) -> ArraySlice<UInt8> {
    guard count <= bytes.count - offset else { throw Damage() }
    offset += count
    return bytes[offset - count..<offset]
  }

  private mutating func number(size: Int) throws(Damage) -> Int {
    let digits = try take(size)
    return digits.reduce(0) { $0 << UInt8.bitWidth | Int($1) }
  }
}
