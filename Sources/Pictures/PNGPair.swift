/// Two versions of a picture. Their stored samples are compared, with no conversion of colours.
package struct PNGPair {
  package enum Difference: Equatable, Sendable {
    case resized
    /// `box` lies around the pixels.
    case changed(pixels: Int, box: PixelBox)
    /// Some samples differ, but none by more than the noise.
    case noise
    case identical
  }

  package enum Side: Sendable {
    case before, after
  }

  package struct Failure: Error, Equatable {
    package let side: Side
    package let reason: String
  }

  private let before: PNGFile
  private let after: PNGFile
  private let noise: Int

  /// A pixel has changed if one of its samples differs by more than `noise`, on a scale of 255.
  package init(before: [UInt8], after: [UInt8], noise: Int) throws(Failure) {
    self.before = try Self.reading(.before) { () throws(UnreadablePicture) in try PNGFile(before) }
    self.after = try Self.reading(.after) { () throws(UnreadablePicture) in try PNGFile(after) }
    self.noise = noise
  }

  /// The same pixel values may then look different.
  package var changesProfile: Bool { before.colourSpace != after.colourSpace }

  package func difference() throws(Failure) -> Difference {
    guard before.size == after.size else { return .resized }
    var differs = false
    var pixels = 0
    var box: PixelBox?
    try compareRows { row, changes in
      guard let changes else { return }
      differs = true
      let count = changes.flaggedCount
      guard count > 0, let columns = changes.flaggedColumns(widening: box?.columns) else { return }
      pixels += count
      box = PixelBox(columns: columns, rows: row..<row + 1).union(box)
    }
    if let box { return .changed(pixels: pixels, box: box) }
    return differs ? .noise : .identical
  }

  /// A PNG that marks the changed pixels, and those that only one version has. Nil if it would be too large.
  package func mask() throws(Failure) -> [UInt8]? {
    let size = before.size.union(after.size)
    guard size.area <= PNGFile.mostPixels else { return nil }
    let writer = PNGWriter.mask(of: size)
    try compareRows { row, changes in
      let widths = [before.size, after.size].map { row < $0.height ? $0.width : 0 }.sorted()
      var marks = [UInt8](repeating: 0, count: size.width)
      for column in widths[0]..<widths[1] { marks[column] = 1 }
      if let changes {
        for column in changes.indices { marks[column] = changes[column] == 0 ? 0 : 1 }
      }
      writer.write(marks)
    }
    return writer.finish()
  }

  /// Calls `body` for each row that either version has, with what `RowComparer` finds there.
  private func compareRows(_ body: (_ row: Int, _ changes: UnsafeBufferPointer<UInt32>?) -> Void) throws(Failure) {
    let size = before.size.union(after.size)
    let isWide = before.header.hasWideSamples || after.header.hasWideSamples
    let comparer = RowComparer(width: size.width, isWide: isWide, noise: noise)
    let oldRows = try Self.reading(.before) { () throws(UnreadablePicture) in try PNGRows(before, isWide: isWide) }
    let newRows = try Self.reading(.after) { () throws(UnreadablePicture) in try PNGRows(after, isWide: isWide) }
    // The rows and the flags are borrowed from these.
    defer { withExtendedLifetime((comparer, oldRows, newRows)) {} }
    for row in 0..<size.height {
      let old = try Self.reading(.before, oldRows.next)
      let new = try Self.reading(.after, newRows.next)
      body(row, comparer.changes(from: old, to: new))
    }
  }

  private static func reading<Value>(_ side: Side, _ work: () throws(UnreadablePicture) -> Value) throws(Failure)
    -> Value
  {
    do {
      return try work()
    } catch {
      throw Failure(side: side, reason: error.reason)
    }
  }
}
