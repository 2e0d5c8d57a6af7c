import Basics
import Platform

/// Git's settings for one checkout: the system's, the user's, the repository's and the worktree's. The last one wins.
struct GitConfig {
  private typealias Variable = GitConfigParser.Variable

  /// Git's own limit.
  private static let deepestInclude = 10
  /// Files that include each other twice would double the work at each level.
  private static let mostIncludes = 100
  private static let mostIncludedBytes = 1 << 20

  private let files: GitFiles
  private var variables: [Variable] = []
  private var includeCount = 0
  private var includedBytes = 0
  private var remoteURLs: [String] = []
  private var asksForRemotes = false

  init(_ files: GitFiles) {
    self.files = files
    readAll()
    guard asksForRemotes else { return }
    // A condition on remotes sees those of later files too.
    remoteURLs = variables.filter { $0.section == "remote" && $0.name == "url" }.compactMap(\.value)
    readAll()
  }

  /// `section` and `name` are in small letters.
  func text(_ section: String, _ name: String) -> String? { variable(section, name)?.value }

  func isOn(_ section: String, _ name: String) -> Bool {
    guard let variable = variable(section, name) else { return false }
    return variable.value.map(Self.isTrue) ?? true
  }

  private func variable(_ section: String, _ name: String) -> Variable? {
    variables.last { $0.section == section && $0.subsection.isEmpty && $0.name == name }
  }

  private static func isTrue(_ value: String) -> Bool {
    if let number = Int(value) { return number != 0 }
    return ["true", "yes", "on"].contains(value.lowercased())
  }

  // MARK: Files

  private mutating func readAll() {
    variables = []
    includeCount = 0
    includedBytes = 0
    for path in systemFiles + userFiles { read(path, depth: 0) }
    read(files.commonFolder.appendingPath("config"), depth: 0)
    if isOn("extensions", "worktreeconfig") { read(files.gitFolder.appendingPath("config.worktree"), depth: 0) }
  }

  private var systemFiles: [AbsolutePath] {
    if let isOff = files.environment("GIT_CONFIG_NOSYSTEM"), Self.isTrue(isOff) { return [] }
    return [AbsolutePath(files.environment("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig")]
  }

  private var userFiles: [AbsolutePath] {
    if let chosen = files.environment("GIT_CONFIG_GLOBAL") { return [AbsolutePath(chosen)] }
    return [files.userFile("config"), files.resolve("~/.gitconfig", from: files.top)].compactMap { $0 }
  }

  private mutating func read(_ path: AbsolutePath, depth: Int) {
    guard let bytes = files.read(path) else { return }
    if depth > 0 { includedBytes += bytes.count }
    for variable in GitConfigParser.variables(in: bytes) {
      variables.append(variable)
      guard depth < Self.deepestInclude, includeCount < Self.mostIncludes, includedBytes < Self.mostIncludedBytes,
        isInclude(variable, in: path), let included = files.resolve(variable.value ?? "", from: path.parentFolder)
      else { continue }
      includeCount += 1
      read(included, depth: depth + 1)
    }
  }

  // MARK: Conditions

  private mutating func isInclude(_ variable: Variable, in file: AbsolutePath) -> Bool {
    guard variable.name == "path" else { return false }
    if variable.section == "include" { return variable.subsection.isEmpty }
    guard variable.section == "includeif", let (kind, pattern) = variable.subsection.cut(atFirst: ":") else {
      return false
    }
    switch kind {
    case "gitdir": return isGitFolder(like: pattern, in: file, ignoresCase: false)
    case "gitdir/i": return isGitFolder(like: pattern, in: file, ignoresCase: true)
    case "onbranch":
      let branch = files.line(in: files.gitFolder.appendingPath("HEAD"))?.withoutPrefix("ref: refs/heads/")
      return branch.map { Self.matches(pattern, $0) } ?? false
    case "hasconfig":
      guard let urlPattern = pattern.withoutPrefix("remote.*.url:") else { return false }
      asksForRemotes = true
      return remoteURLs.contains { Self.matches(urlPattern, $0) }
    default: return false
    }
  }

  private func isGitFolder(like written: String, in file: AbsolutePath, ignoresCase: Bool) -> Bool {
    var pattern = written.hasPrefix("/") ? written : "**/" + written
    if let rest = written.withoutPrefix("./") { pattern = Self.realText(file.parentFolder) + "/" + rest }
    if let rest = written.withoutPrefix("~/"), let home = files.environment("HOME") {
      pattern = Self.realText(AbsolutePath(home)) + "/" + rest
    }
    let folder = Self.realText(files.gitFolder)
    return ignoresCase ? Self.matches(pattern.diskKey, folder.diskKey) : Self.matches(pattern, folder)
  }

  private static func realText(_ path: AbsolutePath) -> String { (FileSystem.realPath(path) ?? path).text }

  /// A pattern that ends in a slash matches all below.
  private static func matches(_ pattern: String, _ text: String) -> Bool {
    let glob = Glob(pattern.hasSuffix("/") ? pattern + "**/*" : pattern)
    // A glob has no empty names, such as the one before a leading slash or the one in `https://`.
    return glob.matches(text.pieces("/").joined(separator: "/"))
  }
}
