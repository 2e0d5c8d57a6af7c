import Basics

/// Stories joined with their snapshots. It is rebuilt, never patched.
package struct StoryIndex {
  private var list: StoryList
  let claims: [Claim]
  package let folders: [SnapshotFolder]
  /// Some link goes by a line number, so even an edit that only moves code calls for a new index.
  package let dependsOnLines: Bool
  private var byID: [String: Int] = [:]
  private var byComponent: [String: [Int]] = [:]
  /// By the names in code that stand for stories: their types and their functions.
  private var byIdentifier: [String: [Int]] = [:]
  private var byImage: [String: [Int]] = [:]

  package init(_ facts: WorkspaceFacts) {
    list = StoryList(facts)
    let linker = SnapshotLinker(facts, list)
    claims = linker.claims()
    folders = linker.summaries(of: claims)
    dependsOnLines = !facts.sidecars.isEmpty || facts.images.contains { $0.includes(".swift_line-") }
    var snapshots: [Int: [Snapshot]] = [:]
    for claim in claims {
      let stale = claim.staleImages
      for link in claim.sortedLinks {
        snapshots[link.story, default: []].append(
          Snapshot(path: link.image, variant: link.variant, isStale: stale[link.image] != nil))
        byImage[link.image, default: []].append(link.story)
      }
    }
    for (story, images) in snapshots {
      list.attach(images.filter { !$0.isStale } + images.filter(\.isStale), to: story)
    }
    for (index, story) in list.stories.enumerated() {
      byID[story.id] = index
      byComponent[story.component, default: []].append(index)
      if let function = story.function { byIdentifier[function.name, default: []].append(index) }
      if [.function, .provider, .manual, .configuration].contains(story.kind), let type = story.container {
        byIdentifier[type, default: []].append(index)
      }
    }
  }

  package var stories: [Story] { list.stories }

  package var componentCount: Int { byComponent.count }

  package var linkedImages: some Collection<String> { byImage.keys }

  package func story(id: String) -> Story? { byID[id].map { stories[$0] } }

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
    for name in [fileName, Self.originalName(ofCopy: fileName)].compactMap(\.self) {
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
    guard !query.isEmpty else { return true }
    let text = "\(title) \(path)".lowercased()
    return query.allSatisfy { text.includes($0) || text.contains($0) }
  }
}
