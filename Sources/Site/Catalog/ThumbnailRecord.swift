import Basics
import StoryProtocol

/// What is known of one image's thumbnail. `index.json` keeps it, so that the next run need not decode the image.
struct ThumbnailRecord: Sendable {
  /// A fingerprint of all that the thumbnail was made from.
  let source: String
  /// Nil where the original serves.
  let file: SitePath?
  /// The part of the original that it shows, in the original's pixels.
  let width: Int
  let height: Int
  let isTrimmed: Bool
  /// The size of the original's file, which grows with how much there is to see.
  let sourceBytes: Int

  /// A thumbnail is named by its content, so one that was damaged is known by its name.
  static func file(for png: [UInt8]) -> SitePath { SitePath("thumbnails/\(fingerprint(png)).png") }

  var json: JSON {
    [
      "url": (file?.text).json,
      "trimmed": isTrimmed.json,
      "width": width.json,
      "height": height.json,
      "source": source.json,
      "sourceBytes": sourceBytes.json,
    ]
  }
}

extension ThumbnailRecord {
  init?(_ json: JSON) {
    guard let source = json["source"].string, let width = json["width"].int, let height = json["height"].int else {
      return nil
    }
    let file = json["url"].string.map { SitePath("thumbnails").appendingPath(SitePath($0).fileName) }
    self.init(
      source: source, file: file, width: width, height: height, isTrimmed: json["trimmed"].isTrue,
      sourceBytes: json["sourceBytes"].int ?? 0)
  }
}
