import Basics

/// Stories joined with their snapshots. It is rebuilt, never patched, and each lookup is made when first needed.
package final class StoryIndex {
  private let list: StoryList
  private let images: [String: [Image]]
  let claims: [Claim]

  package private(set) lazy var folders = SnapshotLinker.summaries(of: claims, in: images)
  /// Some link goes by a line number, so even an edit that only moves code calls for a new index.
  package private(set) lazy var dependsOnLines =
    claims.contains { $0.convention == .emerge }
    || images.values.joined().contains { $0.stem.includes(".swift_line-") }

  private lazy var byID = lookup { [$0.id] }
  private lazy var byComponent = lookup { [$0.component] }
  private lazy var byImage = lookup { $0.snapshots.map(\.path) }
  /// By the names in code that stand for stories: their types and their functions.
  private lazy var byIdentifier = lookup { story in
    let isTyped = [.function, .provider, .manual, .configuration].contains(story.kind)
    return [story.function?.name, isTyped ? story.container : nil].compactMap { $0 }
  }

  package init(_ facts: WorkspaceFacts) {
    list = StoryList(facts)
    let linker = SnapshotLinker(facts, list)
    (claims, images) = (linker.claims(), linker.folders)
    for claim in claims {
      let stale = claim.staleImages
      for link in claim.sortedLinks {
        list.stories[link.story].snapshots.append(
          Snapshot(path: link.image, variant: link.variant, isStale: stale[link.image] != nil))
      }
    }
    for story in list.stories where story.snapshots.contains(where: \.isStale) {
      story.snapshots = story.snapshots.filter { !$0.isStale } + story.snapshots.filter(\.isStale)
    }
  }

  private func lookup(_ keys: (Story) -> [String]) -> [String: [Int]] {
    var table: [String: [Int]] = [:]
    for (index, story) in stories.enumerated() {
      for key in keys(story) { table[key, default: []].append(index) }
    }
    return table
  }

  package var stories: [Story] { list.stories }

  package var componentCount: Int { byComponent.count }

  package var linkedImages: some Collection<String> { byImage.keys }

  package func story(id: String) -> Story? { byID[id].map { stories[$0[0]] } }

  package func stories(in path: String) -> ArraySlice<Story> { list.byPath[path].map { stories[$0] } ?? [] }

  /// What a name in code at `path` stands for. `receiver` is the name before its dot.
  package func stories(named name: String, receiver: String?, near path: String) -> [Story] {
    // A page called `title` says nothing of every variable of that name.
    let isType = name.unicodeScalars.first?.properties.isLowercase == false
    if isType, let component = byComponent[name] { return component.map { stories[$0] } }
    let named = (byIdentifier[name] ?? []).map { stories[$0] }
    let received = named.filter { receiver != nil && $0.owner?.pieces(".").contains(receiver ?? "") == true }
    return received.isEmpty ? closest(named, to: path, pathOf: \.path) : received
  }

  /// What a string or a word in a comment stands for: an id, `Component/Name`, or a story's function.
  package func stories(mentionedAs text: String) -> [Story] {
    if let story = story(id: text) { return [story] }
    let titled = text.ancestors.flatMap { byComponent[$0] ?? [] }.map { stories[$0] }.filter { $0.title == text }
    let (type, function) = text.cut(atLast: ".").map { ($0.before.lastName, $0.after) } ?? ("", text)
    return titled
      + (byIdentifier[function] ?? []).map { stories[$0] }.filter {
        $0.function?.name == function && (type.isEmpty || $0.container == type)
      }
  }

  package func stories(showing image: String) -> [Story] { (byImage[image] ?? []).map { stories[$0] } }

  /// Linked images with this file name. A test's `failed_`, `diff_` or `reference_` copy finds its original.
  package func images(named fileName: String) -> [String] {
    for name in [fileName, Self.originalName(ofCopy: fileName)].compactMap({ $0 }) {
      let found = byImage.keys.filter { $0.hasSuffix(name) && $0.fileName == name }
      if !found.isEmpty { return found.sorted { $0.precedes($1) } }
    }
    return []
  }

  package static func originalName(ofCopy fileName: String) -> String? {
    ["failed_", "diff_", "reference_"].compactMap(fileName.withoutPrefix).first
  }

  /// Why an image has no story, if that is provable.
  package func orphanReason(of image: String) -> String? {
    claims.lazy.flatMap(\.orphans).first { $0.image == image }?.reason
  }
}

extension Story {
  /// Whether each word of `query` occurs in the component, the name or the path, in any case.
  package func matches(_ query: [String]) -> Bool {
    let text = "\(title) \(path)".lowercased()
    return query.allSatisfy { text.includes($0) || text.contains($0) }
  }
}
