import Basics

/// Where one version of a file can be read.
package enum StoredFile: Equatable, Sendable {
  case disk(AbsolutePath)
  case blob(Blob)

  package var blob: Blob? {
    guard case .blob(let blob) = self else { return nil }
    return blob
  }

  /// What a client holds on to: a path, or a blob's id with a path after it.
  package var handle: String {
    switch self {
    case .disk(let path): path.text
    case .blob(let blob): blob.id + blob.repository.text
    }
  }

  package init?(handle: String) {
    guard let (id, rest) = handle.cut(atFirst: "/"), id.isEmpty || id.isObjectID else { return nil }
    let path = AbsolutePath("/" + rest)
    self = id.isEmpty ? .disk(path) : .blob(Blob(id: id, repository: path))
  }
}
