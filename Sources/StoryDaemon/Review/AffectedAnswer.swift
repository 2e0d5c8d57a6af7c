import Basics
import StoryProtocol
import StoryWorkspace
import Uses

/// The result of `stories/affected`, put together folder by folder.
struct AffectedAnswer: Sendable {
  private var found = AffectedRequest.Result()
  private var targets: [String] = []

  var result: AffectedRequest.Result {
    var result = found
    result.arguments = TestArguments(running: found.tests, orEverything: found.everything != nil, targets: targets)
    return result
  }

  mutating func add(_ change: Change, in workspace: Analysis) {
    let impact = Impact(of: change, in: workspace.index)
    found.stories += impact.stories.map {
      AffectedStory(
        id: $0.story.id, title: $0.story.title, isLikely: $0.isLikely, via: $0.via,
        snapshots: $0.story.snapshots.map(\.path.text))
    }
    found.everything =
      found.everything ?? impact.untraceable.map { UntraceableFile(path: $0.path.text, reason: $0.reason) }
    found.unreached += impact.unreached.map { UnreachedView(name: $0.name, path: $0.path.text) }
    found.total += workspace.index.stories.count
    let projects = workspace.testTargets
    targets += projects.flatMap(\.names)
    for suite in impact.suites {
      let names: [String?] = projects.flatMap { $0.names(building: suite.path) }.uniqued()
      found.tests += (names.isEmpty ? [nil] : names).map {
        AffectedTests(target: $0, suite: suite.name, path: suite.path.text)
      }
    }
  }
}
