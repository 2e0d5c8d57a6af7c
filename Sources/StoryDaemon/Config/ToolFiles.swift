import Basics
import StoryIndex
import StoryProtocol

// Files of other tools. What cannot be read in them is those tools' business, and is passed over.

extension PrefireConfiguration {
  init(_ bytes: [UInt8], folder: String) {
    self.init()
    guard let section = (try? YAMLParser.documents(in: bytes))?.first?["test_configuration"] else {
      // Nothing is known of the names that it gives, as with a template.
      hasOwnTemplate = bytes.indices.contains { bytes.has("test_configuration", at: $0) }
      return
    }
    // Keys are written either as a map or as a list of maps.
    let value = { (key: String) in (section.list ?? [section]).lazy.compactMap { $0[key] }.first }
    let texts = { (key: String) in value(key).map { ($0.list ?? [$0]).compactMap(\.text) } ?? [] }
    target = value("target")?.text
    let resolve = { [target] (path: String) -> String? in
      let local = path.replacingAll("${PROJECT_DIR}", with: ".").replacingAll("${TARGET}", with: target ?? "$")
      return local.includes("$") || local.hasPrefix("/") ? nil : folder.appendingPath(local).normalizedPath
    }
    testTargetPath = value("test_target_path")?.text.flatMap(resolve)
    sources = texts("sources").compactMap(resolve)
    devices = texts("snapshot_devices")
    hasOwnTemplate = value("template_file_path") != nil
    isEnabledByDefault = value("preview_default_enabled")?.text != "false"
  }
}

extension EmergeSidecar {
  init?(_ bytes: [UInt8]) {
    guard let json = try? JSON(parsing: bytes), json["context"]["preview"].members != nil else { return nil }
    let preview = json["context"]["preview"]
    self.init(
      displayName: json["display_name"].string, container: preview["container_type_name"].string,
      index: preview["index"].int, line: preview["line"].int)
  }
}
