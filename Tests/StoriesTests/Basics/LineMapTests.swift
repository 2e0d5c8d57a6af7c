import Basics
import Testing

@Suite struct LineMapTests {
  @Test func eachEncodingCountsItsOwnUnits() {
    let bytes = Array("a\r\né😀x\ry".utf8)
    #expect([ColumnUnit.utf8, .utf16, .utf32].map { LineMap(bytes, unit: $0).position(at: 9).column } == [6, 3, 2])
    #expect(LineMap(bytes, unit: .utf16).position(at: 11) == TextPosition(line: 2, column: 0))
  }

  @Test func absurdPositionsAreClamped() {
    let lines = LineMap(Array("😀a\nb".utf8), unit: .utf16)
    let positions = [(0, 1), (0, 99), (7, 0), (Int.max, Int.max), (-1, -1)]
    #expect(positions.map { lines.offset(at: TextPosition(line: $0, column: $1)) } == [0, 5, 7, 7, 0])
  }
}
