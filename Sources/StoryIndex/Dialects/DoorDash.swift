import SourceModel
import SwiftScan

extension Outline {
  /// The configurations of a provider's `PreviewSnapshots` property.
  func snapshotConfigurations(of property: Declaration) -> [FoundStory] {
    guard !property.isType, let code = code(of: property), !indexes(of: "PreviewSnapshots", in: property.range).isEmpty
    else { return [] }
    let calls = calls(to: "PreviewSnapshots", in: code) + calls(to: "init", in: code)
    guard let call = calls.first(where: { $0["configurations"] != nil || $0["states"] != nil }),
      var list = call["configurations"] ?? call["states"]
    else { return [] }
    if list.count == 1, let local = localValue(named: word(list.lowerBound), before: list.lowerBound) { list = local }
    let label = call["name"].flatMap { name($0.upperBound - 1) } ?? "name"
    let configure = closure(of: call).map { [offsets(of: $0..<after($0))] } ?? []
    let story = { (tokens: Range<Int>, name: StoryName, isRepeated: Bool) in
      var candidate = StoryCandidate(kind: .configuration, name: name, isRepeated: isRepeated)
      candidate.members = [self.name(of: property)]
      return FoundStory(
        candidate: candidate, tokens: tokens, selection: tokens.lowerBound,
        snippetOffsets: [self.offsets(of: tokens)] + configure)
    }
    guard let elements = elements(of: list) else { return [story(list, .none, true)] }
    return elements.map { element in
      let parenthesis = topLevel(element).first { kind($0) == .leftParen }
      let title = parenthesis.flatMap { arguments(in: $0).first { $0.label == label }?.value }
      let name = title.map(storyName) ?? .computed(source: summary(offsets(of: element)), prefix: "")
      return story(element, name, false)
    }
  }
}
