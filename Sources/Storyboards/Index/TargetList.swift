import Basics

/// Storyboards, scenes or segues, by the names under which code asks for them.
final class TargetList {
  typealias Entry = (name: String, target: StoryboardIndex.Target)

  let entries: [Entry]
  private lazy var byName = Dictionary(grouping: entries, by: \.name).mapValues { $0.map(\.target) }
  private lazy var spellings = SpellingIndex(entries.map(\.name))

  init(_ entries: [Entry]) { self.entries = entries }

  func targets(named name: String) -> [StoryboardIndex.Target] { byName[name] ?? [] }

  func nearestName(to name: String) -> String? { spellings.nearest(to: name) }
}
