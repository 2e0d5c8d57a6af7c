import Basics
import StoryProtocol

/// A path from the top of a catalog's folder.
typealias SitePath = WorkspacePath

/// What a catalog shows, arranged for its pages.
struct Catalog {
  /// The stories about one view. Its page is that of its first member.
  struct Component {
    let info: ComponentInfo
    let page: SitePath
    let members: [Member]
    /// Those of all its members, with their anchors on its page.
    let stories: [Story]

    var name: String { info.name }

    var hasDrawablePicture: Bool { stories.contains(where: \.hasDrawablePicture) }

    func url(of story: Story) -> String { "\(page)#\(story.anchor)" }
  }

  /// The stories that have one `component` name. Their addresses depend on nothing but their names, so links last.
  struct Member {
    let name: String
    let page: SitePath
    let stories: [Story]

    func url(of story: Story) -> String { "\(page)#\(story.anchor)" }
  }

  struct Story {
    let info: StoryInfo
    var anchor: String
    let pictures: [Picture]

    var hasDrawablePicture: Bool { pictures.contains(where: \.isDrawable) }
  }

  struct Picture {
    let snapshot: SnapshotInfo
    /// Where its copy is, if it can be shown.
    let file: SitePath?
    let thumbnail: ThumbnailRecord?

    var isDrawable: Bool { file != nil && !snapshot.isHEIC }
  }

  let title: String
  let sources: SourceLinks
  /// In the order of the sidebar.
  let components: [Component]
  /// What the switch at the top offers.
  let sharedVariants: [String]
  /// When a commit last changed each file, by its path.
  let days: [String: String]
  private let componentsByMember: [String: Component]

  /// `thumbnails` is by the image's path.
  init(
    title: String, sources: SourceLinks, stories: [StoryInfo], arrangement: [ComponentInfo],
    thumbnails: [String: ThumbnailRecord], days: [String: String]
  ) {
    self.title = title
    self.days = days
    self.sources = sources
    let byName = Dictionary(grouping: stories, by: \.component)
    var unplaced = byName.mapValues { Self.member(with: $0, thumbnails: thumbnails) }
    let fallbacks = byName.keys.sorted().map { ComponentInfo(name: $0, members: [$0]) }
    components = (arrangement + fallbacks).compactMap { info in
      Self.component(info, members: info.members.compactMap { unplaced.removeValue(forKey: $0) })
    }
    let pairs = components.flatMap { component in component.members.map { ($0.name, component) } }
    componentsByMember = Dictionary(pairs) { first, _ in first }
    sharedVariants = variantsShared(by: components.flatMap(\.stories).map { $0.info.snapshots.map(\.variant) })
  }

  var stories: [Story] { components.flatMap(\.stories) }

  var pictures: [Picture] { stories.flatMap(\.pictures) }

  /// How many images Git LFS has not downloaded.
  var pointerCount: Int { Set(pictures.map(\.snapshot).filter { $0.image?.state == .lfsPointer }.map(\.path)).count }

  func component(about view: ViewLink) -> Component? { view.component.flatMap { componentsByMember[$0] } }

  private static func component(_ info: ComponentInfo, members: [Member]) -> Component? {
    guard let first = members.first else { return nil }
    let guests = members.dropFirst().flatMap(\.stories).map { story in
      var guest = story
      // No slug has a dot, so this cannot be an anchor of the first member.
      guest.anchor = "\(slug(story.info.component)).\(story.anchor)"
      return guest
    }
    return Component(info: info, page: first.page, members: members, stories: first.stories + guests)
  }

  private static func member(with stories: [StoryInfo], thumbnails: [String: ThumbnailRecord]) -> Member {
    let name = stories.first?.component ?? ""
    let declared = stories.filter { $0.kind != StoryInfo.testKind }
    let tests = stories.filter { $0.kind == StoryInfo.testKind }
    var anchors = Set<String>()
    // Tests come last, so that none takes the anchor of a declared story.
    let anchored = (declared + tests).map { story in
      let plain = slug(story.name)
      let anchor = anchors.insert(plain).inserted ? plain : slug(story.name, keptApartBy: story.id)
      return Story(info: story, anchor: anchor, pictures: story.snapshots.map { picture($0, thumbnails[$0.path]) })
    }
    return Member(name: name, page: SitePath("components/\(slug(name)).html"), stories: anchored)
  }

  private static func picture(_ snapshot: SnapshotInfo, _ thumbnail: ThumbnailRecord?) -> Picture {
    guard snapshot.image?.state == .ok else { return Picture(snapshot: snapshot, file: nil, thumbnail: nil) }
    let name = slug(WorkspacePath(snapshot.path).stem, keptApartBy: snapshot.path)
    let file = SitePath("images/\(name).\(fileExtension(of: snapshot))")
    return Picture(snapshot: snapshot, file: file, thumbnail: thumbnail)
  }

  private static func fileExtension(of snapshot: SnapshotInfo) -> String {
    if snapshot.isHEIC { return "heic" }
    return snapshot.path.lowercased().hasSuffix(".png") ? "png" : "jpg"
  }
}
