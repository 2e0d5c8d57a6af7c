import Basics
import SourceModel
import SwiftScan

/// Finds the files that must be read again when a name becomes a provider protocol, or ceases to be one.
enum ProtocolUsers {
  /// A search for more names than this is slower than lexing every file.
  private static let mostNamesSearched = 16

  /// By reading every file, which lexes none. Nil if there are too many names.
  static func files(mentioning names: Set<String>, in files: FileTable) -> [WorkspacePath]? {
    guard names.count <= mostNamesSearched else { return nil }
    let markers = MarkerSet([(topics: 1, texts: Array(names))])
    let found = files.read(files.paths(of: .swift)) { _, file in markers.topics(in: file.bytes) == 0 ? nil : true }
    return Array(found.keys)
  }

  static func files(inheriting names: Set<String>, by types: TypeTable) -> [WorkspacePath] {
    names.flatMap(types.heirs(of:)).map(\.path).uniqued()
  }

  /// `names`, and the protocols and aliases that refine them in any number of steps.
  static func withRefiners(_ names: Set<String>, by types: TypeTable) -> Set<String> {
    reachable(from: names) { types.heirs(of: $0).filter { !$0.isConcrete }.map(\.name.lastName) }
  }
}
