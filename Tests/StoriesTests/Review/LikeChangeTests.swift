import Pictures
import Testing

private let blue: Drawing.Pixel = [0, 122 * 257, 65535, 65535]
private let green: Drawing.Pixel = [52 * 257, 199 * 257, 89 * 257, 65535]
private let canvas = Drawing(width: 60, height: 60)

extension Drawing {
  /// Stands for a line of text: no two of its rows or columns are the same.
  fileprivate func writing(at x: Int, _ y: Int, seed: Int = 1, in ink: Pixel = black) -> Drawing {
    var random = Seeded(seed)
    var copy = painting(x..<x + 1, y..<y + 8, ink).painting(x..<x + 12, y..<y + 1, ink)
    for _ in 0..<40 {
      copy.rows[y + Int.random(in: 1..<8, using: &random)][x + Int.random(in: 1..<12, using: &random)] = ink
    }
    return copy
  }
}

private func shape(_ pair: (Drawing, Drawing)) throws -> ChangeShape {
  try #require(PNGPair(before: pair.0.png(), after: pair.1.png(), noise: 3).differenceWithShape().shape)
}

/// The summary of each pair, and for each the first pair that is like it.
private func sorted(_ pairs: (Drawing, Drawing)...) throws -> (summaries: [String], firsts: [Int]) {
  let like = LikeChanges(try pairs.map(shape))
  return (like.kinds.map(like.summary), like.kinds.compactMap(like.kinds.firstIndex))
}

@Suite struct LikeChangeTests {
  @Test func aColourIsOneChangeInAnyShapeButNotWithAFurtherOne() throws {
    let button = (canvas.painting(5..<30, 5..<15, blue), canvas.painting(5..<30, 5..<15, green))
    let result = try sorted(
      button, (canvas.writing(at: 30, 40, in: blue), canvas.writing(at: 30, 40, in: green)),
      (button.0, button.1.painting(50..<51, 50..<51)), (button.0, button.1.painting(9..<10, 9..<10)),
      (button.1, button.0))
    #expect(result.firsts == [0, 0, 2, 3, 4])
    #expect(result.summaries[0] == "#007AFF became #34C759")
    #expect(result.summaries[2] == "#007AFF became #34C759, 1×1 px appeared")
  }

  @Test func textThatComesOrGoesIsNoNewColour() throws {
    let result = try sorted(
      (canvas, canvas.writing(at: 2, 2)), (canvas, canvas.writing(at: 33, 41)),
      (canvas, canvas.writing(at: 2, 2, seed: 2)),
      (canvas.writing(at: 2, 2), canvas), (canvas, canvas.writing(at: 2, 2, in: blue)))
    #expect(result.firsts == [0, 0, 2, 3, 4])
    #expect([result.summaries[0], result.summaries[3]] == ["12×8 px appeared", "12×8 px went blank"])
  }

  @Test func aNewShapeIsTheSameChangeInBothAppearances() throws {
    let night = Drawing(width: 60, height: 60, filledWith: Drawing.black)
    let result = try sorted(
      (canvas.writing(at: 2, 2), canvas.writing(at: 2, 2, seed: 2)),
      (night.writing(at: 20, 9, in: Drawing.white), night.writing(at: 20, 9, seed: 2, in: Drawing.white)),
      (canvas.writing(at: 2, 2), canvas.writing(at: 2, 2, seed: 3)),
      (canvas.writing(at: 2, 2), canvas.writing(at: 2, 2, seed: 2, in: blue)))
    #expect(result.firsts == [0, 0, 2, 3])
  }

  @Test func whatOnlyMovedHasNotChanged() throws {
    let short = Drawing(width: 60, height: 56)
    let result = try sorted(
      (canvas.writing(at: 2, 2).writing(at: 2, 40, seed: 2), short.writing(at: 2, 2).writing(at: 2, 36, seed: 2)),
      (canvas.writing(at: 9, 30, seed: 5), short.writing(at: 9, 26, seed: 5)),
      (canvas.writing(at: 9, 30), short.writing(at: 9, 26).writing(at: 40, 5, seed: 2)),
      (canvas.writing(at: 9, 30), canvas.writing(at: 9, 20)), (canvas.writing(at: 9, 30), canvas.writing(at: 12, 30)),
      (canvas.writing(at: 30, 30), Drawing(width: 65, height: 62).writing(at: 35, 32)))
    #expect(
      result.summaries == [
        "4 px shorter", "4 px shorter", "4 px shorter, 12×8 px appeared", "shifted vertically by 10 px",
        "shifted sideways by 3 px", "5 px wider, 2 px taller",
      ])
    #expect(result.firsts.prefix(3) == [0, 0, 2])
  }

  @Test func anInsertedLineIsTheRegionOfAResizedImage() throws {
    let before = Drawing(width: 60, height: 40).writing(at: 2, 2).writing(at: 2, 25, seed: 2)
    let after = canvas.writing(at: 2, 2).writing(at: 30, 20, seed: 3).writing(at: 2, 45, seed: 2)
    let box = try #require(shape((before, after)).box)
    #expect(box.rows.contains(20) && box.rows.contains(27) && !box.rows.overlaps(2..<10) && !box.rows.overlaps(45..<53))
  }

  @Test(arguments: 0..<40) func anyTwoPicturesHaveAShapeInsideTheNewOne(seed: Int) throws {
    var random = Seeded(seed)
    let pair = (0..<2).map { _ in
      var drawing = Drawing(width: .random(in: 1..<20, using: &random), height: .random(in: 1..<20, using: &random))
      for row in drawing.rows.indices where Bool.random(using: &random) {
        drawing.rows[row] = drawing.rows[row].map { _ in
          [Drawing.black, Drawing.clear, blue].randomElement(using: &random)!
        }
      }
      return drawing
    }
    let box = try #require(shape((pair[0], pair[1])).box)
    #expect(box.rows.upperBound <= pair[1].rows.count && box.columns.upperBound <= pair[1].rows[0].count)
    #expect(try PNGPair(before: pair[0].png(), after: pair[1].png(depth: 16), noise: 3).mask() != nil)
  }
}
