import Basics
import SourceModel
import StoryIndex
import Storyboards
import Styles

extension Analysis: StoryboardSurroundings {
  package var storyboards: [Storyboard] { indexer.caches.storyboards.storyboards(in: files) }

  package var storyboardIndex: StoryboardIndex { indexer.caches.storyboards.index(in: self) }

  package var mentionsStoryboards: Bool { indexer.mentionsStoryboards }

  package var unreadPaths: Set<WorkspacePath> { facts.unreadPaths }

  package var leavesOutSources: Bool { !facts.omissions.sources.isEmpty }
}

extension Analysis: StyleSurroundings {
  /// Nil in a project that does not use StylableSwiftUI.
  package var styleIndex: StyleIndex? { indexer.caches.styles.index(in: self) }

  package var styleRules: StyleRules { indexer.caches.styles.rules(in: files) }

  package var usesStyles: Bool { indexer.usesStyles }

  package var imagePaths: Set<WorkspacePath> { facts.images.paths }
}
