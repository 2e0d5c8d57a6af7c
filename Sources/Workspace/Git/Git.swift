import Basics
import Platform

/// Why git could not answer. The message says the way out.
package struct GitFailure: Error {
  package let message: String
  /// There is no git, or no repository, so there is no history to miss.
  package let isAbsence: Bool

  init(_ message: String, isAbsence: Bool = false) {
    self.message = message
    self.isAbsence = isAbsence
  }
}

/// The user's own `git`, run in a workspace's folder. No command changes a file, a ref or the index.
package struct Git: Sendable {
  private static let environment: [String: String?] = [
    // A hook sets these for the top of the checkout, but the workspace's folder decides here.
    "GIT_DIR": nil, "GIT_WORK_TREE": nil, "GIT_INDEX_FILE": nil, "GIT_PREFIX": nil,
    // Nobody could answer a prompt, and some messages are told by their English words.
    "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1",
  ]
  private static let remarkPrefixes = ["warning:", "hint:"]

  package let root: AbsolutePath

  package init(in root: AbsolutePath) { self.root = root }

  /// Without `mayFetch`, a partial clone asks no remote for what it lacks. That could run a program of its choice.
  func start(_ arguments: [String], mayFetch: Bool = true) throws(GitFailure) -> ChildProcess {
    var environment = Self.environment
    if !mayFetch { environment.merge(["GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""]) { _, new in new } }
    // A file monitor is a program that a repository's own configuration names. The other setting could hide a
    // submodule's new files.
    let options = ["-C", root.text, "-c", "core.fsmonitor=false", "-c", "status.showUntrackedFiles=normal"]
    do {
      return try ChildProcess("git", options + arguments, environment: environment)
    } catch {
      guard error.isAbsence else { throw GitFailure("git could not be started: \(error).") }
      let advice = "Install it; on a Mac, `xcode-select --install` does."
      throw GitFailure("git could not be started: it is not on the PATH. \(advice)", isAbsence: true)
    }
  }

  func output(of arguments: [String]) throws(GitFailure) -> [UInt8] { try output(of: start(arguments)) }

  func output(of child: ChildProcess) throws(GitFailure) -> [UInt8] {
    if let output = child.finish() { return output }
    throw failure(of: child)
  }

  /// The answer of a command that fails without a word where there is none.
  func line(of arguments: [String]) throws(GitFailure) -> String? {
    let child = try start(arguments)
    if let output = child.finish() { return String(utf8: output).lines.first?.nonEmpty }
    // Any other text is a failure, whoever wrote it: on a Mac, `git` is a stub that may complain about Xcode.
    let complaints = child.errors.pieces("\n").filter { !Self.remarkPrefixes.contains(where: $0.hasPrefix) }
    guard child.hasExited, complaints.isEmpty else { throw failure(of: child) }
    return nil
  }

  /// The fields of a command that ends each with a zero byte.
  func fields(of arguments: [String]) throws(GitFailure) -> [String] {
    try output(of: arguments).split(separator: 0).map { String(utf8: $0) }
  }

  func failure(of child: ChildProcess) -> GitFailure {
    guard child.errors.includes("not a git repository") else {
      return GitFailure("git failed in \(root): \(child.errors.trimmed.nonEmpty ?? "it gave no reason")")
    }
    let advice = "Run this in a checkout, or name one with `--root`."
    return GitFailure("\(root) is in no git repository. \(advice)", isAbsence: true)
  }

  /// Nil if it is not checked out. In an empty folder, git would answer for the repository around it.
  func submodule(at path: WorkspacePath) -> Git? {
    let top = root.appendingPath(path)
    let isCheckedOut =
      FileSystem.stamp(of: top)?.type == .folder && FileSystem.stamp(of: top.appendingPath(".git")) != nil
    return isCheckedOut ? Git(in: top) : nil
  }
}

extension String {
  /// The whole name of a git object, by SHA-1 or SHA-256.
  var isObjectID: Bool { [40, 64].contains(utf8.count) && allSatisfy { $0.isASCII && $0.isHexDigit } }
}
