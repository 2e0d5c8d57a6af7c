import Basics
import Pictures
import Platform

/// A picture that is ready for a hover.
struct HoverImage: Sendable {
  /// The picture itself as a `data:` URI, if it is small.
  let inlined: String?
  /// In the cache. Nil where none can be written.
  let file: AbsolutePath?
  let size: PictureSize
  let isTrimmed: Bool
}

/// What is made of an image file for a hover: its thumbnail, or where that cannot be had, the file as it is.
struct HoverRendition: Sendable {
  /// For a sharp picture on a Retina display.
  private static let density = 2

  let bytes: [UInt8]
  let pixels: PixelSize
  let isTrimmed: Bool

  init(of original: [UInt8], pixels: PixelSize, scale: Int) {
    let thumbnail = try? Thumbnail(of: original, scale: scale) { shown in
      PictureSize(pixelsWide: shown.width, pixelsHigh: shown.height, scale: scale).width * Self.density
    }
    bytes = thumbnail?.png ?? original
    self.pixels = thumbnail?.shown.size ?? pixels
    isTrimmed = thumbnail?.isTrimmed ?? false
  }
}
