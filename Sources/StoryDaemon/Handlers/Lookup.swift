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
    let (all, folded) = (hits, name.lowercased())
    let readings: [(Story) -> Bool] = [
      { $0.title == name }, { $0.name == name || $0.function?.name == name },
      { $0.title.lowercased() == folded || $0.name.lowercased() == folded }, { $0.component.lowercased() == folded },
    ]
    let matches = readings.lazy.map { reading in all.filter { reading($0.story) } }.first { !$0.isEmpty } ?? []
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

  /// `image` is a URI, a path, or a file name alone.
  func story(showing image: String) throws -> Hit {
    let path = URI.path(of: image) ?? image.normalizedPath
    var known: (workspace: Workspace, path: String)?
    for folder in folders {
      guard let relative = path.hasPrefix("/") ? folder.path(ofAbsolute: path) : path,
        folder.facts.images.paths.contains(relative)
      else { continue }
      if let story = folder.index.stories(showing: relative).first { return Hit(workspace: folder, story: story) }
      known = (folder, relative)
    }
    if let reason = known.flatMap({ $0.workspace.index.orphanReason(of: $0.path) }) {
      throw ResponseError.failed("No story owns `\(image)`: \(reason).")
    }
    // A test's copy of an image lies anywhere. Any other image that is indexed is not its namesake.
    let isCopy = StoryIndex.originalName(ofCopy: path.fileName) != nil
    let matches = known == nil || isCopy ? hits(showingImageLike: path) : []
    if let only = matches.only { return only }
    guard matches.isEmpty else { throw choose(among: matches, "\(matches.count) stories have an image of that name.") }
    let cause =
      known == nil ? "no snapshot has that name" : "it fits no convention; `snapshots` in the settings adds one"
    throw ResponseError.failed("No story is linked to `\(image)`: \(cause).")
  }

  /// The owners of the images with this file name whose folders end most like this path's.
  func hits(showingImageLike path: String) -> [Hit] {
    let folderNames = path.parentFolder.pieces("/").reversed()
    let scored = folders.flatMap { folder in
      folder.index.images(named: path.fileName).compactMap { image -> (score: Int, hit: Hit)? in
        let score = zip(image.parentFolder.pieces("/").reversed(), folderNames).prefix { $0 == $1 }.count
        return folder.index.stories(showing: image).first.map { (score, Hit(workspace: folder, story: $0)) }
      }
    }
    let best = scored.map(\.score).max()
    var seen = Set<String>()
    return scored.filter { $0.score == best && seen.insert($0.hit.story.id).inserted }.map(\.hit)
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
