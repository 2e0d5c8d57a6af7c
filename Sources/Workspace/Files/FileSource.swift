import Basics
import Platform

/// Lists and reads the saved files of one workspace. All that is indexed comes through here.
package protocol FileSource: Sendable {
  func entries(of folder: WorkspacePath) throws(SystemError) -> [FileSystem.Entry]

  /// Nil where nothing is. A symbolic link has a stamp of its own.
  func stamp(of path: WorkspacePath) -> Stamp?

  /// Refuses a symbolic link, and a file of more than `limit` bytes.
  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents

  /// Follows a symbolic link, since teams share one settings file between checkouts.
  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8]

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends

  /// What a symbolic link leads to, if that lies outside the workspace.
  func outsideTarget(ofLink path: WorkspacePath) -> FileType?

  /// Where a symbolic link leads, if that lies inside the workspace.
  func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath?

  /// The Git checkout that the root lies in, or that starts at another folder with a `.git`. `earlier` is an answer
  /// for the same folder, which may still hold.
  func checkout(at folder: WorkspacePath, reusing earlier: Checkout?) -> Checkout?
}

extension FileSource {
  package func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath? { nil }

  package func checkout(at folder: WorkspacePath, reusing earlier: Checkout?) -> Checkout? { nil }

  /// Empty for a folder that cannot be listed.
  func readableEntries(of folder: WorkspacePath) -> [FileSystem.Entry] { (try? entries(of: folder)) ?? [] }
}
