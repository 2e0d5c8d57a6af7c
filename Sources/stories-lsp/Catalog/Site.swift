import Basics
import StoryProtocol

/// A path from the top of a catalog's folder.
typealias SitePath = WorkspacePath

/// What a catalog shows, arranged for its pages.
struct Site {
  struct Component {
    let name: String
    let page: SitePath
    let stories: [Story]

    func url(of story: Story) -> String { "\(page)#\(story.anchor)" }
  }

  struct Story {
    let info: StoryInfo
    let anchor: String
    let pictures: [Picture]

    var hasDrawablePicture: Bool { pictures.contains(where: \.isDrawable) }
  }

  struct Picture {
    let snapshot: SnapshotInfo
    /// Where its copy is, if it can be shown.
    let file: SitePath?

    var isDrawable: Bool { file != nil && !snapshot.isHEIC }
  }

  let title: String
  let components: [Component]

  init(title: String, stories: [StoryInfo]) {
    self.title = title
    let groups = Dictionary(grouping: stories, by: \.component)
    let alphabetical = groups.sorted { ($0.key.lowercased(), $0.key) < ($1.key.lowercased(), $1.key) }
    components = alphabetical.map { Self.component(named: $0.key, stories: $0.value) }
  }

  var stories: [Story] { components.flatMap(\.stories) }

  var pictures: [Picture] { stories.flatMap(\.pictures) }

  /// The variants of these stories, in the order of those that have the most.
  static func variants(of stories: [Story]) -> [String] {
    let lists = stories.map { $0.pictures.map(\.snapshot.variant).uniqued() }
    return lists.sorted { $0.count > $1.count }.joined().uniqued()
  }

  private static func component(named name: String, stories: [StoryInfo]) -> Component {
    let declared = stories.filter { $0.kind != StoryInfo.testKind }
    let tests = stories.filter { $0.kind == StoryInfo.testKind }
    var anchors = Set<String>()
    // Tests come last, so that none takes the anchor of a declared story.
    let members = (declared + tests).map { story in
      let plain = slug(story.name)
      let anchor = anchors.insert(plain).inserted ? plain : slug(story.name, keptApartBy: story.id)
      return Story(info: story, anchor: anchor, pictures: story.snapshots.map(picture))
    }
    return Component(name: name, page: SitePath("components/\(slug(name)).html"), stories: members)
  }

  private static func picture(_ snapshot: SnapshotInfo) -> Picture {
    guard snapshot.image?.state == .ok else { return Picture(snapshot: snapshot, file: nil) }
    let name = slug(WorkspacePath(snapshot.path).stem, keptApartBy: snapshot.path)
    return Picture(snapshot: snapshot, file: SitePath("images/\(name).\(fileExtension(of: snapshot))"))
  }

  private static func fileExtension(of snapshot: SnapshotInfo) -> String {
    if snapshot.isHEIC { return "heic" }
    return snapshot.path.lowercased().hasSuffix(".png") ? "png" : "jpg"
  }
}
