import Basics
import StoryIndex
import StoryProtocol

extension EmergeSidecar {
  /// Nil for any other JSON that has an image's name.
  init?(_ bytes: [UInt8]) {
    guard let json = try? JSON(parsing: bytes), json["context"]["preview"].members != nil else { return nil }
    let preview = json["context"]["preview"]
    self.init(
      displayName: json["display_name"].string, container: preview["container_type_name"].string,
      index: preview["index"].int, line: preview["line"].int)
  }
}
