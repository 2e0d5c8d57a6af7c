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
    before.size == after.size ? try compareRows(keepsPixels: false).difference : .resized
  }

  /// The shape is nil where nothing changed visibly, or where a version is too large to hold.
  package func differenceWithShape() throws(Failure) -> (difference: Difference, shape: ChangeShape?) {
    guard canBeHeld else { return (try difference(), nil) }
    let (difference, old, new) = try compareRows(keepsPixels: true)
    let isVisible = difference != .noise && difference != .identical
    return (difference, isVisible ? ChangeShape(old, new, noise: noise) : nil)
  }

  /// A PNG that covers both versions. In the new one, it marks the changed pixels that have not merely moved, and a
  /// line where rows or columns came or went. Nil if a version is too large to hold.
  package func mask() throws(Failure) -> [UInt8]? {
    let size = before.size.union(after.size)
    guard size.area <= Bitmap.mostPixels else { return nil }
    let (_, old, new) = try compareRows(keepsPixels: true)
    let pair = AlignedPair(old, new)
    var marks = [[UInt8]](repeating: [UInt8](repeating: 0, count: size.width), count: size.height)
    for band in pair.bands {
      for (row, runs) in zip(band.rows, band.changedRuns(noise: noise)) {
        for column in runs.joined() { marks[row][band.columns[column]] = 1 }
      }
    }
    for seam in pair.seamBoxes(in: after.size) {
      for row in seam.rows { marks[row].replaceSubrange(seam.columns, with: seam.columns.map { _ in 1 }) }
    }
    let writer = PNGWriter.mask(of: size)
    for row in marks { writer.write(row) }
    return writer.finish()
  }

  private var canBeHeld: Bool { max(before.size.area, after.size.area) <= Bitmap.mostPixels }

  /// The bitmaps are empty without `keepsPixels`.
  private func compareRows(keepsPixels: Bool) throws(Failure) -> (difference: Difference, old: Bitmap, new: Bitmap) {
    let isResized = before.size != after.size
    let isWide = before.header.hasWideSamples || after.header.hasWideSamples
    let comparer = RowComparer(width: after.size.width, isWide: isWide, noise: noise)
    let oldRows = try Self.reading(.before) { () throws(UnreadablePicture) in try PNGRows(before, isWide: isWide) }
    let newRows = try Self.reading(.after) { () throws(UnreadablePicture) in try PNGRows(after, isWide: isWide) }
    // The rows and the flags are borrowed from these.
    defer { withExtendedLifetime((comparer, oldRows, newRows)) {} }
    var bitmaps = (old: Bitmap(width: before.size.width), new: Bitmap(width: after.size.width))
    var difference = isResized ? Difference.resized : .identical
    for row in 0..<max(before.size.height, after.size.height) {
      let old = try Self.reading(.before, oldRows.next)
      let new = try Self.reading(.after, newRows.next)
      let changes = isResized ? nil : comparer.changes(from: old, to: new)
      if let changes { difference.add(changes, inRow: row) }
      guard keepsPixels else { continue }
      bitmaps.old.append(old, isWide: isWide)
      bitmaps.new.append(new, isWide: isWide, twin: isResized || changes != nil ? nil : bitmaps.old.rows.last)
    }
    return (difference, bitmaps.old, bitmaps.new)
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

extension PNGPair.Difference {
  fileprivate mutating func add(_ changes: UnsafeBufferPointer<UInt32>, inRow row: Int) {
    var known: (pixels: Int, box: PixelBox)?
    if case .changed(let pixels, let box) = self { known = (pixels, box) }
    let count = changes.flaggedCount
    if count > 0, let columns = changes.flaggedColumns(widening: known?.box.columns) {
      let box = PixelBox(columns: columns, rows: row..<row + 1).union(known?.box)
      self = .changed(pixels: count + (known?.pixels ?? 0), box: box)
    } else if known == nil {
      self = .noise
    }
  }
}
