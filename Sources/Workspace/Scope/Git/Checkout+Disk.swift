import Basics
import Platform

// Git's files are read directly. A `git` process would run the programs that an untrusted repository's settings name.
extension Checkout {
  /// The checkout that a workspace lies in. `root` has no symbolic links.
  static func around(root: AbsolutePath, environment: @escaping GitFiles.Environment) -> Checkout? {
    let written = environment("GIT_CEILING_DIRECTORIES")?.pieces(":") ?? []
    let ceilings = written.compactMap { FileSystem.realPath(AbsolutePath($0)) }
    for top in [root] + root.ancestors.prefix(while: { !ceilings.contains($0) }) {
      guard let files = GitFiles(top: top, environment: environment) else { continue }
      return read(files, folder: .root, offset: root.relative(to: top) ?? .root)
    }
    return nil
  }

  /// Nil for a bare repository, which has no files of its own.
  static func read(_ files: GitFiles, folder: WorkspacePath, offset: WorkspacePath = .root) -> Checkout? {
    let config = GitConfig(files)
    let isLinkedWorktree = files.gitFolder != files.commonFolder
    if config.isOn("core", "bare"), !isLinkedWorktree { return nil }
    let ignoresCase = config.isOn("core", "ignorecase")
    let usesSHA256 = config.text("extensions", "objectformat") == "sha256"
    let index = GitIndexFile(in: files.gitFolder, usesSHA256: usesSHA256, ignoresCase: ignoresCase)
    let checkout = Checkout(folder: folder, offset: offset, index: index)
    checkout.ignoresCase = ignoresCase
    checkout.isLinkedWorktree = isLinkedWorktree
    checkout.isSparse = config.isOn("core", "sparsecheckout")
    checkout.readSubmodules(files)
    checkout.readExcludes(files, config)
    checkout.readRulesAboveTheWorkspace(files)
    checkout.sources = files.sought.uniqued()
    return checkout
  }

  private func readSubmodules(_ files: GitFiles) {
    let bytes = files.read(files.top.appendingPath(".gitmodules"), followingLink: false) ?? []
    let paths = GitConfigParser.variables(in: bytes).filter { $0.section == "submodule" && $0.name == "path" }
    submodules = Set(paths.compactMap(\.value).map { WorkspacePath($0).normalizedPath })
  }

  private func readExcludes(_ files: GitFiles, _ config: GitConfig) {
    var userRules = files.userFile("ignore")
    if let chosen = config.text("core", "excludesfile") { userRules = files.resolve(chosen, from: files.top) }
    if let userRules { addRules(at: userRules, in: .root, files) }
    addRules(at: files.commonFolder.appendingPath("info/exclude"), in: .root, files)
  }

  private func readRulesAboveTheWorkspace(_ files: GitFiles) {
    var above = WorkspacePath.root
    for name in offset.names {
      addRules(at: files.top.appendingPath(above).appendingPath(".gitignore"), in: above, files, followingLink: false)
      above = above.appendingPath(name)
      guard outerRules?.matches(above, name: name, isFolder: true) == true else { continue }
      // Whoever opens an ignored folder wants to see what is in it.
      outerRules = nil
      unreadRules = [:]
      ownsFolder = false
      return
    }
  }

  private func addRules(at path: AbsolutePath, in folder: WorkspacePath, _ files: GitFiles, followingLink: Bool = true)
  {
    guard let bytes = files.read(path, followingLink: followingLink) else {
      unreadRules[path] = files.failures[path]
      return
    }
    outerRules = IgnoreRules(gitignore: bytes, folder: folder, ignoresCase: ignoresCase, outer: outerRules)
  }
}
