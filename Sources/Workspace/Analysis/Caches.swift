import Basics
import SourceModel
import StoryIndex
import Storyboards
import Styles

/// All that is derived only when an answer needs it. A new feature adds itself here, and to `invalidate`.
final class Caches {
  let types = TypeCache()
  let views: ViewFeature
  let storyboards = StoryboardFeature()
  private(set) var styles = StyleFeature(Settings())
  let imageHeaders = ImageHeaderCache()
  let skippedTests = SkippedTestCache()

  init() { views = ViewFeature(types: types) }

  func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    types.invalidate(path, kind)
    views.invalidate(path, kind)
    storyboards.invalidate(path, kind)
    styles.invalidate(path, kind)
    imageHeaders.invalidate(path, kind)
    skippedTests.invalidate(path, kind)
  }

  func settingsDidChange(to settings: Settings) { styles = StyleFeature(settings) }
}

extension StyleFeature {
  fileprivate convenience init(_ settings: Settings) {
    self.init(chosenWildcards: settings.styleWildcards, functionPrefixes: settings.functionPrefixes)
  }
}

/// The tests that schemes, test plans and project generators switch off.
final class SkippedTestCache {
  private var byPlan = DerivedFacts<SkippedTests>(of: .testPlan)
  private var byManifest = DerivedFacts<SkippedTests>(of: .swift)

  func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    byPlan.invalidate(path, kind)
    byManifest.invalidate(path, kind)
  }

  func all(in files: FileTable) -> SkippedTests {
    let plans = byPlan.all(in: files) { _, file in SkippedTests(file.bytes) }
    let manifests = byManifest.all(in: files, where: SkippedTests.isManifest) { _, file in SkippedTests(file.bytes) }
    return SkippedTests(merging: Array(plans.values) + manifests.values)
  }
}
