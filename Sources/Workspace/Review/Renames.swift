import Basics
import Platform
import Threads

/// Tells a snapshot that only got another name from one that was removed.
struct Renames {
  let store: ImageStore
  let task: BackgroundTask

  /// All the pairs, with each removed one folded into an added one that has its bytes.
  func joining(_ removed: [ImagePair], to present: [ImagePair]) -> [ImagePair] {
    let added = present.indices.filter { present[$0].before == nil }
    guard !removed.isEmpty, !added.isEmpty else { return present + removed }
    var candidates: [String: [ImagePair]] = [:]
    for (pair, hash) in zip(removed, hashes(of: removed.map(\.before))) {
      if let hash { candidates[hash, default: []].append(pair) }
    }
    var joined = present
    var taken = Set<WorkspacePath>()
    for (index, hash) in zip(added, hashes(of: added.map { present[$0].after })) {
      guard let hash,
        let place = Self.likeliest(in: candidates[hash, default: []].lazy.map(\.path), for: present[index].path)
      else { continue }
      guard let old = candidates[hash]?.remove(at: place) else { continue }
      joined[index].before = old.before
      joined[index].oldPath = old.path
      taken.insert(old.path)
    }
    return joined + removed.filter { !taken.contains($0.path) }
  }

  private func hashes(of files: [StoredFile?]) -> [String?] {
    let queue = WorkQueue { [store, task] (file: StoredFile?) -> String? in
      guard let file, !task.isCancelled else { return nil }
      return try? store.content(of: file).hash
    }
    queue.add(files)
    return queue.finish()
  }

  /// The variants of a story often look alike, so the name that shares the longest start and end is taken.
  static func likeliest(in candidates: some Collection<WorkspacePath>, for path: WorkspacePath) -> Int? {
    // Blank images can be alike by the thousand. Both lists are in the order of their paths, so the match comes early.
    let mostTried = 32
    let likeness = candidates.prefix(mostTried).map { candidate in
      let old = candidate.text.utf8
      return sharedPrefixCount(old, path.text.utf8) + sharedPrefixCount(old.reversed(), path.text.utf8.reversed())
    }
    return likeness.max().flatMap(likeness.firstIndex)
  }
}
