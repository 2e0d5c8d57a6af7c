import Basics
import StoryProtocol
import Testing

@testable import Pictures
@testable import Platform
@testable import StoryDaemon

private func pixels(of png: [UInt8]?) throws -> [[UInt8]] {
  let file = try PNGFile(#require(png))
  let rows = try PNGRows(file, isWide: false)
  return try (0..<file.size.height).map { _ in try Array(rows.next()) }
}

/// With something in two corners, so that it has no empty canvas.
private func screen(width: Int, height: Int) -> Drawing {
  Drawing(width: width, height: height).painting(1..<2, 1..<2).painting(width - 2..<width - 1, height - 2..<height - 1)
}

@Suite struct ThumbnailTests {
  @Test(arguments: [Drawing.black, Drawing.clear])
  func anEmptyCanvasIsTrimmedToAMargin(canvas: Drawing.Pixel) throws {
    let empty = Drawing(width: 100, height: 200, filledWith: canvas)
    let centred = try Thumbnail(of: empty.painting(40..<60, 90..<100, Drawing.white).png(), scale: 2) { $0.width }
    #expect(centred.shown == PixelBox(columns: 24..<76, rows: 74..<116))
    let expected = Drawing(width: 52, height: 42, filledWith: canvas).painting(16..<36, 16..<26, Drawing.white)
    #expect(try pixels(of: centred.png) == pixels(of: expected.png()))
    let banner = empty.painting(0..<100, 0..<30, Drawing.white).painting(5..<9, 5..<9, Drawing.grey(9))
    #expect(try Thumbnail(of: banner.png(), scale: 1) { $0.width }.shown == PixelBox(columns: 0..<100, rows: 0..<38))
  }

  @Test func aScreenPaddingAndABlankStayWhole() throws {
    let padded = Drawing(width: 60, height: 40).painting(25..<35, 15..<25)
    for drawing in [screen(width: 100, height: 200), padded, Drawing(width: 100, height: 200)] {
      let thumbnail = try Thumbnail(of: drawing.png(), scale: 1) { $0.width }
      #expect(!thumbnail.isTrimmed)
      #expect(thumbnail.png == nil)
    }
  }

  @Test func aNewPixelIsTheMeanOfWhatItCovers() throws {
    let drawing = Drawing(width: 5, height: 10).painting(2..<3, 0..<10).painting(0..<5, 5..<10, Drawing.grey(100))
    let light: [UInt8] = [204, 204, 204, 255, 204, 204, 204, 255]
    let dark: [UInt8] = [100, 100, 100, 255, 100, 100, 100, 255]
    #expect(try pixels(of: Thumbnail(of: drawing.png(), scale: 1) { _ in 2 }.png) == [light, light, dark, dark])
  }

  @Test func whatIsClearDoesNotDarkenAnEdge() throws {
    let drawing = Drawing(width: 5, height: 1, filledWith: Drawing.clear).painting(0..<1, 0..<1, Drawing.white)
    #expect(try pixels(of: Thumbnail(of: drawing.png(), scale: 1) { _ in 1 }.png) == [[255, 255, 255, 51]])
  }

  @Test func theColourProfileIsKept() throws {
    let profile = Drawing.chunk("iCCP", Array("P3\0\0".utf8)) + Drawing.chunk("cICP", [12, 13, 0, 1])
    let original = screen(width: 40, height: 40).png(depth: 16, chunks: profile)
    let thumbnail = try PNGFile(#require(try Thumbnail(of: original, scale: 1) { _ in 10 }.png))
    #expect(thumbnail.chunks(ofTypes: ["iCCP", "cICP"]) == profile)
  }

  @Test func aPictureTooLargeToHoldGivesTheSameRows() throws {
    let file = try PNGFile(Drawing(width: 90, height: 90).painting(10..<12, 20..<25).png())
    let boxes = try [0, .max].map { try Trimming(RowRuns(file, mostPixelsHeld: $0), scale: 1).box() }
    #expect(boxes == Array(repeating: PixelBox(columns: 2..<20, rows: 12..<33), count: 2))
  }

  @Test func eachPictureOfAHoverHasASizeOfItsOwn() throws {
    let workspace = try Fixture("//- Sources/Tag.swift\nstruct T‸ag: View {}")
    let screens = (1...8).map { "Screen\($0)" }
    try workspace.writeTagTests(["Empty", "Banner", "Chip"] + screens)
    let folder = "Tests/__Snapshots__/TagTests"
    let banner = Drawing(width: 300, height: 600).painting(50..<250, 100..<140)
    try workspace.write(banner.png(.grey, depth: 1), to: "\(folder)/testBanner.1.png")
    try workspace.write(Drawing(width: 90, height: 30).png(), to: "\(folder)/testChip.1.png")
    let full = screen(width: 300, height: 640).png(.grey, depth: 1)
    for name in screens + ["Empty"] { try workspace.write(full, to: "\(folder)/test\(name).1.png") }
    try workspace.write(full, to: "\(folder)/testBanner.2.png")
    let hover = try #require(try workspace.startShowingImages().hovers()[0])
    #expect(pictures(in: hover).map(\.width) == [216, 90, 220, 220, 220, 220])
    #expect(hover.includes("| Banner (trimmed) | Chip | Screen 1 |"))
    #expect(hover.includes("and 5 more: [Screen 5](file:"))
  }

  @Test func anotherServerFindsAThumbnailInTheCache() throws {
    let workspace = try Fixture()
    try workspace.write(Drawing(width: 200, height: 200).painting(90..<99, 90..<99).png(), to: "a.png")
    let path = workspace.location("a.png")
    #expect(eventually { FileSystem.stamp(of: path)?.isSettled == true })
    let original = ImageCache.Original(path: path, pixels: PixelSize(width: 200, height: 200), scale: 1)
    let made = try #require(ImageCache(folders: [workspace.location("cache")]).images(of: [original])[0])
    let file = try #require(made.file)
    let inode = FileSystem.stamp(of: file)?.inode
    let found = try #require(ImageCache(folders: [workspace.location("cache")]).images(of: [original])[0])
    #expect(found.size.width == 25)
    #expect(found.isTrimmed)
    #expect(found.inlined == made.inlined)
    #expect(FileSystem.stamp(of: file)?.inode == inode)
  }
}
