import Basics
import Platform

/// Asks git about a checkout. None of these commands runs a program that the repository's settings name.
struct CheckoutReader {
  /// The folder that holds `.git`.
  private let top: AbsolutePath
  private let checkout: Checkout

  /// The nearest folder at or above `root` that has a `.git`. `root` has no symbolic links.
  static func top(around root: AbsolutePath) -> AbsolutePath? {
    let written = System.environment("GIT_CEILING_DIRECTORIES")?.pieces(":") ?? []
    let ceilings = written.compactMap { FileSystem.realPath(AbsolutePath($0)) }
    let candidates = [root] + root.ancestors.prefix { !ceilings.contains($0) }
    return candidates.first { FileSystem.stamp(of: $0.appendingPath(".git"), followingLink: true) != nil }
  }

  /// Nil where there is no git, and for a bare repository, which has no files of its own.
  static func checkout(at top: AbsolutePath, folder: WorkspacePath, offset: WorkspacePath) -> Checkout? {
    let reader = CheckoutReader(top: top, checkout: Checkout(top: top, folder: folder, offset: offset))
    do {
      guard try reader.readRepository() else { return nil }
    } catch {
      // Any other failure comes again, and is reported, if it matters which files are tracked.
      if error.isAbsence { return nil }
    }
    reader.readRulesAboveTheWorkspace()
    return reader.checkout
  }

  private func readRepository() throws(GitFailure) -> Bool {
    let git = Git(in: top)
    checkout.noteSource(top.appendingPath(".git"), isWatched: false)
    // They run side by side, since every start of the program waits for them.
    let folderQuery = try git.start(["rev-parse", "--is-bare-repository", "--git-dir", "--git-common-dir"])
    let settingsQuery = try git.start(["config", "--list", "--null", "--show-origin"])
    try readSubmodules(git)
    let answers = String(utf8: try git.output(of: folderQuery)).lines
    guard answers.first == "false", let own = answers[safe: 1], let common = answers[safe: 2] else { return false }
    let gitFolder = resolve(own)
    let commonFolder = resolve(common)
    checkout.noteSource(commonFolder.appendingPath("config"))
    checkout.noteSource(gitFolder.appendingPath("config.worktree"))
    let settings = settings(in: try git.output(of: settingsQuery))
    checkout.ignoresCase = Self.isOn(settings["core.ignorecase"])
    checkout.isSparse = Self.isOn(settings["core.sparsecheckout"])
    checkout.isLinkedWorktree = gitFolder != commonFolder
    checkout.index = TrackedFiles(
      top: top, indexPath: gitFolder.appendingPath("index"), ignoresCase: checkout.ignoresCase)
    let userRules =
      settings["core.excludesfile"] ?? (System.environment("XDG_CONFIG_HOME") ?? "~/.config") + "/git/ignore"
    addRules(at: resolve(userRules), in: .root)
    addRules(at: commonFolder.appendingPath("info/exclude"), in: .root)
    return true
  }

  /// Each setting is two fields: its file, and its key with a line feed and its value. The last of a key wins.
  private func settings(in output: [UInt8]) -> [String: String] {
    var settings: [String: String] = [:]
    var fields = output.split(separator: 0).map { String(utf8: $0) }[...]
    while let origin = fields.popFirst(), let setting = fields.popFirst() {
      if let file = origin.withoutPrefix("file:") { checkout.noteSource(resolve(file)) }
      let (key, value) = setting.cut(atFirst: "\n") ?? (setting, "true")
      settings[key] = value
    }
    return settings
  }

  private static func isOn(_ value: String?) -> Bool {
    guard let value else { return false }
    return Int(value).map { $0 != 0 } ?? ["true", "yes", "on"].contains(value.lowercased())
  }

  private func readSubmodules(_ git: Git) throws(GitFailure) {
    let file = top.appendingPath(".gitmodules")
    checkout.noteSource(file)
    guard FileSystem.stamp(of: file)?.type == .file else { return }
    let query = try git.start(["config", "--file", file.text, "--null", "--get-regexp", #"^submodule\..*\.path$"#])
    let paths = (query.finish() ?? []).split(separator: 0).compactMap { String(utf8: $0).cut(atFirst: "\n")?.after }
    checkout.submodules = Set(paths.map { WorkspacePath($0).normalizedPath })
  }

  /// A path as git writes it: absolute, from `~/`, or from the top.
  private func resolve(_ text: String) -> AbsolutePath {
    if let inHome = text.withoutPrefix("~/"), let home = System.environment("HOME") {
      return AbsolutePath(home).appendingPath(inHome)
    }
    return (text.hasPrefix("/") ? AbsolutePath(text) : top.appendingPath(text)).normalizedPath
  }

  private func readRulesAboveTheWorkspace() {
    var above = WorkspacePath.root
    for name in checkout.offset.names {
      addRules(at: top.appendingPath(above).appendingPath(".gitignore"), in: above, followingLink: false)
      above = above.appendingPath(name)
      guard checkout.outerRules?.matches(above, name: name, isFolder: true) == true else { continue }
      // Whoever opens an ignored folder wants to see what is in it.
      checkout.outerRules = nil
      checkout.unreadRules = [:]
      checkout.ownsFolder = false
      return
    }
  }

  private func addRules(at path: AbsolutePath, in folder: WorkspacePath, followingLink: Bool = true) {
    checkout.noteSource(path)
    // A repository can name any path, and merely opening a device can have effects.
    guard FileSystem.stamp(of: path, followingLink: followingLink)?.type == .file else { return }
    do {
      let bytes = try FileSystem.read(path, limit: IgnoreRules.fileSizeLimit, followingLink: followingLink).bytes
      checkout.outerRules = IgnoreRules(
        gitignore: bytes, folder: folder, ignoresCase: checkout.ignoresCase, outer: checkout.outerRules)
    } catch {
      if !error.isAbsence { checkout.unreadRules[path] = error }
    }
  }
}
