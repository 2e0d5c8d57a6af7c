import Basics

/// What the ends of an image file say of it.
package enum ImageHeader: Equatable, Sendable {
  /// `density` is the screen scale that the file itself records, as those that UIKit writes do.
  case picture(width: Int, height: Int, density: Int? = nil)
  /// A HEIC picture. Its size is nil where its header does not give one.
  case heic(width: Int?, height: Int?)
  case lfsPointer
  case corrupt(String)

  /// PNG and HEIC give their sizes near the start.
  private static let shortHeadLength = 4 * 1024
  /// A JPEG's size can follow long metadata.
  private static let longHeadLength = 128 * 1024
  private static let damaged = corrupt("it is cut off or damaged")

  /// How much of a file's start to read.
  package static func length(forPath path: WorkspacePath) -> Int {
    path.text.hasSuffix("png") || path.text.hasSuffix("heic") ? shortHeadLength : longHeadLength
  }

  /// `tail` is the file's last bytes, which tell whether it was cut off.
  package init(head: [UInt8], tail: [UInt8], fileSize: Int) {
    if head.isEmpty {
      self = .corrupt("it is empty")
    } else if Self.isConflictedText(head) {
      self = .corrupt("it holds the markers of a merge conflict")
    } else if Self.isLFSPointer(head) {
      self = .lfsPointer
    } else if let png = PNGHeader(head) {
      let isWhole = png.hasImageHeader && PNGHeader.hasEndChunk(in: tail)
      self = isWhole ? Self.checkedPicture(width: png.width, height: png.height, density: png.density) : .damaged
    } else if let jpeg = JPEGHeader(head) {
      self = Self.checkedPicture(width: jpeg.width, height: jpeg.height, density: nil)
    } else if let heic = HEIFHeader(head) {
      let size = heic.size
      let isCutOff = heic.isCutOff(fileSize: fileSize)
      self = isCutOff ? .corrupt("it is cut off") : .heic(width: size?.width, height: size?.height)
    } else {
      self = .corrupt("it is neither a PNG, a JPEG, a HEIC nor a Git LFS pointer")
    }
  }

  private static func checkedPicture(width: Int, height: Int, density: Int?) -> ImageHeader {
    guard width > 0, height > 0 else { return .damaged }
    return .picture(width: width, height: height, density: density)
  }

  /// Git merges LFS pointers as text. A real picture has a zero byte, and may hold the marker by chance.
  private static func isConflictedText(_ head: [UInt8]) -> Bool {
    !head.contains(0) && head.indices.contains { head.has("<<<<<<< ", at: $0) }
  }

  private static func isLFSPointer(_ head: [UInt8]) -> Bool {
    let start = head.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    return head.has("version https://git-lfs.github.com/spec/", at: start)
  }
}
