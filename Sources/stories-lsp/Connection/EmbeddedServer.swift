import Basics
import SourceModel
import StoryDaemon
import StoryProtocol
import StoryWorkspace

/// All that the command line takes from the daemon without asking through the protocol.
enum EmbeddedServer {
  static var version: String { serverVersion }

  /// The name of a catalog's manifest. The server does not index a folder that holds one.
  static var catalogManifestName: String { catalogMarker }

  /// The nearest folder up that has settings or a repository.
  static func workspaceRoot(around folder: AbsolutePath) -> AbsolutePath { projectRoot(around: folder) }

  /// Refuses an output folder that a link of the repository's would put elsewhere.
  static func checkOutputFolder(_ folder: AbsolutePath, root: AbsolutePath) throws {
    guard let link = DiskFolder(root).untrustedLink(onWayTo: folder) else { return }
    throw Failure.usage(
      "\(link) is a symbolic link that leads out of the workspace, and may have come with the repository; "
        + "give `--out` the folder itself")
  }

  /// Changes files in a folder that may lie in no workspace. `plan` sees them with no change half made.
  static func write(in folder: AbsolutePath, plan: () throws -> ChangeSet) throws {
    let writer = ChangeWriter(in: DiskFolder(folder))
    _ = try writer.undoInterrupted()
    let changes = try plan()
    if !changes.isEmpty { try writer.write(changes) }
  }

  /// Starts a server in this process. `onProgress` is called while a request is still being answered.
  static func start(onProgress: @escaping (ProgressNotification) -> Void) -> any Transport {
    let server = InProcessServer()
    server.onNotification = { method, params in
      guard method == ProgressNotification.method, let progress = try? ProgressNotification(params) else { return }
      onProgress(progress)
    }
    return server
  }

  /// Serves on standard input and output until the client leaves, and returns the exit status.
  static func serve(root: AbsolutePath?, settingsPath: AbsolutePath?, parentProcess: Int?) -> Int32 {
    serveOnStandardStreams(
      ServerDefaults(root: root?.text, settingsPath: settingsPath?.text, parentProcess: parentProcess))
  }
}
