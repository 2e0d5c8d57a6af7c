import Basics

// Answers and fixtures spell their paths as strings.
extension String {
  var fileName: String { WorkspacePath(self).fileName }

  var stem: String { WorkspacePath(self).stem }

  var parentFolder: String { WorkspacePath(self).parentFolder.text }
}
