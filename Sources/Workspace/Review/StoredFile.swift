import Basics

/// Where one version of a file can be read.
package enum StoredFile: Equatable, Sendable {
  case disk(AbsolutePath)
  /// `repository` is any folder in the checkout.
  case blob(String, repository: AbsolutePath)

  /// What a client holds on to: a path, or a blob's id with a path after it.
  package var handle: String {
    switch self {
    case .disk(let path): path.text
    case .blob(let id, let repository): id + repository.text
    }
  }

  package init?(handle: String) {
    guard let (id, rest) = handle.cut(atFirst: "/"), id.isEmpty || id.isObjectID else { return nil }
    let path = AbsolutePath("/" + rest)
    self = id.isEmpty ? .disk(path) : .blob(id, repository: path)
  }
}
