import Basics
import Platform
import SourceModel
import StoryProtocol
import StoryWorkspace

/// All that the command line takes from the daemon without asking through the protocol.
package enum EmbeddedServer {
  /// The only place that has it. The packages and the VS Code extension read it from here.
  package static let version = "0.1.0"

  /// The nearest folder up that has settings or a repository.
  package static func workspaceRoot(around folder: AbsolutePath) -> AbsolutePath { projectRoot(around: folder) }

  /// Refuses an output folder that a link of the repository's would put elsewhere.
  package static func checkOutputFolder(_ folder: AbsolutePath, root: AbsolutePath) throws {
    guard let link = DiskFolder(root).untrustedLink(onWayTo: folder) else { return }
    throw Failure.usage(
      "\(link) is a symbolic link that leads out of the workspace, and may have come with the repository; "
        + "give `--out` the folder itself")
  }

  /// The name of the module that a file seems to be in, by its path. Nil if that does not tell.
  package static func guessedModule(of path: WorkspacePath) -> String? {
    module(of: path, seenFrom: .root).fileName.nonEmpty
  }

  /// Writes a text file that may lie in no workspace. `plan` runs with no change half made. It gives the text that it
  /// found and the new one, or nil if there is nothing to do.
  package static func write(to path: AbsolutePath, plan: () throws -> (old: String?, new: String)?) throws {
    let name = WorkspacePath(path.fileName)
    let writer = ChangeWriter(in: DiskFolder(path.parentFolder))
    do {
      _ = try writer.undoInterrupted()
      guard let (old, new) = try plan() else { return }
      var change = FileChange(path: name, new: Array(new.utf8))
      if let old {
        change = FileChange(path: name, old: Array(old.utf8))
        change.replace(change.oldText.indices, with: new)
      }
      try writer.write(ChangeSet(texts: [change]))
    } catch let refusal as ChangeRefusal {
      throw Failure.usage("in \(path.parentFolder), \(refusal.message) Fix it, or give `--out` another folder.")
    }
  }

  /// Starts a server in this process. `onProgress` is called while a request is still being answered.
  package static func start(onProgress: @escaping (ProgressNotification) -> Void) -> any Transport {
    let server = InProcessServer()
    server.onNotification = { method, params in
      guard method == ProgressNotification.method, let progress = try? ProgressNotification(params) else { return }
      onProgress(progress)
    }
    return server
  }

  /// Serves on standard input and output until the client leaves, and returns the exit status.
  package static func serve(root: AbsolutePath?, settingsPath: AbsolutePath?, parentProcess: Int?) -> Int32 {
    serveOnStandardStreams(
      ServerDefaults(root: root?.text, settingsPath: settingsPath?.text, parentProcess: parentProcess))
  }
}
