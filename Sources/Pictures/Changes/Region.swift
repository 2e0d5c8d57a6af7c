/// Changed pixels that lie near each other.
struct Region {
  static let fewestPixelsOfShape = 12

  let band: AlignedPair.Band
  /// In the band.
  let box: PixelBox
  /// Of the whole band. No other region has a pixel in `box`.
  private let runs: [[Range<Int>]]

  static func all(in band: AlignedPair.Band, noise: Int) -> [Region] {
    let runs = band.changedRuns(noise: noise)
    var closed: [PixelBox] = []
    var open: [PixelBox] = []
    for (row, own) in runs.enumerated() where !own.isEmpty {
      closed += open.filter { row - $0.rows.upperBound > AlignedPair.reach }
      open.removeAll { row - $0.rows.upperBound > AlignedPair.reach }
      open = joined(open + own.map { PixelBox(columns: $0, rows: row..<row + 1) })
    }
    return apart(closed + open).map { Region(band: band, box: $0, runs: runs) }
  }

  /// Joins the boxes whose columns are near.
  private static func joined(_ boxes: [PixelBox]) -> [PixelBox] {
    var joined: [PixelBox] = []
    for box in boxes.sorted(by: { $0.columns.lowerBound < $1.columns.lowerBound }) {
      let isNear = joined.last.map { box.columns.lowerBound - $0.columns.upperBound <= AlignedPair.reach } == true
      joined.append(isNear ? box.union(joined.removeLast()) : box)
    }
    return joined
  }

  /// A box that grew sideways may have come to cover one that was closed.
  private static func apart(_ boxes: [PixelBox]) -> [PixelBox] {
    // A picture that changed in so many places is like no other, and comparing them all would be quadratic.
    let mostBoxes = 256
    guard boxes.count <= mostBoxes else { return [boxes.reduce(boxes[0]) { $0.union($1) }] }
    var apart: [PixelBox] = []
    for var box in boxes {
      while let other = apart.firstIndex(where: box.overlaps) { box = box.union(apart.remove(at: other)) }
      apart.append(box)
    }
    return apart
  }

  /// Visits its changed pixels from the top left, with each run of one pair of colours at once.
  func forEachRun(_ visit: (_ row: Int, _ columns: Range<Int>, _ old: Pixel, _ new: Pixel) -> Void) {
    for row in box.rows {
      let old = band.old[row]
      let new = band.new[row]
      for run in runs[row] where box.columns.contains(run.lowerBound) {
        var start = run.lowerBound
        while start < run.upperBound {
          var end = start + 1
          while end < run.upperBound, old[end] == old[start], new[end] == new[start] { end += 1 }
          visit(row, start..<end, old[start], new[start])
          start = end
        }
      }
    }
  }

  /// The colours of the pixels that touch a changed one, and have not changed at all. The first is likely the background.
  var coloursAround: [Pixel] {
    var colours: [Pixel] = []
    var seen: Set<Pixel> = []
    func look(_ row: Int, _ column: Int) {
      guard band.old.indices.contains(row), band.columns.indices.contains(column) else { return }
      let colour = band.old[row][column]
      if colour == band.new[row][column], seen.insert(colour).inserted { colours.append(colour) }
    }
    look(box.rows.lowerBound - 1, box.columns.lowerBound - 1)
    for row in box.rows {
      for run in runs[row] where box.columns.contains(run.lowerBound) {
        look(row, run.lowerBound - 1)
        look(row, run.upperBound)
        look(row - 1, (run.lowerBound + run.upperBound) / 2)
        look(row + 1, (run.lowerBound + run.upperBound) / 2)
      }
    }
    return colours
  }
}

extension PixelBox {
  fileprivate func overlaps(_ other: PixelBox) -> Bool { columns.overlaps(other.columns) && rows.overlaps(other.rows) }
}
