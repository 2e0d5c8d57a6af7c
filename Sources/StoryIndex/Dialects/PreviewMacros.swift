import SwiftScan

extension Outline {
  func previewMacros() -> [FoundStory] {
    lazy var members = Dictionary(grouping: declarations.filter { !$0.isType }, by: name(of:))
    return indexes(of: "#Preview").compactMap { index in
      let call = call(at: index)
      guard call.isInvoked else { return nil }
      // A widget's first argument is labelled, so an unlabelled one after it is a trait and no name.
      let title = call.arguments.first.flatMap { $0.label == nil && kind($0.value.lowerBound) != .leftBrace ? $0 : nil }
      var story = story(.preview, call: call, component: .none, name: storyName(title?.value))
      story.tokens = startOfAttributes(before: index)..<call.end
      story.candidate.macro = prefireModifiers(in: call.range)
      story.candidate.macro?.hasArguments = call["arguments"] != nil
      if let target = forwardingTarget(of: call), let member = members[target.member]?.only,
        target.type == parent(of: member).map(name(of:)), let body = bodyOffsets(of: member)
      {
        story.snippetOffsets = [body]
      }
      return story
    }
  }

  /// The `member`, `member()` or `Type.member` that is all of a macro's body.
  private func forwardingTarget(of macro: Call) -> Reference? {
    let longestForward = 5
    guard let body = closure(of: macro).map(closureBody), body.count <= longestForward else { return nil }
    let links = chain(in: body)
    guard let last = links.last, last.end == body.upperBound, !isCapitalized(last.nameIndex),
      links.allSatisfy({ $0.arguments.isEmpty && $0.closures.isEmpty })
    else { return nil }
    return Reference(type: links.dropLast().last.map { word($0.nameIndex) }, member: word(last.nameIndex))
  }
}
