import Basics
import Platform
import StoryIndex

/// Links the commits that wrote some images, until each image has a witness or no commit is left.
struct WitnessFinder {
  typealias Reaches = [WorkspacePath: WitnessSearch.Reach]

  private struct Write {
    let commit: String
    var images: [WorkspacePath]
  }

  /// Each is indexed, so this bounds the time. The commits that wrote the most images come first.
  private static let mostCommits = 48
  /// Dead images move with the folders around them. Each such move costs another log.
  private static let mostMoves = 3

  private let revisions: Revisions
  private let head: Revision
  private let task: BackgroundTask?
  /// A partial clone would have to download each older revision.
  private let isPartial: Bool
  private let blobs = Blobs()
  private var analysis: Analysis?
  private var commitsLeft = mostCommits

  init(in revisions: Revisions, at head: Revision, task: BackgroundTask?) throws(GitFailure) {
    self.revisions = revisions
    self.head = head
    self.task = task
    isPartial = try revisions.git.promisorRemote() != nil
  }

  private var git: Git { revisions.git }

  mutating func witnesses(of images: Reaches, afterMoves moves: Int = 0) throws -> [WorkspacePath: Witness] {
    guard !isPartial else { return try link([Write(commit: head.id, images: Array(images.keys))]) }
    let (writes, additions) = try writes(of: images)
    var witnesses = try link(writes)
    guard moves < Self.mostMoves, commitsLeft > 0 else { return witnesses }
    let sources = try earlierPaths(of: additions.filter { witnesses[$0.path] == nil })
    guard !sources.isEmpty else { return witnesses }
    let earlier = Dictionary(sources.map { ($1, images[$0] ?? .lastWrite) }) { first, _ in first }
    let found = try self.witnesses(of: earlier, afterMoves: moves + 1)
    for (image, source) in sources { witnesses[image] = found[source] }
    return witnesses
  }

  /// The commits that wrote these images since each was last added, the newest first, and the additions among them.
  private func writes(of images: Reaches) throws(GitFailure) -> (writes: [Write], additions: [LoggedChange]) {
    // All that the repository knows of a submodule's images is when it took another commit of it.
    var bySubmodule: [WorkspacePath: [WorkspacePath]] = [:]
    let places = Array(images.keys).grouped(by: \.parentFolder).map { folder, own in
      let folders = ([folder] + folder.ancestors).filter { !$0.isRoot }
      guard let top = folders.last(where: { git.submodule(at: $0) != nil }) else { return folder }
      bySubmodule[top, default: []] += own
      return top
    }
    var pending = images
    var writes: [Write] = []
    var additions: [LoggedChange] = []
    for change in try git.log(of: places.uniqued()) {
      let touched = bySubmodule[change.path] ?? (change.after == nil ? [] : [change.path])
      let written = touched.filter { pending[$0] != nil }
      guard !written.isEmpty else { continue }
      if writes.last?.commit != change.commit { writes.append(Write(commit: change.commit, images: [])) }
      writes[writes.count - 1].images += written
      let isAdded = change.before == nil && change.after != nil
      if isAdded { additions.append(change) }
      for image in written where isAdded || pending[image] == .lastWrite { pending[image] = nil }
    }
    return (writes, additions)
  }

  /// Where the commit that added an image removed the same bytes under the same name and folder's name.
  private func earlierPaths(of additions: [LoggedChange]) throws(GitFailure) -> [WorkspacePath: WorkspacePath] {
    func key(_ path: WorkspacePath, _ blob: Blob?) -> [String?] {
      [blob?.id, path.fileName, path.parentFolder.fileName.lastName]
    }

    var sources: [WorkspacePath: WorkspacePath] = [:]
    let byCommit = additions.grouped(by: \.commit).sorted { ($1.value.count, $1.key) < ($0.value.count, $0.key) }
    for (_, own) in byCommit.prefix(commitsLeft) {
      guard let range = own[0].range else { continue }
      let removed = try git.changes(in: range).files.filter { $0.after == nil }.grouped { key($0.path, $0.before) }
      for added in own { sources[added.path] = removed[key(added.path, added.after)]?.only?.path }
    }
    return sources
  }

  /// An image's witness is its newest write at which it was live, since a name or a number may have had other owners.
  private mutating func link(_ writes: [Write]) throws -> [WorkspacePath: Witness] {
    // For each image, the places in `writes` that may still vouch for it.
    var queues: [WorkspacePath: ArraySlice<Int>] = [:]
    for (place, write) in writes.enumerated() {
      for image in write.images { queues[image, default: []].append(place) }
    }
    var linked: [Int: [WorkspacePath: Witness]] = [:]
    var witnesses: [WorkspacePath: Witness] = [:]
    while commitsLeft > 0 {
      let waiting = queues.values.compactMap(\.first).occurrences
      guard let place = waiting.max(by: { ($0.value, $1.key) < ($1.value, $0.key) })?.key else { break }
      try task?.stopIfCancelled()
      commitsLeft -= 1
      let open = writes[place].images.filter { queues[$0] != nil }
      linked[place] = try link(Write(commit: writes[place].commit, images: open))
      for (image, queue) in queues {
        let rest = queue.drop { linked[$0].map { $0[image] == nil } == true }
        witnesses[image] = rest.first.flatMap { linked[$0]?[image] }
        queues[image] = witnesses[image] == nil && !rest.isEmpty ? rest : nil
      }
    }
    return witnesses
  }

  private mutating func link(_ write: Write) throws(GitFailure) -> [WorkspacePath: Witness] {
    let files = try RevisionFiles(
      Revision(id: write.commit, name: write.commit), git: git, blobs: blobs, withAssets: false)
    let then = try revisions.storyAnalysis(of: files, reusing: analysis, mayFetch: isPartial)
    analysis = then
    var versions: [WorkspacePath: SourceVersion] = [:]
    var witnesses: [WorkspacePath: Witness] = [:]
    for image in write.images {
      witnesses[image] = then.index.witness(of: image) { path in
        if versions[path] == nil, let bytes = then.document(at: path)?.bytes {
          versions[path] = SourceVersion(bytes, at: path, extractor: then.indexer.extractor)
        }
        return versions[path]
      }
    }
    return witnesses
  }
}
