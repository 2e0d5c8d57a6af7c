import Basics
import Incremental
import SourceModel
import SwiftScan

/// Finds the function stories that NativeBook cannot call, and that no code from `generate` calls either.
struct UnreachableStories {
  private let lookups: Lookups
  private let byReflectedType: Lookup<String, SourceFile>
  /// Generated files by their top folders. The next `generate` will call a story that is added there.
  private let generatedByFolder: Lookup<WorkspacePath, SourceFile>
  private let generatedByCalledType: Lookup<String, SourceFile>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    byReflectedType = lookups.sources.lookup { $0.linkable.reflectedTypes.map(\.name) }
    let generated = lookups.sources.filter { $0.linkable.isGenerated }
    generatedByFolder = generated.lookup { [environment = lookups.environment] in
      [Self.topFolder(of: $0.path, in: environment)]
    }
    generatedByCalledType = generated.lookup { Array($0.linkable.calledStoryTypes) }
  }

  /// Nil for a story that can be reached.
  func reasonToSkip(_ story: Story) -> String? {
    guard let function = story.function, function.prefix == "story_", let owner = story.owner,
      let type = byReflectedType[owner].first?.linkable.reflectedTypes.first(where: { $0.name == owner }),
      let reason = Self.reasonToSkip(function, in: type)
    else { return nil }
    return isCalledByGeneratedCode(story, ofType: owner.lastName) ? nil : reason
  }

  private static func reasonToSkip(_ function: StoryFunction, in type: ReflectedType) -> String? {
    if !function.isStatic { return "NativeBook finds only type methods; add `static` to `\(function.name)`" }
    if !function.isVisibleToObjectiveC, !type.exposesAllMembers {
      return "NativeBook finds only methods that Objective-C can see; add `@objc` to `\(function.name)`"
    }
    return function.hasParameters ? "NativeBook calls it without arguments; remove the parameters" : nil
  }

  private func isCalledByGeneratedCode(_ story: Story, ofType type: String) -> Bool {
    if story.path.ancestors.contains(where: generatedByFolder.contains) { return true }
    return generatedByCalledType[type].contains { lookups.storiesByType.nearest(type, to: $0.path).contains(story) }
  }

  /// The file's module, as seen from its Xcode project or package.
  private static func topFolder(of path: WorkspacePath, in environment: Environment) -> WorkspacePath {
    let project = path.ancestors.first { folder in
      environment.projectFolders.contains(folder) || environment.packageFolders.contains(folder)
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
