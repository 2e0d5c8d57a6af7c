import Basics
import Incremental
import SourceModel

/// The Swift of a workspace as styles see it.
final class StyleSources {
  /// A site with the file that it is in.
  struct PlacedSite {
    let path: WorkspacePath
    let site: StyleFacts.Site
  }

  /// The types to which an implicit member such as `.title` may belong.
  private static let identifierTypes = [
    "StylistIdentifier", "ThemedStylistIdentifier", "StylistIdentifier.Path", "String",
  ]

  let constants: Constants
  /// The files that take part in styling. Linking visits no other.
  let participants: Table<FileFacts<StyleFacts>>
  private let filesBySite: Lookup<ViewName, FileFacts<StyleFacts>>

  init(_ tables: FileTables, functionPrefixes: [String]) {
    let files = tables.facts(of: tables[.swift]) { _, file in
      file.outline.map { StyleFacts($0, lines: file.lines, functionPrefixes: functionPrefixes) }
    }
    let declared = files.project { $0.value.constants.isEmpty ? nil : $0.value.constants }
    constants = Constants(declared, implicitOwners: Self.identifierTypes)
    participants = files.filter { $0.value.takesPart }
    filesBySite = files.lookup { Array($0.value.sites.keys) }
  }

  /// In the order of their paths.
  func sites(of view: ViewName) -> [PlacedSite] {
    filesBySite[view].flatMap { file in
      file.value.sites[view, default: []].map { PlacedSite(path: file.path, site: $0) }
    }
  }
}
