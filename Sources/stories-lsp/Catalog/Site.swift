import Basics
import StoryProtocol

/// What a catalog shows, arranged for its pages.
struct Site {
  struct Component {
    let name: String
    let page: String
    let stories: [Story]
  }

  struct Story {
    let info: StoryInfo
    let anchor: String
    let pictures: [Picture]
  }

  struct Picture {
    let snapshot: SnapshotInfo
    /// Where its copy is, if it can be shown.
    let file: String?

    var isDrawable: Bool { file != nil && !snapshot.isHEIC }
  }

  let title: String
  let components: [Component]

  init(title: String, stories: [StoryInfo]) {
    self.title = title
    let groups = Dictionary(grouping: stories, by: \.component).sorted {
      ($0.key.lowercased(), $0.key) < ($1.key.lowercased(), $1.key)
    }
    components = groups.map { name, stories in
      var anchors = Set<String>()
      // Tests come last, so that none takes the anchor of a declared story.
      let members = (stories.filter { $0.kind != "test" } + stories.filter { $0.kind == "test" }).map { story in
        let plain = slug(story.name)
        let anchor = anchors.insert(plain).inserted ? plain : slug(story.name, keptApartBy: story.id)
        return Story(info: story, anchor: anchor, pictures: story.snapshots.map(Self.picture))
      }
      return Component(name: name, page: "components/\(slug(name)).html", stories: members)
    }
  }

  var stories: [Story] { components.flatMap(\.stories) }

  /// The variants of these stories, in the order of those that have the most.
  static func variants(of stories: [Story]) -> [String] {
    stories.map { $0.pictures.map(\.snapshot.variant).uniqued() }.sorted { $0.count > $1.count }.joined().uniqued()
  }

  /// `index.json`, for other tools. It holds no absolute path, so it is the same on every machine.
  var index: JSON {
    let stories = components.flatMap { component in
      component.stories.map { story -> JSON in
        let snapshots = story.pictures.map { picture -> JSON in
          let image = picture.snapshot.image
          return [
            "variant": picture.snapshot.variant.json, "label": picture.snapshot.label.json,
            "path": picture.snapshot.path.json, "url": picture.file.json,
            "state": (image?.state.rawValue).json, "width": (image?.width).json, "height": (image?.height).json,
            "scale": (image?.scale).json,
          ]
        }
        let info = story.info
        return [
          "id": info.id.json, "component": info.component.json, "name": info.name.json, "label": info.label.json,
          "kind": info.kind.json,
          "dynamic": info.isDynamic.json, "path": info.path.json, "line": (info.selectionRange.start.line + 1).json,
          "url": "\(component.page)#\(story.anchor)", "documentation": (info.details?.documentation).json,
          "snippet": (info.details?.snippet).json, "snapshots": snapshots.json,
        ]
      }
    }
    return ["version": 1, "stories": stories.json]
  }

  private static func picture(_ snapshot: SnapshotInfo) -> Picture {
    guard snapshot.image?.state == .ok else { return Picture(snapshot: snapshot, file: nil) }
    let suffix = snapshot.isHEIC ? "heic" : snapshot.path.lowercased().hasSuffix(".png") ? "png" : "jpg"
    return Picture(snapshot: snapshot, file: "images/\(slug(snapshot.path.stem, keptApartBy: snapshot.path)).\(suffix)")
  }
}

/// A name for a file or an anchor that depends on nothing else, so links last, and that no file system folds into
/// another's. `ProductCard` gives `product-card`; a name that could not be spelt back from that gets a hash too.
func slug(_ name: String, keptApartBy key: String? = nil) -> String {
  var words: [[UInt8]] = []
  var previous: UInt8 = 32
  for byte in name.utf8.prefix(60) {
    defer { previous = byte }
    guard byte.isLetter || byte.isDigit else { continue }
    if !previous.isLetter && !previous.isDigit || byte.isUppercase && !previous.isUppercase { words.append([]) }
    words[words.count - 1].append(byte.isUppercase ? byte + 32 : byte)
  }
  let plain = String(utf8: Array(words.joined(separator: [45])))
  let spelt = words.flatMap { [$0[0].isLetter ? $0[0] - 32 : $0[0]] + $0.dropFirst() }
  if key == nil, !spelt.isEmpty, spelt.elementsEqual(name.utf8) { return plain }
  return "\(plain.nonEmpty ?? "x")--\(fingerprint((key ?? name).utf8).suffix(10))"
}
