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
  /// A JPEG's size follows its metadata, which is seldom longer than this.
  private static let longHeadLength = 32 * 1024
  private static let damaged = corrupt("it is cut off or damaged")

  /// How much of a file's start to read.
  package static func length(forPath path: WorkspacePath) -> Int {
    path.text.hasSuffix("png") || path.text.hasSuffix("heic") ? shortHeadLength : longHeadLength
  }

  /// The ends of a file can show that it is whole, but not that it is cut off: metadata can be of any length, and other
  /// data can follow the picture. This verdict counts only if `head` was the whole file.
  package var needsWholeFile: Bool { self == Self.damaged }

  package init(whole bytes: [UInt8]) { self.init(head: bytes, tail: bytes, fileSize: bytes.count) }

  /// `tail` is the file's last bytes.
  package init(head: [UInt8], tail: [UInt8], fileSize: Int) {
    if head.isEmpty {
      self = .corrupt("it is empty")
    } else if Self.isConflictedText(head) {
      self = .corrupt("it holds the markers of a merge conflict")
    } else if Self.isLFSPointer(head) {
      self = .lfsPointer
    } else if let png = PNGHeader(head) {
      let picture = Self.checkedPicture(width: png.width, height: png.height, density: png.density)
      self = png.isWhole(tail: tail) ? picture : .damaged
    } else if let jpeg = JPEGHeader(head) {
      let picture = Self.checkedPicture(width: jpeg.width, height: jpeg.height, density: nil)
      self = jpeg.isWhole(tail: tail) ? picture : .damaged
    } else if let heic = HEIFHeader(head) {
      let size = heic.size
      self = heic.isWhole(fileSize: fileSize) ? .heic(width: size?.width, height: size?.height) : .damaged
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
