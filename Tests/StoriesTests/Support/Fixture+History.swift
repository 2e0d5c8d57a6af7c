import Basics

/// A repository with one commit for each of these sets of files.
func committed(_ files: String...) throws -> Fixture {
  let workspace = try Fixture()
  for step in files {
    try workspace.write(step)
    try workspace.commit()
  }
  return workspace
}

extension Fixture {
  /// What `fix` would do, with file names for paths.
  var plan: [String] {
    command("fix").output.lines.filter { !$0.isEmpty }.map { $0.pieces(" ").map(\.fileName).joined(separator: " ") }
  }
}
