import Basics
import SourceModel
import StoryIndex
import Storyboards
import Styles
import Uses

// MARK: Types and views

extension Analysis {
  package var types: TypeTable { database.types }

  package var viewIndex: ViewIndex { database.views }

  package var useGraph: UseGraph { database.uses.graph }

  package var viewDirectory: ViewDirectory { database.viewDirectory }

  package var usages: Usages { viewDirectory.usages }

  /// Nil where no story has a picture, which saves building the graph.
  package var appearances: Appearances? {
    index.stories.contains { !$0.snapshots.isEmpty } ? Appearances(in: useGraph, index: index) : nil
  }
}

// MARK: Storyboards

extension Analysis: UnindexedFiles {
  package var storyboards: [Storyboard] { database.storyboards.storyboards }

  package var storyboardIndex: StoryboardIndex { database.storyboards.index(isMentioned: indexer.mentionsStoryboards) }
}

// MARK: Styles

extension Analysis {
  /// Nil in a project that does not use StylableSwiftUI.
  package var styleIndex: StyleIndex? { indexer.usesStyles ? database.styles.index : nil }

  package var styleRules: StyleRules { database.styles.rules }
}
