import SourceModel
import SwiftScan

extension Outline {
  /// `Scenario("Sold out", layout:)`. The `layout:` tells it from a model of the same name.
  func playbookScenarios() -> [FoundStory] {
    calls(to: "Scenario").compactMap { call in
      guard call["layout"] != nil, let title = call.arguments.first, title.label == nil else { return nil }
      return story(
        .scenario, call: call, component: storyName(category(at: call.nameIndex)), name: storyName(title.value))
    }
  }

  private func category(at index: Int) -> Range<Int>? {
    for call in enclosingCalls(at: index, where: { spells($0, "addScenarios") || spells($0, "add") }) {
      if let category = call["of"] { return category }
      let start = startOfChain(endingAt: call.nameIndex)
      let receiver = localValue(named: word(start), before: start).map(chain) ?? []
      let links = receiver + chain(in: start..<call.nameIndex)
      if let category = links.last(where: { spells($0.nameIndex, "scenarios") })?["of"] { return category }
    }
    return nil
  }
}
