import Basics
import Testing

extension Fixture {
  /// Runs a shell script in the root, where `git` knows nothing of this machine's settings. Returns its output.
  @discardableResult
  func shell(_ script: String) throws -> String {
    let preamble = """
      set -e; cd "$1"; unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE XDG_CONFIG_HOME
      export HOME="$1/.home" GIT_CONFIG_NOSYSTEM=1
      git() { command git -c user.name=t -c user.email=t@example.com -c protocol.file.allow=always "$@"; }

      """
    let result = try Child(executable: "/bin/sh", ["-c", preamble + script, "sh", root]).finish()
    try #require(result.status == 0, "\(script): \(result.errors)")
    return result.output
  }

  /// Commits everything, and makes the repository first if there is none.
  func commit() throws {
    try shell("test -d .git || git init -q -b main; git add -A; git commit -q --allow-empty -m Change")
  }

  /// The files that have stories, without `.swift`.
  func storyFiles() throws -> [String] { try stories().map { $0.path.withoutSuffix(".swift") ?? $0.path }.sorted() }
}
