import Basics

/// Where `accept` keeps the references that git could not bring back.
package enum Backups {
  static let folder: WorkspacePath = ".stories-replaced"

  /// Each version has a folder of its own, so that no backup replaces another.
  package static func path(for path: WorkspacePath, withFingerprint fingerprint: String) -> WorkspacePath {
    folder.appendingPath(fingerprint).appendingPath(path)
  }
}
