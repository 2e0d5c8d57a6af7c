import Basics
import StoryIndex
import StoryProtocol

// From what a user types to one story, or to an error that helps to choose.
extension Session {
  /// `name` is an id, `Component/Name` or a name. Case counts only where it tells stories apart.
  func story(named name: String) throws -> Hit {
    for workspace in workspaces {
      if let story = workspace.index.story(id: name) { return Hit(workspace: workspace, story: story) }
    }
    let all = hits
    let folded = name.lowercased()
    // A test never makes a name ambiguous that finds one declared story.
    if let only = Self.matches(for: name, among: all.filter { $0.story.kind != .test }).only { return only }
    let matches = Self.matches(for: name, among: all)
    if let only = matches.only { return only }
    guard matches.isEmpty else { throw choose(among: matches, "`\(name)` matches \(matches.count) stories.") }
    guard !all.isEmpty else { throw ResponseError.failed("There is no story `\(name)`: the workspace has no stories.") }
    let key: (Story) -> String = name.includes("#") ? { $0.id } : name.includes("/") ? { $0.title } : { $0.name }
    let bySpelt = Dictionary(grouping: all) { key($0.story) }
    let nearest = bySpelling(closestTo: name, among: bySpelt.keys).prefix(3).flatMap { bySpelt[$0.text] ?? [] }
    let containing = all.filter { $0.story.title.lowercased().includes(folded) }
    let titles = (containing.prefix(5) + nearest).map(\.story.title).uniqued().prefix(5)
    throw ResponseError.failed(
      "There is no story `\(name)`. The nearest:" + titles.map { "\n  \($0)" }.joined(),
      data: ["nearest": Array(titles).json])
  }

  private static func matches(for name: String, among hits: [Hit]) -> [Hit] {
    let folded = name.lowercased()
    let readings: [(Story) -> Bool] = [
      { $0.title == name },
      { $0.name == name || $0.function?.name == name || $0.testName == name },
      { story in story.testName.map { "\(story.container ?? story.path.stem)/\($0)" } == name },
      { $0.title.lowercased() == folded || $0.name.lowercased() == folded },
      { $0.component.lowercased() == folded },
    ]
    return readings.lazy.map { reading in hits.filter { reading($0.story) } }.first { !$0.isEmpty } ?? []
  }

  /// An image with a story that it belongs to.
  struct Picture {
    let hit: Hit
    let snapshot: Snapshot
  }

  /// `image` is a URI, a path, or a file name alone.
  func picture(named image: String) throws -> Picture {
    let path = URI.path(of: image) ?? image.normalizedPath
    let exact = folders.compactMap { folder -> (workspace: Workspace, path: String)? in
      let relative = path.hasPrefix("/") ? folder.path(ofAbsolute: path) : path
      return relative.flatMap { folder.facts.images.paths.contains($0) ? (folder, $0) : nil }
    }
    if let picture = exact.compactMap(Self.picture).first { return picture }
    // A test's copy of an image lies anywhere. Any other image that is indexed is not its namesake.
    let candidates = exact.isEmpty || originalName(ofCopy: path.fileName) != nil ? images(like: path) : exact
    let pictures = Self.pictures(candidates)
    if let only = pictures.only { return only }
    guard pictures.isEmpty else {
      throw choose(among: pictures.map(\.hit), "\(pictures.count) stories have an image of that name.")
    }
    guard let (workspace, found) = candidates.first else {
      throw ResponseError.failed("There is no image `\(image)` in the workspace.", data: ["image": "absent"])
    }
    if let reason = workspace.index.orphanReason(of: found) {
      throw ResponseError.failed("No story owns `\(found)`: \(reason).", data: ["image": "orphan"])
    }
    if let reason = workspace.index.disabledReason(of: found) {
      throw ResponseError.failed("The test of `\(found)` is switched off: \(reason).", data: ["image": "disabled"])
    }
    throw ResponseError.failed(
      "`\(found)` exists, but its owner is unknown: it fits no test and no convention. "
        + "`snapshots` in the settings adds a convention.", data: ["image": "unknown"])
  }

  /// The owners of the images with this file name whose folders end most like this path's.
  func hits(showingImageLike path: String) -> [Hit] { Self.pictures(images(like: path)).map(\.hit) }

  private func images(like path: String) -> [(workspace: Workspace, path: String)] {
    let folderNames = path.parentFolder.diskKey.pieces("/").reversed()
    let namesakes = folders.flatMap { folder in folder.index.images(named: path.fileName).map { (folder, $0) } }
    let scores = namesakes.map { _, image in
      zip(image.parentFolder.diskKey.pieces("/").reversed(), folderNames).prefix { $0 == $1 }.count
    }
    let best = scores.max()
    return zip(namesakes, scores).filter { $1 == best }.map(\.0)
  }

  private static func picture(in workspace: Workspace, at path: String) -> Picture? {
    guard let story = workspace.index.stories(showing: path).first,
      let snapshot = story.snapshots.first(where: { $0.path == path })
    else { return nil }
    return Picture(hit: Hit(workspace: workspace, story: story), snapshot: snapshot)
  }

  /// One for each story.
  private static func pictures(_ images: [(workspace: Workspace, path: String)]) -> [Picture] {
    var seen = Set<String>()
    return images.compactMap(picture).filter { seen.insert($0.hit.story.id).inserted }
  }

  private func choose(among matches: [Hit], _ problem: String) -> ResponseError {
    let titles = Dictionary(grouping: hits, by: \.story.title)
    let names = matches.prefix(20).map { titles[$0.story.title]?.count == 1 ? $0.story.title : $0.story.id }
    let rest = matches.count > names.count ? "\n  and \(matches.count - names.count) more" : ""
    return .failed(
      "\(problem) Name one of them:" + names.map { "\n  \($0)" }.joined() + rest,
      data: ["candidates": matches.map(\.story.id).json])
  }
}
