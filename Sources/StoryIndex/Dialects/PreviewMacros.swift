import SwiftScan

extension Outline {
  func previewMacros() -> [FoundStory] {
    indexes(of: "#Preview").compactMap { index in
      let call = call(at: index)
      guard call.isInvoked else { return nil }
      // A widget's first argument is labelled, so an unlabelled one after it is a trait and no name.
      let title = call.arguments.first.flatMap { $0.label == nil && kind($0.value.lowerBound) != .leftBrace ? $0 : nil }
      var story = story(.preview, call: call, component: .none, name: storyName(title?.value))
      story.tokens = startOfAttributes(before: index)..<call.end
      story.candidate.macro = prefireModifiers(in: call.range)
      return story
    }
  }
}
