import Basics
import SourceModel
import SwiftScan

// DoorDash's `PreviewSnapshots(configurations: [.init(name: "Sold out", state: 0)]) { … }` in a provider.
extension Outline {
  /// The configurations of a provider's `PreviewSnapshots` property.
  func snapshotConfigurations(of property: Declaration) -> [FoundStory] {
    guard !property.isType, let code = code(of: property) else { return [] }
    guard !indexes(of: "PreviewSnapshots", in: property.range).isEmpty else { return [] }
    for call in calls(to: "PreviewSnapshots", in: code) + calls(to: "init", in: code) {
      guard let list = call["configurations"] ?? call["states"] else { continue }
      return configurations(in: followingLocal(list), of: call, property: property)
    }
    return []
  }

  private func followingLocal(_ value: Range<Int>) -> Range<Int> {
    guard let name = value.only, let local = localValue(named: word(name), before: name) else { return value }
    return local
  }

  private func configurations(in list: Range<Int>, of call: Call, property: Declaration) -> [FoundStory] {
    guard let elements = elements(of: list) else {
      var computedList = configuration(list, named: .none, of: call, property: property)
      computedList.candidate.isRepeated = true
      return [computedList]
    }
    // With `states:`, a key path such as `name: \.title` says which of a state's arguments names it.
    let label = call["name"].flatMap { name($0.upperBound - 1) } ?? "name"
    return elements.map { element in
      configuration(element, named: configurationName(of: element, label: label), of: call, property: property)
    }
  }

  private func configurationName(of element: Range<Int>, label: String) -> StoryName {
    guard let parenthesis = topLevel(element).first(where: { kind($0) == .leftParen }),
      let title = arguments(in: parenthesis).first(where: { $0.label == label })
    else { return computedName(element) }
    return storyName(title.value)
  }

  /// Its snippet is the configuration, and then the closure that makes a view of it.
  private func configuration(_ tokens: Range<Int>, named name: StoryName, of call: Call, property: Declaration)
    -> FoundStory
  {
    var candidate = StoryCandidate(kind: .configuration, name: name)
    candidate.members = [self.name(of: property)]
    var snippetOffsets = [offsets(of: tokens)]
    if let brace = closure(of: call) { snippetOffsets.append(offsets(of: brace..<after(brace))) }
    return FoundStory(
      candidate: candidate, tokens: tokens, selection: tokens.lowerBound, snippetOffsets: snippetOffsets)
  }
}
