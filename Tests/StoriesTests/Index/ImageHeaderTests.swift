import Basics
import StoryIndex
import StoryWorkspace
import Testing

@Suite struct ImageHeaderTests {
  private let trailer = [UInt8](repeating: 0, count: 40_000)

  private func header(_ bytes: [UInt8], _ path: WorkspacePath) -> ImageHeader {
    MemoryWorkspace(files: [path: bytes]).analysis.header(ofImage: path)
  }

  private func isCorrupt(_ bytes: some Sequence<UInt8>, _ path: WorkspacePath) -> Bool {
    guard case .corrupt = header(Array(bytes), path) else { return false }
    return true
  }

  @Test func aJPEGMayHaveFillBytesLongMetadataAndATrailer() {
    let longSegment = jpegSegment(0xE1, [UInt8](repeating: 0xFF, count: 60_000))
    let files = [
      jpeg(), jpeg(metadata: [0xFF, 0xFF, 0xFF]), jpeg(metadata: [0xFF, 0x01]), jpeg(scanLength: 40_000),
      jpeg(metadata: longSegment + longSegment + longSegment), jpeg() + trailer, jpeg(scanLength: 40_000) + trailer,
    ]
    for file in files { #expect(header(file, "a.jpg") == .picture(width: 8, height: 6)) }
  }

  @Test func aPNGMayHaveATrailerAndAHEICALongDescription() {
    #expect(header(png() + trailer, "a.png") == .picture(width: 240, height: 102))
    #expect(header(heic(padding: 9000), "a.heic") == .heic(width: 8, height: 6))
  }

  @Test func aFileThatIsCutAnywhereIsCorrupt() {
    let withThumbnail = jpeg(metadata: jpegSegment(0xE1, jpeg()))
    let files: [WorkspacePath: [UInt8]] = ["a.jpg": withThumbnail, "a.png": png(), "a.heic": heic()]
    for (path, file) in files {
      #expect(file.indices.filter { !isCorrupt(file.prefix($0), path) } == [], "\(path)")
      #expect(!isCorrupt(file, path), "\(path)")
    }
  }

  @Test func aCutBeyondTheFirstBytesIsSeen() {
    #expect(isCorrupt(jpeg(scanLength: 40_000).dropLast(2), "a.jpg"))
    #expect(isCorrupt(png(padding: 9000).dropLast(), "a.png"))
    #expect(isCorrupt(heic(padding: 9000).dropLast(), "a.heic"))
  }

  @Test func aHEICOfUnknownLayoutIsNotJudged() {
    let file = Array(heic().prefix(12)) + [UInt8](repeating: 0xAB, count: 40)
    #expect(header(file, "a.heic") == .heic(width: nil, height: nil))
  }
}
