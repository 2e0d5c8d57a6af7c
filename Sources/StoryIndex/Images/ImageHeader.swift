import Basics

/// What the ends of an image file say of it.
package enum ImageHeader: Equatable, Sendable {
  /// `density` is the screen scale that the file itself records, as those that UIKit writes do.
  case picture(width: Int, height: Int, density: Int? = nil)
  /// A HEIC picture. Its size is nil where its header does not give one.
  case heic(width: Int?, height: Int?)
  case lfsPointer
  case corrupt(String)

  /// How much of a file's start to read. A JPEG's size can follow long metadata.
  package static func length(forPath path: String) -> Int {
    path.hasSuffix("png") || path.hasSuffix("heic") ? 4096 : 1 << 17
  }

  /// `tail` is the file's last bytes, which tell whether it was cut off.
  package init(head: [UInt8], tail: [UInt8], fileSize: Int) {
    let number = head.bigEndian
    if head.isEmpty {
      self = .corrupt("it is empty")
    } else if !head.contains(0), head.indices.contains(where: { head.has("<<<<<<< ", at: $0) }) {
      self = .corrupt("it holds the markers of a merge conflict")
    } else if head.has("version https://git-lfs.github.com/spec/", at: head.starts(with: byteOrderMark) ? 3 : 0) {
      self = .lfsPointer
    } else if head.starts(with: [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]) {
      // Xcode's optimised files put a chunk of their own first.
      let header = head.has("CgBI", at: 12) ? 28 : 12
      let (width, height) = (number(header + 4, 4), number(header + 8, 4))
      let isWhole = head.has("IHDR", at: header) && tail.indices.reversed().contains { tail.has("IEND", at: $0) }
      let chunks = sequence(first: 8) { $0 + 12 + number($0, 4) }.prefix { $0 < head.count }
      // Pixels a metre, at 72 points an inch.
      let density = chunks.first { head.has("pHYs", at: $0 + 4) }.flatMap { chunk in
        [2, 3].first { abs(number(chunk + 8, 4) - $0 * 2835) < 4 }
      }
      self =
        isWhole && width > 0 && height > 0
        ? .picture(width: width, height: height, density: density) : .corrupt("it is cut off or damaged")
    } else if head.starts(with: [0xFF, 0xD8]) {
      var offset = 2
      while offset + 9 <= head.count, head[offset] == 0xFF,
        head[offset + 1] & 0xF0 != 0xC0 || [0xC4, 0xC8, 0xCC].contains(head[offset + 1])
      {
        offset += 2 + number(offset + 2, 2)
      }
      let (width, height) = (number(offset + 7, 2), number(offset + 5, 2))
      self = width > 0 && height > 0 ? .picture(width: width, height: height) : .corrupt("it is cut off or damaged")
    } else if let heic = HEIFHeader(head) {
      let size = heic.size
      self =
        heic.isCutOff(fileSize: fileSize) ? .corrupt("it is cut off") : .heic(width: size?.width, height: size?.height)
    } else {
      self = .corrupt("it is neither a PNG, a JPEG, a HEIC nor a Git LFS pointer")
    }
  }
}
