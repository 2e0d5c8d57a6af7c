import Basics

/// The files of a workspace. Open documents outrank what is saved.
package protocol WorkspaceFiles: AnyObject {
  var unit: ColumnUnit { get }

  /// Nil for a file that is not indexed.
  func kind(of path: WorkspacePath) -> FileKind?

  func paths(of kind: FileKind) -> [WorkspacePath]

  /// Starts reading files in the background, and returns a function that waits for the results. Those that cannot be
  /// read, or of which `transform` makes nothing, are left out.
  func startReading<Value: Sendable>(
    _ paths: [WorkspacePath], transform: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> () -> [WorkspacePath: Value]
}

extension WorkspaceFiles {
  /// Reads files on all cores, and waits for them.
  package func read<Value: Sendable>(
    _ paths: [WorkspacePath], transform: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> [WorkspacePath: Value] {
    paths.isEmpty ? [:] : startReading(paths, transform: transform)()
  }
}
