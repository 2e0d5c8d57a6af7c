import Basics

/// The files of a workspace, as a feature sees them. Open documents outrank what is saved.
package protocol WorkspaceFiles: AnyObject {
  var unit: ColumnUnit { get }

  func contains(_ path: WorkspacePath) -> Bool

  func paths(of kind: FileKind) -> [WorkspacePath]

  /// Has the other cores read files, and returns what joins in and gives the results. Those that cannot be read, or of
  /// which `transform` makes nothing, are left out.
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
