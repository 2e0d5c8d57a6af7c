import Basics
import SourceModel

/// The facts of every Swift file, with lookups that are kept true file by file.
final class StyleSources {
  /// A site with the file that it is in.
  struct PlacedSite {
    let path: WorkspacePath
    let site: StyleFacts.Site
  }

  let constants = ConstantTable()
  /// The files that take part in styling. Linking visits no other.
  private(set) var participants: [WorkspacePath: StyleFacts] = [:]
  private var files: [WorkspacePath: StyleFacts] = [:]
  private var filesBySite = FilesByKey<ViewName>()

  /// Empty for a file that is not known.
  subscript(path: WorkspacePath) -> StyleFacts { files[path] ?? StyleFacts() }

  func replaceFacts(at path: WorkspacePath, with facts: StyleFacts?) {
    let new = facts ?? StyleFacts()
    filesBySite.replace(Set(self[path].sites.keys), with: Set(new.sites.keys), at: path)
    constants.replaceConstants(at: path, with: new.constants)
    participants[path] = new.takesPart ? new : nil
    files[path] = facts
  }

  /// In the order of their paths.
  func sites(of view: ViewName) -> [PlacedSite] {
    filesBySite[view].flatMap { path in
      self[path].sites[view, default: []].map { PlacedSite(path: path, site: $0) }
    }
  }
}
