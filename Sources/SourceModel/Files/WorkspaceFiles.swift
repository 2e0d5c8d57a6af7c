import Basics

/// The files of a workspace. Open documents outrank what is saved.
package protocol WorkspaceFiles: AnyObject {
  var unit: ColumnUnit { get }

  /// Nil for a file that is not indexed.
  func kind(of path: WorkspacePath) -> FileKind?

  func paths(of kind: FileKind) -> [WorkspacePath]

  /// Reads files on all cores. Those that cannot be read, or of which `transform` makes nothing, are left out.
  func read<Value: Sendable>(
    _ paths: [WorkspacePath], transform: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> [WorkspacePath: Value]
}
