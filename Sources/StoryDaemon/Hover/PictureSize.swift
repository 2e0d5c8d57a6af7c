/// How large a hover shows a picture, in the editor's pixels. It depends on that picture alone.
struct PictureSize: Equatable, Sendable {
  /// VS Code's hover opens about 750 pixels wide, and shrinks nothing to fit.
  static let rowWidth = 700
  /// A component up to this tall is shown at its size in points.
  private static let tallestComponent = 300.0
  /// Three screens fit in a row, and a phone's body text can still be read.
  private static let screenWidth = 220.0
  /// A tablet's screen is not shrunk further than this.
  private static let smallestFactor = 1.0 / 3

  let width: Int
  let height: Int

  /// `scale` is the picture's pixels for each point.
  init(pixelsWide: Int, pixelsHigh: Int, scale: Int) {
    let points = Double(max(pixelsWide, 1)) / Double(max(scale, 1))
    let aspect = Double(pixelsHigh) / Double(max(pixelsWide, 1))
    let readable = max(Self.tallestComponent / aspect, Self.screenWidth, points * Self.smallestFactor)
    let shown = min(points, readable, Double(Self.rowWidth))
    width = max(1, Int(shown.rounded()))
    height = Int((shown * aspect).rounded())
  }
}
