import Basics
import SourceModel
import SwiftScan

/// Tells which function stories are called by code that `generate` wrote, and so need not be found at run time.
struct GeneratedCallers {
  /// The top folder of each generated file. The next `generate` will call a story that is added there.
  private var servedFolders: Set<WorkspacePath> = []
  private var calledStories: Set<Story> = []

  init(_ lookups: Lookups) {
    let generated = lookups.sources.filter(\.facts.linkable.isGenerated)
    guard !generated.isEmpty else { return }
    let byType = Dictionary(grouping: lookups.stories.all) { $0.owner?.lastName }
    for file in generated {
      servedFolders.insert(Self.topFolder(of: file.path, in: lookups.facts))
      for type in file.facts.linkable.calledStoryTypes {
        calledStories.formUnion(closest(byType[type] ?? [], to: file.path, pathOf: \.path))
      }
    }
  }

  func call(_ story: Story) -> Bool {
    calledStories.contains(story) || story.path.ancestors.contains(where: servedFolders.contains)
  }

  /// The file's module, as seen from its Xcode project or package.
  private static func topFolder(of path: WorkspacePath, in facts: WorkspaceFacts) -> WorkspacePath {
    let project = path.ancestors.first { folder in
      facts.projectFolders.contains(folder) || facts.sourcePaths.contains(folder.appendingPath("Package.swift"))
    }
    return module(of: path, seenFrom: project ?? .root)
  }
}

extension Outline {
  /// Each `Type` of a `Type.story_name`.
  func typesWithCalledStories() -> Set<String> {
    let dots = tokens.indices.filter { kind($0) == .dot && name($0 + 1)?.hasPrefix("story_") == true }
    return Set(dots.compactMap { name($0 - 1) })
  }
}
