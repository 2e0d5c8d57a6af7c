import SourceModel
import SwiftScan

/// Playbook's `Scenario("Sold out", layout:)`. The `layout:` tells it from a model of the same name.
struct PlaybookDialect: Dialect {
  func markers(for settings: DialectSettings) -> [Marker] { ["Scenario"] }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    outline.calls(to: "Scenario").compactMap { call in
      guard call["layout"] != nil, let title = call.leadingUnlabelled else { return nil }
      let component = outline.storyName(category(at: call.nameIndex, in: outline))
      return outline.story(.scenario, call: call, component: component, name: outline.storyName(title))
    }
  }

  /// The argument of `addScenarios(of:) { … }`, or of `scenarios(of:).add(…)`.
  private func category(at index: Int, in outline: Outline) -> Range<Int>? {
    let additions = outline.enclosingCalls(at: index) {
      outline.spells($0, "addScenarios") || outline.spells($0, "add")
    }
    for addition in additions {
      if let category = addition["of"] { return category }
      let store = receiverChain(of: addition, in: outline).last { outline.spells($0.nameIndex, "scenarios") }
      if let category = store?["of"] { return category }
    }
    return nil
  }

  /// The links before a call. If they start with a local, the links of its value come first.
  private func receiverChain(of call: Call, in outline: Outline) -> [Call] {
    let start = outline.startOfChain(endingAt: call.nameIndex)
    let links = outline.chain(in: start..<call.nameIndex)
    guard let local = outline.localValue(named: outline.word(start), before: start) else { return links }
    return outline.chain(in: local) + links
  }
}
