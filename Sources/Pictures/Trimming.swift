/// Finds the empty canvas around what a snapshot shows.
struct Trimming {
  /// Of canvas that is kept around the content, in points.
  private static let margin = 8
  /// Less canvas than this, in points, is a component's own padding.
  private static let smallestCut = 48
  /// Where more than this share would stay, as of most screens, the whole is easier to recognise.
  private static let largestShareKept = 0.6

  private let rows: RowRuns
  private let scale: Int

  init(_ rows: RowRuns, scale: Int) {
    self.rows = rows
    self.scale = Int(UInt8(clamping: max(scale, 1)))
  }

  /// What to keep. Nil if that is all.
  func box() throws(UnreadablePicture) -> PixelBox? {
    let whole = rows.size
    guard let content = try content() else { return nil }
    let kept = PixelBox(
      columns: widened(content.columns, within: whole.width), rows: widened(content.rows, within: whole.height))
    let cut = max(whole.width - kept.size.width, whole.height - kept.size.height)
    let share = Double(kept.size.area) / Double(whole.area)
    return cut >= Self.smallestCut * scale && share <= Self.largestShareKept ? kept : nil
  }

  /// Nil for a picture of one colour. A banner can cover one corner, so the colours of two are tried as the canvas.
  private func content() throws(UnreadablePicture) -> PixelBox? {
    var topLeft: Pixel = 0
    var bottomRight: Pixel = 0
    try rows.visitAll { run, pixels in
      if run.lowerBound == 0 { topLeft = pixels[0] }
      bottomRight = pixels[pixels.count - 1]
    }
    var boxes: [PixelBox] = []
    for canvas in topLeft == bottomRight ? [topLeft] : [bottomRight, topLeft] {
      if let box = try content(on: canvas) { boxes.append(box) }
    }
    return boxes.min { $0.size.area < $1.size.area }
  }

  private func content(on canvas: Pixel) throws(UnreadablePicture) -> PixelBox? {
    // What is clear has no colour to compare.
    let compared: Pixel = canvas & .alphaBits == 0 ? .alphaBits : .max
    var box: PixelBox?
    try rows.visitAll { run, pixels in
      guard let first = pixels.firstIndex(where: { ($0 ^ canvas) & compared != 0 }) else { return }
      let last = pixels.lastIndex { ($0 ^ canvas) & compared != 0 } ?? first
      box = PixelBox(columns: first..<last + 1, rows: run).union(box)
    }
    return box
  }

  private func widened(_ range: Range<Int>, within length: Int) -> Range<Int> {
    let margin = Self.margin * scale
    return (range.lowerBound - margin..<range.upperBound + margin).clamped(to: 0..<length)
  }
}
