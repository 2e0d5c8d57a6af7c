import Basics
import Platform

/// Finds and reads the small files that Git keeps for one checkout, and remembers each that it looked for.
final class GitFiles {
  typealias Environment = (String) -> String?

  /// The folder that holds `.git`.
  let top: AbsolutePath
  /// Holds the index.
  private(set) var gitFolder: AbsolutePath
  /// Holds what all worktrees share.
  private(set) var commonFolder: AbsolutePath
  let environment: Environment
  private(set) var sought: [AbsolutePath] = []
  /// Why files that are there could not be read.
  private(set) var failures: [AbsolutePath: SystemError] = [:]

  /// Nil if `top` has no `.git`.
  init?(top: AbsolutePath, environment: @escaping Environment) {
    let dotGit = top.appendingPath(".git")
    guard let type = FileSystem.stamp(of: dotGit, followingLink: true)?.type else { return nil }
    self.top = top
    self.environment = environment
    gitFolder = dotGit
    commonFolder = dotGit
    if type != .folder {
      guard let target = line(in: dotGit)?.withoutPrefix("gitdir: ") else { return nil }
      gitFolder = Self.folder(target, from: top)
    }
    commonFolder = gitFolder
    if let target = line(in: gitFolder.appendingPath("commondir")) {
      commonFolder = Self.folder(target, from: gitFolder)
    }
  }

  /// Nil for a file that is absent or cannot be read, which Git passes over too.
  func read(_ path: AbsolutePath, followingLink: Bool = true) -> [UInt8]? {
    sought.append(path)
    // A repository can name any path, and merely opening a device can have effects.
    guard FileSystem.stamp(of: path, followingLink: followingLink)?.type == .file else { return nil }
    do {
      return try FileSystem.read(path, limit: IgnoreRules.fileSizeLimit, followingLink: followingLink).bytes
    } catch {
      if !error.isAbsence { failures[path] = error }
      return nil
    }
  }

  func line(in path: AbsolutePath) -> String? { read(path).map { String(utf8: $0).trimmed } }

  /// A path as Git's settings write it: absolute, from `~/`, or from `base`.
  func resolve(_ text: String, from base: AbsolutePath) -> AbsolutePath? {
    guard !text.isEmpty else { return nil }
    guard let inHome = text.withoutPrefix("~/") else { return Self.path(text, from: base) }
    return environment("HOME").map { AbsolutePath($0).appendingPath(inHome) }
  }

  /// A file in the user's own folder of settings for Git.
  func userFile(_ name: String) -> AbsolutePath? {
    let folder = environment("XDG_CONFIG_HOME") ?? "~/.config"
    return resolve(folder, from: top)?.appendingPath("git/" + name)
  }

  private static func path(_ text: String, from base: AbsolutePath) -> AbsolutePath {
    text.hasPrefix("/") ? AbsolutePath(text) : base.appendingPath(text)
  }

  private static func folder(_ text: String, from base: AbsolutePath) -> AbsolutePath {
    let folder = path(text, from: base)
    return FileSystem.realPath(folder) ?? folder
  }
}
