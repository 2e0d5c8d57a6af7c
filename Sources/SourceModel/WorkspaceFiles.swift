import Basics

/// The files of a workspace, as a feature sees them. Open documents outrank what is saved.
package protocol WorkspaceFiles: AnyObject {
  var unit: ColumnUnit { get }

  func contains(_ path: WorkspacePath) -> Bool

  func paths(of kind: FileKind) -> [WorkspacePath]

  /// Reads files on all cores. Those that cannot be read, or of which `transform` makes nothing, are left out.
  func read<Value: Sendable>(
    _ paths: [WorkspacePath], transform: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> [WorkspacePath: Value]
}
