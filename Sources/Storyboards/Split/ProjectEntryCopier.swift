import Basics
import SourceModel

/// Adds a split's new files to a project by copying entries: whatever settings the old files have, the new ones get.
struct ProjectEntryCopier {
  private struct Substitution {
    let old: String
    let new: String
  }

  /// The hex digits in an id that Xcode makes.
  private static let idLength = 24

  private let project: XcodeProject
  /// The files of which the split made a counterpart.
  private let originals: Set<WorkspacePath>
  private let references: [String]
  private let variantGroups: [String]
  /// The ids of all the objects to copy.
  private let copied: [String]
  /// What turns the text of an old entry into that of a new one.
  private let substitutions: [Substitution]

  init(_ project: XcodeProject, originals: Set<WorkspacePath>, oldName: String, newName: String) {
    self.project = project
    self.originals = originals
    references = project.fileReferences(to: originals)
    let parents = references.compactMap(project.parent(of:))
    variantGroups = parents.filter { project.kind(of: $0) == .variantGroup }.uniqued()
    let files = references + variantGroups
    copied = files + project.buildFiles(of: files)
    let ids = copied.map { Substitution(old: $0, new: Self.newID(for: $0, newName: newName)) }
    let fileNames = ["storyboard", "strings", "xcstrings"].map {
      Substitution(old: "\(oldName).\($0)", new: "\(newName).\($0)")
    }
    substitutions = ids + fileNames
  }

  func change() -> FileChange {
    var change = FileChange(path: project.path, old: project.bytes)
    for id in copied {
      copyObject(id, in: &change)
      // A variant group's children are listed in the copy of that group.
      for listing in project.listings(of: id) where !variantGroups.contains(listing.owner) {
        copyItem(listing.item, in: &change)
      }
    }
    // A synchronised folder takes new files by itself, but its exceptions name them one by one.
    for folder in project.synchronisedFolders {
      for exception in folder.exceptions where namesOriginal(exception, in: folder.path) {
        copyItem(exception, in: &change)
      }
    }
    return change
  }

  /// The same on every run, so that the diff shows what `--write` writes.
  private static func newID(for id: String, newName: String) -> String {
    let digits = fingerprint("\(newName) \(id)".utf8) + fingerprint("\(id) \(newName)".utf8)
    return String(digits.uppercased().suffix(idLength))
  }

  private func copyObject(_ id: String, in change: inout FileChange) {
    guard let object = project.objects[id] else { return }
    // A variant group's copy holds only the languages that have something to move.
    var trimmed = FileChange(path: project.path, old: project.bytes)
    for child in project.elements("children", of: id) {
      if let childID = child.text, references.contains(childID) { continue }
      trimmed.remove(lines(of: child))
    }
    let entry = project.bytes.wholeLines(object.offsets)
    change.insert(substituted(trimmed.text(in: entry)), at: entry.upperBound)
  }

  private func copyItem(_ item: PropertyText, in change: inout FileChange) {
    let offsets = lines(of: item)
    let copy = substituted(Array(project.bytes[offsets]))
    let hasSeparator = item.end > item.offsets.upperBound
    change.insert(hasSeparator ? copy : ", " + copy, at: offsets.upperBound)
  }

  private func namesOriginal(_ exception: PropertyText, in folder: WorkspacePath) -> Bool {
    guard let text = exception.text else { return false }
    // Xcode marks a translated file in either of two ways, and starts its path at the folder or at the project.
    let translated = text.withoutPrefix("/Localized/") ?? text.withoutPrefix("/Localized: ")
    return [folder, project.folder].contains { start in
      let path = start.appendingPath(translated ?? text)
      if originals.contains(path) { return true }
      // One entry, without the `.lproj` folder, stands for all of a file's languages.
      return translated != nil && originals.contains { $0.withoutLanguageFolder == path }
    }
  }

  private func substituted(_ bytes: [UInt8]) -> String {
    var text = String(utf8: bytes)
    for substitution in substitutions { text = text.replacingAll(substitution.old, with: substitution.new) }
    return text
  }

  private func lines(of item: PropertyText) -> Range<Int> {
    project.bytes.wholeLines(item.offsets.lowerBound..<item.end)
  }
}
