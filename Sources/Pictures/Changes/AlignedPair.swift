/// Two versions of a picture, laid over each other so that only what changed differs.
struct AlignedPair {
  /// Rows that differ, with their columns aligned. Both versions have the same size here.
  struct Band {
    let old: [Bitmap.Row]
    let new: [Bitmap.Row]
    /// Where each of its rows and columns lies in the new version.
    let rows: [Int]
    let columns: [Int]
  }

  /// Changed pixels that lie this near belong to one change, as the letters of a word do.
  static let reach = 8

  private(set) var bands: [Band] = []
  let rowSeams: [Alignment.Seam]
  private(set) var columnSeams: [(seam: Alignment.Seam, rows: Range<Int>)] = []

  init(_ old: Bitmap, _ new: Bitmap) {
    let ignoresWidth = old.width != new.width
    let alignment = Alignment(oldCount: old.rows.count, newCount: new.rows.count) {
      old.rows[$0].isSame(as: new.rows[$1])
    } prints: {
      let before = LinePrint.ofRows(old.rows[$0], ignoresWidth: ignoresWidth)
      return (before, LinePrint.ofRows(new.rows[$1], ignoresWidth: ignoresWidth))
    }
    let pairs = alignment.pairs
    rowSeams = alignment.seams
    let differing = pairs.indices.filter { !old.rows[pairs[$0].old].isSame(as: new.rows[pairs[$0].new]) }
    for run in differing.runs(within: Self.reach) {
      // A row more at each end tells what lies around the change.
      let own = pairs[(run.lowerBound - 1..<run.upperBound + 1).clamped(to: pairs.indices)]
      addBand(old: own.map { old.rows[$0.old] }, new: own.map { new.rows[$0.new] }, rows: own.map(\.new))
    }
  }

  private mutating func addBand(old: [Bitmap.Row], new: [Bitmap.Row], rows: [Int]) {
    let telling = old.indices.filter { $0 == 0 || !old[$0].isSame(as: old[$0 - 1]) || !new[$0].isSame(as: new[$0 - 1]) }
    let before = LinePrint.ofColumns(telling.map { old[$0] })
    let after = LinePrint.ofColumns(telling.map { new[$0] })
    let alignment = Alignment(oldCount: before.count, newCount: after.count) {
      before[$0].hash == after[$1].hash
    } prints: {
      (Array(before[$0]), Array(after[$1]))
    }
    let seams = alignment.seams
    let pairs = alignment.pairs
    columnSeams += seams.map { ($0, rows[0]..<rows[rows.count - 1] + 1) }
    bands.append(
      Band(
        old: seams.isEmpty ? old : old.map { row in pairs.map { row[$0.old] } },
        new: seams.isEmpty ? new : new.map { row in pairs.map { row[$0.new] } },
        rows: rows, columns: pairs.map(\.new)))
  }

  /// The lines at which the new version, of this size, has grown or shrunk.
  func seamBoxes(in size: PixelSize) -> [PixelBox] {
    rowSeams.map { PixelBox(columns: 0..<size.width, rows: $0.line..<$0.line + 1) }
      + columnSeams.map { PixelBox(columns: $0.seam.line..<$0.seam.line + 1, rows: $0.rows) }
  }
}

extension AlignedPair.Band {
  /// For each row, the runs of columns in which a pixel differs by more than the noise.
  func changedRuns(noise: Int) -> [[Range<Int>]] {
    var runs: [[Range<Int>]] = []
    for line in old.indices {
      let isRepeat = line > 0 && old[line].isSame(as: old[line - 1]) && new[line].isSame(as: new[line - 1])
      runs.append(isRepeat ? runs[line - 1] : Self.changedRuns(from: old[line], to: new[line], noise: noise))
    }
    return runs
  }

  private static func changedRuns(from old: Bitmap.Row, to new: Bitmap.Row, noise: Int) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    old.withUnsafeBufferPointer { old in
      new.withUnsafeBufferPointer { new in
        var column = 0
        while column < old.count {
          let start = column
          let before = old[start]
          let after = new[start]
          column += 1
          guard before != after else { continue }
          while column < old.count, old[column] == before, new[column] == after { column += 1 }
          guard before.differs(from: after, byMoreThan: noise) else { continue }
          runs.append((runs.last?.upperBound == start ? runs.removeLast().lowerBound : start)..<column)
        }
      }
    }
    return runs
  }

  /// A box of the band, in the new version.
  func place(of box: PixelBox) -> PixelBox {
    PixelBox(
      columns: columns[box.columns.lowerBound]..<columns[box.columns.upperBound - 1] + 1,
      rows: rows[box.rows.lowerBound]..<rows[box.rows.upperBound - 1] + 1)
  }
}

extension [Int] {
  /// Of rising numbers, the ranges in which no gap is wider than `reach`.
  fileprivate func runs(within reach: Int) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    for number in self {
      let joins = runs.last.map { number - $0.upperBound <= reach } == true
      runs.append((joins ? runs.removeLast().lowerBound : number)..<number + 1)
    }
    return runs
  }
}
