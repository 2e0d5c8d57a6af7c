import Basics
import Platform

/// Why git could not answer. The message says the way out.
package struct GitFailure: Error {
  package let message: String

  init(_ message: String) { self.message = message }
}

/// The user's own `git`, run in a workspace's folder. Only commands that change nothing are given to it.
package struct Git: Sendable {
  private static let environment: [String: String?] = [
    // A hook sets these for the top of the checkout, but the workspace's folder decides here.
    "GIT_DIR": nil, "GIT_WORK_TREE": nil, "GIT_INDEX_FILE": nil, "GIT_PREFIX": nil,
    // Nobody could answer a prompt, and some messages are told by their English words.
    "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
  ]

  package let root: AbsolutePath

  package init(in root: AbsolutePath) { self.root = root }

  func start(_ arguments: [String]) throws(GitFailure) -> ChildProcess {
    // A file monitor is a program that a repository's own configuration names.
    let options = ["-C", root.text, "-c", "core.fsmonitor=false"]
    do {
      return try ChildProcess("git", options + arguments, environment: Self.environment)
    } catch {
      let cause = error.isAbsence ? "it is not on the PATH" : error.description
      throw GitFailure("git could not be started: \(cause). Install it; on a Mac, `xcode-select --install` does.")
    }
  }

  func output(of arguments: [String]) throws(GitFailure) -> [UInt8] {
    let child = try start(arguments)
    if let output = child.finish() { return output }
    throw failure(of: child)
  }

  /// The answer of a command that fails without a word where there is none.
  func line(of arguments: [String]) throws(GitFailure) -> String? {
    let child = try start(arguments)
    if let output = child.finish() { return String(utf8: output).lines.first?.nonEmpty }
    guard child.errors.includes("fatal:") else { return nil }
    throw failure(of: child)
  }

  /// The fields of a command that ends each with a zero byte.
  func fields(of arguments: [String]) throws(GitFailure) -> [String] {
    try output(of: arguments).split(separator: 0).map { String(utf8: $0) }
  }

  func failure(of child: ChildProcess) -> GitFailure {
    guard child.errors.includes("not a git repository") else {
      return GitFailure("git failed in \(root): \(child.errors.trimmed.nonEmpty ?? "it gave no reason")")
    }
    return GitFailure("\(root) is in no git repository. Run this in a checkout, or name one with `--root`.")
  }
}

extension String {
  /// The whole name of a git object, by SHA-1 or SHA-256.
  var isObjectID: Bool { [40, 64].contains(utf8.count) && allSatisfy { $0.isASCII && $0.isHexDigit } }
}
