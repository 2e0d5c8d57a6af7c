/// How large a page shows a picture, in CSS pixels: at its size in points, unless that is too large to take in.
struct DisplaySize {
  private static let widest = 760.0
  /// Lets a whole screen fit in a laptop's window.
  private static let tallest = 600.0
  /// A long page is not shrunk to fit, since nobody could read it any narrower.
  private static let narrowestShrunk = 260.0

  let width: Int
  let height: Int

  init(pixelWidth: Int, pixelHeight: Int, scale: Int?) {
    let pixelsPerPoint = Double(max(scale ?? 1, 1))
    let fullWidth = Double(Int32(clamping: max(pixelWidth, 1))) / pixelsPerPoint
    let fullHeight = Double(Int32(clamping: max(pixelHeight, 1))) / pixelsPerPoint
    let forHeight = max(Self.tallest / fullHeight, Self.narrowestShrunk / fullWidth)
    let factor = min(1, Self.widest / fullWidth, forHeight)
    width = max(1, Int((fullWidth * factor).rounded()))
    height = max(1, Int((fullHeight * factor).rounded()))
  }
}
