import Basics

// A partial clone fetches each blob that is read with a round trip of its own, unless it is fetched ahead.
extension Git {
  /// So many ids fit any system's limit on a command line.
  private static let idsPerCommand = 4000

  /// Fetches those of the blobs that a partial clone lacks.
  static func prefetch(_ blobs: [Blob]) throws(GitFailure) {
    for (repository, own) in blobs.grouped(by: \.repository) {
      try Git(in: repository).prefetch(ids: own.map(\.id).uniqued())
    }
  }

  private func prefetch(ids: [String]) throws(GitFailure) {
    guard let remote = try promisorRemote() else { return }
    var missing: [String] = []
    for batch in Self.batches(of: ids) {
      // With these options, git lists the objects that it has and fetches none.
      let listed = try output(of: ["rev-list", "--objects", "--ignore-missing", "--missing=print"] + batch)
      let present = Set(String(utf8: listed).lines.map(\.trimmed))
      missing += batch.filter { !present.contains($0) }
    }
    // Git passes the same when it fetches for itself.
    let fetch = [
      "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags", "--no-write-fetch-head",
      "--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none", "--", remote,
    ]
    for batch in Self.batches(of: missing) {
      do {
        _ = try output(of: fetch + batch)
      } catch {
        let files = counted(missing.count, "file")
        throw GitFailure("This partial clone lacks \(files), and could not fetch from `\(remote)`. \(error.message)")
      }
    }
  }

  func promisorRemote() throws(GitFailure) -> String? {
    let setting = try line(of: ["config", "--name-only", "--get-regexp", #"^remote\..*\.promisor$"#, "^true$"])
    return setting?.withoutPrefix("remote.")?.withoutSuffix(".promisor")
  }

  static func batches(of ids: [String]) -> [[String]] {
    stride(from: 0, to: ids.count, by: idsPerCommand).map { Array(ids[$0...].prefix(idsPerCommand)) }
  }
}
