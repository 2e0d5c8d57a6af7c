import Basics
import Testing

@testable import Pictures

private func difference(_ before: [UInt8], _ after: [UInt8], noise: Int = 3) throws -> PNGPair.Difference {
  try PNGPair(before: before, after: after, noise: noise).difference()
}

@Suite struct PictureTests {
  private let plain = Drawing(width: 19, height: 11).painting(1..<4, 0..<9)

  @Test(arguments: Drawing.Layout.allCases, [false, true])
  func everyFlavourGivesTheSamePixels(layout: Drawing.Layout, isInterlaced: Bool) throws {
    for depth in layout.depths {
      #expect(try difference(plain.png(), plain.png(layout, depth: depth, isInterlaced: isInterlaced)) == .identical)
      let marked = plain.painting(16..<19, 7..<9).png(layout, depth: depth, isInterlaced: isInterlaced)
      #expect(try difference(plain.png(), marked) == .changed(pixels: 6, box: PixelBox(columns: 16..<19, rows: 7..<9)))
    }
  }

  @Test func aTransparentColourCounts() throws {
    let keyed = plain.png(.palette, depth: 1)
    let end = try #require(keyed.indices.first { keyed.has("IDAT", at: $0) }) - 4
    let transparent = Array(keyed[..<end]) + Drawing.chunk("tRNS", [0]) + Array(keyed[end...])
    #expect(try difference(plain.painting(1..<4, 0..<9, Drawing.clear).png(), transparent) == .identical)
  }

  @Test(arguments: [8, 16], 0..<4)
  func noiseEndsAtItsLimitInEverySample(depth: Int, sample: Int) throws {
    func moved(by step: Int) -> [UInt8] {
      var pixel = Drawing.white
      pixel[sample] -= step
      return plain.painting(9..<10, 5..<6, pixel).png(depth: depth)
    }
    let changed = PNGPair.Difference.changed(pixels: 1, box: PixelBox(columns: 9..<10, rows: 5..<6))
    #expect(try difference(plain.png(), moved(by: 3 * 257)) == .noise)
    #expect(try difference(moved(by: depth == 8 ? 4 * 257 : 3 * 257 + 1), plain.png()) == changed)
    #expect(try difference(plain.png(), moved(by: 257), noise: 0) == changed)
  }

  @Test func anInterlacedPictureHasTheSameRows() throws {
    let drawing = plain.painting(5..<18, 6..<7, Drawing.grey(90))
    let rows = try PNGRows(PNGFile(drawing.png(isInterlaced: true)), isWide: false)
    for row in drawing.rows { #expect(try Array(rows.next()) == row.joined().map { UInt8($0 >> 8) }) }
  }

  @Test(arguments: [false, true]) func onlyAnInterlacedPictureOfNineMillionPixelsIsRefused(isInterlaced: Bool) throws {
    let header = Drawing.chunk("IHDR", Drawing.word(3000) + Drawing.word(3000) + [8, 6, 0, 0, isInterlaced ? 1 : 0])
    let bytes = PNGFile.signature + header + Array(plain.png().dropFirst(PNGFile.signature.count + header.count))
    var reason = ""
    do { _ = try PNGFile(bytes) } catch { reason = error.reason }
    #expect(reason.includes("save it without interlacing") == isInterlaced)
  }

  @Test func theMaskMarksChangesAndWhereRowsWentButNotWhatMoved() throws {
    let before = Drawing(width: 5, height: 9).painting(0..<5, 2..<3).painting(0..<5, 3..<6, Drawing.grey(99)).painting(
      2..<4, 7..<8)
    var after = before.painting(1..<2, 0..<1)
    after.rows.removeSubrange(4..<6)
    let pair = try PNGPair(before: before.png(), after: after.png(), noise: 3)
    let mark = [65535, 0, 170 * 257, 65535]
    let expected = Drawing(width: 5, height: 9, filledWith: Drawing.clear).painting(1..<2, 0..<1, mark).painting(
      0..<5, 3..<4, mark)
    #expect(try pair.difference() == .resized)
    #expect(try difference(#require(try pair.mask()), expected.png()) == .identical)
  }

  @Test func aProfileIsNotedAndNotApplied() throws {
    let displayP3 = plain.png(
      chunks: Drawing.chunk("cICP", [12, 13, 0, 1]) + Drawing.chunk("gAMA", Drawing.word(100_000)))
    let pair = try PNGPair(before: plain.png(chunks: Drawing.chunk("sRGB", [0])), after: displayP3, noise: 0)
    #expect(try pair.difference() == .identical)
    #expect(pair.changesProfile)
    #expect(
      try !PNGPair(before: plain.png(chunks: Drawing.chunk("sRGB", [0])), after: plain.png(), noise: 0).changesProfile)
  }

  @Test func noDamageGoesUnseen() throws {
    let whole = Drawing(width: 3, height: 3).png()
    for offset in whole.indices {
      var flipped = whole
      flipped[offset] ^= 0x10
      // The last chunk is empty, and newer versions of libpng pass over its checksum.
      let isHarmless = offset >= whole.count - MemoryLayout<UInt32>.size
      for damaged in (isHarmless ? [] : [flipped]) + [Array(whole[..<offset])] {
        #expect(throws: PNGPair.Failure.self, "at \(offset)") { try difference(whole, damaged) }
      }
    }
  }

  @Test func aHugePictureIsRefusedByItsHeader() throws {
    let header = Drawing.chunk("IHDR", Drawing.word(10_001) + Drawing.word(10_000) + [8, 6, 0, 0, 0])
    let huge = Drawing.signature + header + Drawing.chunk("IDAT", []) + Drawing.chunk("IEND", [])
    let failure = PNGPair.Failure(side: .after, reason: "it has 10001×10000 pixels, and at most 100 million are read")
    #expect(throws: failure) { try difference(plain.png(), huge) }
  }

  @Test func hashesAndDataURIsFollowTheirStandards() throws {
    #expect(sha256([]) == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855")
    #expect(
      sha256(Array("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq".utf8))
        == "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1")
    #expect(["f", "fo", "foo"].map { base64(Array($0.utf8)) } == ["Zg==", "Zm8=", "Zm9v"])
    for extra in 0..<3 {
      let bytes = plain.png() + [UInt8](repeating: 0xFF, count: extra)
      #expect(dataURI(ofImage: bytes).flatMap(image(inDataURI:))?.bytes == bytes)
    }
  }
}
