import Basics
import SourceModel

extension Split {
  /// Puts each new file in every group and target that has the file that it came from.
  mutating func joinProjects(among paths: [WorkspacePath], read: Reader) throws -> [FileChange] {
    let originals = Set(changes.compactMap(\.model))
    var edits: [FileChange] = []
    var isInSomeProject = false
    for path in paths.filter({ $0.fileExtension == "pbxproj" }).sorted(by: <) {
      guard let project = XcodeProject(path: path, bytes: try read(path)) else {
        throw SplitRefusal("\(path) cannot be read, so the new file could not join its targets; fix it first.")
      }
      if project.includesAny(of: originals) { isInSomeProject = true }
      let change = ProjectEntryCopier(project, originals: originals, oldName: old.name, newName: name).change()
      if !change.isEmpty { edits.append(change) }
    }
    if !isInSomeProject {
      notes.append(
        "No Xcode project lists \(old.path.fileName). "
          + "Add \(newPath) wherever that file is listed, or it fails at run time.")
    }
    return edits
  }
}
